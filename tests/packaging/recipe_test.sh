#!/bin/sh
# The scripts of docs/ci.md, with Valgrind, on a program with a planted regression.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

unset MAKEFLAGS MFLAGS
PATH=${cgdelta%/*}:$PATH
mkdir project
for script in profile.sh check.sh record.sh compare.sh culprit.sh; do recipe "$script" >"project/$script"; done
cp "$root/tests/packaging/bench.c" project
printf '.PHONY: bench\nbench:\n\tcc -O0 bench.c -o bench\n' >project/Makefile
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid
git -C project init -q
git -C project add -A
git -C project commit -qm 'Add a benchmark'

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

# A branch forks, then the regression lands on main among harmless commits.
git -C project branch fork
for commit in 1 2 3 4 5 6 7 8 9 10 11; do
    echo "$commit" >project/notes
    git -C project add notes
    if [ "$commit" = 7 ]; then git -C project add bench.c; fi
    git -C project commit -qm "Change $commit"
done
step 0 culprit.sh
has '10 steps: 1 changed significantly'
check "$last: the commit and its function" \
    grep -q "^more  *$(git -C project rev-parse --short HEAD~4) .* find in search.out" out

# The workflow gets a shallow copy of the branch's merge with main, and must not blame the branch.
git -C project checkout -q fork
git -C project commit -q --allow-empty -m 'Change nothing'
git -C project checkout -q -
git -C project merge -q --no-ff -m Merge fork
recipe .github/workflows/cost.yml >workflow
git clone -q --depth "$(sed -n 's/^ *fetch-depth: //p' workflow)" "file://$scratch/project" runner
sed -n '/apt-get/d; s/^ *- run: //p' workflow >steps
check "the workflow's steps" quietly sh -ec 'cd runner && . ../steps'
run 0 runner/base runner/cand --limit 1% --require-base
has '2 scenarios: 0 changed significantly'

finish recipe
