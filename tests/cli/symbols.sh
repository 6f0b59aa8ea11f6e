#!/bin/sh
# The library needs nothing but the four mem functions, and has no writable data.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
nm -P "$(dirname "$1")/libcgdelta.a" | sed 's/^_\([a-z]\)/\1/' >"$scratch/symbols"

# Sanitizers and coverage add their own.
if grep -q 'san_\|gcov\|llvm_' "$scratch/symbols"; then
    check "the library has its entry point" grep -q '^cgd_init T' "$scratch/symbols"
    finish symbols
fi
check_equal "what the library needs" "" \
    "$(awk '$2 == "U" && $1 !~ /^(mem(cpy|move|set|cmp)|_GLOBAL_OFFSET_TABLE_)$/ { print $1 }' "$scratch/symbols")"
check_equal "writable data" "" "$(awk '$2 ~ /^[BbCDdGg]$/ { print $1 }' "$scratch/symbols")"
check_equal "names outside its prefix" "" "$(awk '$2 ~ /^[TR]$/ && $1 !~ /^(cgd_|_)/ { print $1 }' "$scratch/symbols")"
check "the library has its entry point" grep -q '^cgd_init T' "$scratch/symbols"
finish symbols
