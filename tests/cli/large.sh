#!/bin/sh
# The default block decides a gate on causes for a large program, a small block does for a small
# one, and a small job needs little address space.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# 210,000 functions make five calls each.
awk 'BEGIN {
    print "events: Ir"
    for (f = 1; f <= 210000; f++) printf "fn=(%d) f%d\n1 1000\n", f, f
    for (f = 1; f <= 210000; f++) {
        print "fn=(" f ")"
        for (call = 1; call <= 5; call++)
            printf "cfn=(%d)\ncalls=1 1\n1 9\n", (f * 31 + call) % 210000 + 1
    }
}' >common

# with_calls COUNT: f7 also calls a leaf that often.
with_calls() {
    cat common
    printf 'fn=(7)\ncfn=leaf\ncalls=%d 1\n1 %d000\nfn=leaf\n1 %d000\n' "$1" "$1" "$1"
}

with_calls 10 >base
with_calls 20 >cand
run 1 base cand --limit-cause 9999 --format json
has '"name": "f7", "limit": "9999", "verdict": "exceeded"'
run 0 base cand --limit-cause 10000

# Files that only say where functions are go before any call does.
in_files() {
    awk -v count="$1" 'BEGIN {
        print "events: Ir"
        for (f = 1; f <= 60; f++) {
            printf "fl=(%d) src/%0200d.c\nfn=(%d) f%d\n1 1000\n", f, f, f, f
            if (f > 1) printf "cfn=(%d)\ncalls=1 1\n1 9\n", f - 1
        }
        printf "cfn=leaf\ncalls=%d 1\n1 %d000\nfn=leaf\n1 %d000\n", count, count, count
    }'
}

in_files 10 >base
in_files 20 >cand
run 1 base cand --limit-cause 9999 --format json --memory 24K
has '"name": "f60", "limit": "9999", "verdict": "exceeded"'
has 'not all lines fit'
run 0 base cand --limit-cause 10000 --memory 24K

# A sanitizer reserves terabytes, and so cannot start.
profile base f=10
profile cand f=15
# shellcheck disable=SC3045
capped() (ulimit -v 16000 && exec "$cgdelta" "$@")
if capped --version >/dev/null 2>&1; then
    "$cgdelta" base cand >expected
    capture capped base cand
    expect_report 'little address space' expected
    capture capped base cand --memory 256K
    expect_report 'little address space, and --memory' expected
fi

finish large
