#!/bin/sh
# The installed git cgdelta and the recipes of docs/gate.md, from nothing, with Valgrind, on projects
# in C, C++ and Rust that each get a regression.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

check 'make install' quietly make -C "$root" install PREFIX="$scratch/prefix"
cgdelta=$scratch/prefix/bin/cgdelta
# shellcheck source=tests/packaging/repository.sh
. "$root/tests/packaging/repository.sh"

# adopt: a project's first steps.
adopt() {
    commit 'Write the program'
    gate 0 init
    commit 'Measure it'
    git checkout -qb request
    gate 0
}

# plant FILE OLD NEW: the edit fails the gate, and is named first.
plant() {
    line=$(grep -nF -e "$2" "$1" | cut -d : -f 1)
    awk -v line="$line" -v text="$3" '{ print NR == line ? text : $0 }' "$1" >"$scratch/edited"
    cp "$scratch/edited" "$1"
    gate 1 --write "json:$scratch/json"
    has "$1:$line"
    check_equal "the first edit of $1" "$1 true" "$(jq -r --argjson line "$line" \
        '[.scenarios[].edits[0] | select(.)][0] | "\(.file) \(.first <= $line and $line <= .last)"' "$scratch/json")"
}

start_repository c++
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.10)
project(tally CXX)
add_executable(tally tally.cpp)
END
cat >tally.cpp <<'END'
#include <string>
#include <vector>

__attribute__((noinline)) static size_t letters(const std::vector<std::string> &words)
{
    size_t sum = 0;
    for (const auto &word : words) sum += word.find('y');
    return sum;
}

int main()
{
    return letters(std::vector<std::string>(5000, std::string(40, 'x') + "y")) == 0;
}
END
adopt
plant tally.cpp 'const auto &word' "    for (auto word : words) sum += word.find('y');"
gate 1 --limit Allocs=0 --format json
check_equal 'the allocations that were added' 5000 "$(jq '.scenarios[0].total.delta.Allocs' "$scratch/out")"

start_repository rust
mkdir src
printf '[package]\nname = "tally"\nversion = "0.1.0"\nedition = "2021"\n' >Cargo.toml
cat >src/main.rs <<'END'
#[inline(never)]
fn largest(numbers: &mut Vec<u64>) -> u64 {
    *numbers.iter().max().unwrap()
}

fn main() {
    let count = 5000 * std::env::args().count() as u64;
    let mut numbers = (0..count).map(|n| n * 7919 % 10007).collect();
    println!("{}", largest(&mut numbers));
}
END
adopt
plant src/main.rs 'iter().max()' '    numbers.sort_unstable(); numbers[numbers.len() - 1]'

start_repository 'c with make'
cp "$root/tests/packaging/bench.c" .
printf 'bench: bench.c\n\tcc -g -O1 bench.c -o bench\n' >Makefile
commit 'Write the program'
gate 0 init
git config -f .cgdelta bench.search.run 'cd . && ./bench search </dev/null | cat'
commit 'Measure it'
gate 0 --format json
check_equal 'no change gives no change' '0 0' "$(jq '.scenarios[].total.delta.Ir' "$scratch/out" | xargs)"

for script in record.sh compare.sh; do recipe "$script" >"$scratch/$script"; done
# profile_into FOLDER
profile_into() {
    make -s && rm -rf "$1" && mkdir "$1" &&
        valgrind -q --tool=callgrind --callgrind-out-file="$1/search.out" ./bench search
}
echo 'store/ cand/ comment.md' | tr ' ' '\n' >.git/info/exclude
profile_into cand
check 'the recipe that records' sh -e "$scratch/record.sh"
check_equal 'the history' search.out "$(cut -d , -f 1 store/history.csv)"

# The program that was just built is untracked and stale, and must not be taken for the candidate's.
git checkout -qb request
plant bench.c 'middle = (low + high) / 2' '        const int middle = low + (high - low) / 64;'
profile_into cand
capture env BASE=main sh -e "$scratch/compare.sh"
check_equal 'the recipe that compares with a snapshot' 1 "$status"
has bench.c: comment.md

# Valgrind's own scripts read the files that are in its formats.
run 0 store/baseline/search.out cand/search.out --format json --write "cachegrind:$scratch/diff"
change=$(jq .total.delta.Ir "$scratch/out")
check "cg_annotate gives the total $change" test -n "$(cg_annotate "$scratch/diff" | tr -d , | grep "^ *$change .*PROGRAM TOTALS")"
capture callgrind_annotate store/baseline/search.out
has main

# The action gets the request's merge with main, and must not blame it for what main has gained.
rm bench && commit 'Search slowly'
git checkout -qb harmless main && commit 'Change nothing'
git checkout -q main && git merge -q request
git checkout -qb merged && git merge -q --no-ff -m Merge harmless
git clone -q "file://$PWD" "$scratch/runner" && cd "$scratch/runner" || exit
act() {
    capture env RUNNER_TEMP="$scratch" GITHUB_ACTION_PATH="$root/port/packaging/action" GITHUB_BASE_REF=main \
        GITHUB_STEP_SUMMARY="$scratch/summary" GITHUB_OUTPUT=/dev/null INPUT_BASE= INPUT_CANDIDATE= \
        INPUT_REVISION= INPUT_ANNOTATIONS=true INPUT_LIMIT= INPUT_ARGUMENTS= INPUT_COMMENT=false \
        INPUT_PROGRAM="$cgdelta" "$@" sh "$root/port/packaging/action/run.sh"
}
act
check_equal 'the action, on a harmless request' 0 "$status"
act INPUT_REVISION=origin/harmless
check_equal 'the action, on a regression' 1 "$status"
has '::error file=bench.c,'
has bench.c: "$scratch/summary"

recipe .gitlab-ci.yml | sed -n 's/^ *- \(git cgdelta\)/\1/p' >"$scratch/job"
capture env CI_MERGE_REQUEST_DIFF_BASE_SHA=origin/harmless sh "$scratch/job"
check_equal "GitLab's job" 1 "$status"
check_equal 'its annotation' bench.c "$(jq -r '.[0].location.path' cost.json)"

finish projects
