#!/bin/sh
# usage: run.sh FOLDER LIBFUZZER_FLAG...
# Runs each fuzzer in FOLDER, seeded from the vectors. What it learns and finds stays in FOLDER.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
folder=$1
shift

seed() {
    mkdir -p "$folder/readers.seeds" "$folder/options.seeds" "$folder/rules.seeds" "$folder/names.seeds"
    number=0
    for file in vectors/*/*; do
        number=$((number + 1))
        case $file in
        */args) { cat "$file" && printf '\0a,100\na,101\n'; } >"$folder/options.seeds/$number" ;;
        */stdout | */stderr | */status | */needs) ;;
        *) if [ -f "$file" ]; then { printf ' ' && cat "$file"; } >"$folder/readers.seeds/$number"; fi ;;
        esac
    done
    awk 'BEGIN {
        printf "0"
        for (side = 1; side <= 2; side++) {
            print "events: Ir"
            for (n = 0; n < 160; n++) print "fn=(" n ") f" n * side "\n1 " n * 37 % 101
        }
    }' >"$folder/readers.seeds/full-table"
    {
        printf -- '--format=json\n--history\nx\n--limit=noise\na\nbb\n\0'
        awk 'BEGIN { for (n = 0; n < 12; n++) print "bb," 900 + n * n }'
    } >"$folder/options.seeds/history"
    printf -- '--pairs\nx\n--write=markdown:m\n--write=svg:s\n\0n\ta\tbb\n"o"\tc\t?\n' >"$folder/options.seeds/pairs"
    printf -- '--format=json\n--limit-function=a*:Dr=1%%,1\nD\ncD\n' >"$folder/options.seeds/folders"
    printf '%s\n%s' 's/^(a|b+?)[^c-e]{1,3}\w*(?:x)$/\1$&/gi' abbfgx >"$folder/rules.seeds/rule"
    mkdir -p "$folder/short.seeds" "$folder/rust_v0.seeds"
    sed -n 's/^ *{*"\([^"]*\)".*/\1/p' tests/unit/short_test.c | split -l 6 - "$folder/short.seeds/"
    grep -o '"_R[^"]*' tests/unit/rust_v0_test.c | cut -c 2- | split -l 1 - "$folder/rust_v0.seeds/"
    mkdir -p "$folder/calls.seeds" "$folder/captures.seeds" "$folder/gzip.seeds"
    for file in vectors/folded-*/[bc]a* vectors/qemu-*/*.log vectors/perf-*/[bc]a*; do
        number=$((number + 1))
        { printf ' ' && cat "$file"; } >"$folder/captures.seeds/$number"
    done
    mkdir -p "$folder/diff.seeds" "$folder/firmware.seeds"
    for file in vectors/qemu-*/*.log; do
        { printf '\024\0' && cat "$file"; } >"$folder/firmware.seeds/$((number += 1))"
    done
    printf -- '--- a/a.c\n+++ b/a.c\n@@ -5 +5,2 @@\n-a\n+b\n+c\n\0A\005aA\201\005aB' >"$folder/diff.seeds/hunk"
    cp vectors/gzip-input/in vectors/gzip-members/*.gz "$folder/gzip.seeds"
    # shellcheck disable=SC2016
    printf %s '_ZN1a9_$LT$b..c17h0123456789abcdefE.llvm.1' "k[0123abcd]::v_1_2_3::f<a::T>(int) [clone .c]'2" >"$folder/names.seeds/pair"
}

seed
for target in ${FUZZERS-$(printf '%s\n' tests/fuzz/*.c | sed 's|.*/||; s/\.c$//')}; do
    mkdir -p "$folder/$target.learnt" "$folder/$target.seeds"
    "$folder/$target" -dict=tests/fuzz/words.dict -max_len=6000 -timeout=10 -artifact_prefix="$folder/$target-" "$@" \
        "$folder/$target.learnt" "$folder/$target.seeds" >"$folder/$target.log" 2>&1
    status=$?
    check "$target: see $folder/$target.log" test "$status" -eq 0
    tail -n "$((status == 0 ? 1 : 30))" "$folder/$target.log"
done
finish fuzz
