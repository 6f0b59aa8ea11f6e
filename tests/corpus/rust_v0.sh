#!/bin/sh
# usage: rust_v0.sh V0_TOOL
# Every v0 symbol of a sample program and of rustc's own libraries, against GNU c++filt, whose
# demangler Valgrind shares.
set -u
. tests/lib.sh
LC_ALL=C
export LC_ALL
tool=${1:?give the tool}

if ! command -v rustc >/dev/null || [ "$(c++filt -i _RNvC1a1b 2>/dev/null)" != a::b ]; then
    echo "rust_v0: skipped, as it needs rustc and a c++filt that knows v0"
    echo "rust_v0: 0 passed, 0 failed"
    exit 0
fi

# c++filt drops the first digit of a constant that is wider than 64 bits, and adds a '_'.
without_wide_constants() {
    sed 's/0x[0-9a-f_]\{17,\}/WIDE/g'
}

# compare_symbols FILE
compare_symbols() {
    { nm "$1" && nm -D "$1"; } 2>/dev/null | sed -n 's/.* \(_R[A-Z][A-Za-z0-9_]*\).*/\1/p' |
        sort -u >"$scratch/symbols"
    "$tool" <"$scratch/symbols" | without_wide_constants >"$scratch/ours"
    c++filt -i <"$scratch/symbols" | without_wide_constants >"$scratch/theirs"
    echo "$(wc -l <"$scratch/symbols") symbols, $(grep -c '^_R' "$scratch/ours") left mangled"
    diff "$scratch/ours" "$scratch/theirs" | grep '^[<>]' | head -n 6 | cut -c 1-240
    check "$1 has symbols" test -s "$scratch/ours"
    check "$1 reads as in c++filt" cmp -s "$scratch/ours" "$scratch/theirs"
}

rustc -C symbol-mangling-version=v0 -o "$scratch/kinds" tests/corpus/v0_kinds.rs
compare_symbols "$scratch/kinds"
compare_symbols "$(rustc --print sysroot)"/lib/librustc_driver-*
finish rust_v0
