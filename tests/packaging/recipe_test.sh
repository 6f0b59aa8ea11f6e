#!/bin/sh
# The scripts of docs/ci.md, with Valgrind, on a program with a planted regression.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

unset MAKEFLAGS MFLAGS
PATH=${cgdelta%/*}:$PATH
mkdir project
for script in profile.sh check.sh record.sh compare.sh; do recipe "$script" >"project/$script"; done
cp "$root/tests/packaging/bench.c" project
printf '.PHONY: bench\nbench:\n\tcc -O0 bench.c -o bench\n' >project/Makefile
git -C project init -q
git -C project add -A
git -C project -c user.name=test -c user.email=test@example.invalid commit -qm 'Add a benchmark'

# step STATUS SCRIPT [ARGUMENT]
step() {
    expected=$1
    shift
    last="$*"
    rm -f project/comment.md
    (cd project && sh "$@") >out 2>&1
    check_equal "status of $last" "$expected" "$?"
}

blames_find() {
    has '2 scenarios: 1 changed significantly, 1 failed a limit'
    check "$last: the search fails" grep -q '^FAILED  *search.out ' out
    check_equal "$last: the top row" find "$(awk 'row { print $NF; exit } /delta.*function$/ { row = 1 }' out)"
    has '### Failed' project/comment.md
    # shellcheck disable=SC2016 # the backticks are Markdown
    has '| `find` |' project/comment.md
}

step 0 check.sh HEAD
has '### Passed' project/comment.md
step 0 record.sh
check_equal 'the history' 'search.out sum.out ' "$(cut -d, -f1 project/store/history.csv | tr '\n' ' ')"
step 0 compare.sh

{ echo '#define PLANTED' && cat "$root/tests/packaging/bench.c"; } >project/bench.c
step 1 check.sh HEAD
blames_find
step 1 compare.sh
blames_find

# Valgrind's own scripts read the files that are in its formats.
run 0 project/store/baseline/search.out project/cand/search.out --write cachegrind:diff
change=$(sed -n '1s/.* +\([0-9,]*\) (.*/\1/p' out)
cg_annotate diff >annotated 2>&1
check "cg_annotate gives the total $change" grep -q "^ *$change .*PROGRAM TOTALS" annotated
callgrind_annotate project/store/baseline/search.out >annotated 2>&1
has '???:find' annotated

finish recipe
