#!/bin/sh
# git cgdelta: its settings, fairness, cache and manners. A stand-in writes the profiles, so that
# this is quick; projects_test.sh has real builds under Valgrind.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/packaging/repository.sh
. "$root/tests/packaging/repository.sh"

# A benchmark's cost is the number in its file.
start_repository 'a project'
cat >measure <<'END'
echo "$1" >>"$RUNS" && test -f "$1" || exit
printf 'events: Ir Dr\nfl=cost.c\nfn=setup\n1 500 1\ncfn=idle\ncalls=1 3\n1 0 0\nfn=work\n2 %s %s\n' "$(cat "$1")" "${2-10}"
END
cat >.cgdelta <<'END'
[cgdelta]
	build = echo build >>\"$RUNS\" && test ! -e broken && echo built >tracked
	profile = sh measure
	limit = 1%
	limit = Dr=0
[bench "parse"]
	run = parse
	focus = ^work
[bench "a b/c:[*]"]
	run = other
END
echo 1000 >parse && echo 1000 >other && echo source >tracked
export RUNS="$scratch/runs"
commit 'Add benchmarks'
git checkout -qb request

# verdicts: each limit's benchmark and outcome, where it is not ok.
verdicts() {
    jq -r '[.scenarios[] | . as $s | .limits[]? | select(.verdict != "ok") | "\($s.name) \(.limit)"] | sort | join("; ")' "$scratch/out"
}
runs() {
    sort "$RUNS" | tr '\n' ' ' && : >"$RUNS"
}
start_again() {
    git reset -q --hard main && git clean -qfd
}

gate 0
check_equal 'the first run measures both sides' 'build build other other parse parse ' "$(runs)"
echo 1012 >parse && echo 1012 >other
git add parse && echo stashed >>tracked && git stash -q -- tracked
before=$(state)
gate 1 --format json
check_equal 'staged and unstaged edits count, and focus is for one benchmark' 'parse 1%' "$(verdicts)"
check_equal 'the second run measures the candidate alone' 'build other parse ' "$(runs)"
check_equal 'nothing of the user is changed' "$before" "$(state)"
MORE=1 gate 1
check_equal 'another environment is measured again' 'build build other other parse parse ' "$(runs)"
mkdir sub && cd sub && gate 1 main --write markdown:comment.md
check 'a path is from the current folder' test -s comment.md
cd .. && rm -r sub

# A request cannot loosen its own gate, but can accept a cost in the open.
echo 1150 >parse
git config -f .cgdelta bench.parse.limit 50%
git config -f .cgdelta bench.parse.focus ^setup
gate 1
has 'changes the limit of parse'
has 'changes the focus of parse'
git checkout -q .cgdelta
commit 'Parse more' 'Cost-Accepted: parse 10%'
gate 1 --format json
check_equal 'a cost past what was accepted' 'parse 10%' "$(verdicts)"
commit 'Accept it' 'Cost-Accepted: parse 20%' 'Cost-Accepted: parse +2%' 'Cost-Accepted: prase 5%' 'Cost-Accepted: a b/c:[*] 0.1%'
gate 0 --limit 0.9%
has 'Cost-Accepted: parse 20%'
has 'prase 5% was not used'
git config -f .cgdelta bench.parse.run 'parse 11'
gate 1 --format json
check_equal 'limits on other events still hold' 'parse 0' "$(verdicts)"

start_again
git config -f .cgdelta bench.new.run other
gate 0 --budget parse:9999
lacks warning
git config -f .cgdelta bench.new.budget 1499
gate 1
start_again
git config -f .cgdelta --remove-section bench.parse
gate 1
has 'with Cost-Accepted: parse removed'
commit 'Drop a benchmark' 'Cost-Accepted: parse removed'
gate 0
lacks 'no benchmark matches'

# A base whose settings went stale can be repaired.
start_again
git config -f .cgdelta bench.parse.focus ^renamed && commit 'Go stale'
gate 2 HEAD
has 'the same as its base' "$scratch/err"
git config -f .cgdelta bench.parse.focus ^work && echo 1100 >parse
gate 1 HEAD
has "this request's is used"

# A build may ask git for its version, and need files that git ignores.
start_again
mkdir 'a dep' ../beside && echo 'a dep' >.gitignore && echo 1000 >'a dep/x' && : >../beside/y
# shellcheck disable=SC2016 # for the build's shell
git config -f .cgdelta cgdelta.build 'test "$(git describe --tags)" = v1 && git ls-files --error-unmatch parse && cp "a dep/x" other && test -f ../beside/y'
commit 'Depend' && git tag v1
gate 2 v1
has 'set copy' "$scratch/err"
for path in 'a dep/' ../beside parse; do git config -f .cgdelta --add cgdelta.copy "$path"; done
commit 'Copy'
gate 0 v1
echo 2000 >'a dep/x'
gate 0 v1
echo 1100 >parse
gate 1 v1
rm -r 'a dep'

# fails_with TEXT [ARGUMENT]...
fails_with() {
    text=$1
    shift
    gate 2 "$@"
    has "$text" "$scratch/err"
    start_again
}
start_again
git config -f .cgdelta bench.parse.limt 1% && fails_with "unknown key 'bench.parse.limt'"
git config -f .cgdelta bench.idle.limit 1% && fails_with 'idle has no run'
git config -f .cgdelta bench.../up.run other && fails_with 'fit for a file'
git config -f .cgdelta cgdelta.jobs 0 && fails_with 'jobs must be'
printf '\tfocus = a\\.b\n' >>.cgdelta && fails_with 'backslash'
git config -f .cgdelta bench.parse.limit 5pc && fails_with "bad limit '5pc'"
git config -f .cgdelta bench.parse.focus '(' && fails_with 'not closed'
for path in /etc .. ../.. a/../..; do
    git config -f .cgdelta cgdelta.copy "$path" && fails_with 'copy takes'
done
git config -f .cgdelta cgdelta.copy absent && fails_with 'cannot copy'
fails_with 'before the options' --top 3 main
rm .cgdelta && fails_with 'git cgdelta init'
: >broken && fails_with 'the build of the working tree failed'
git config -f .cgdelta bench.parse.run 'parse; echo its words; exit 3' && fails_with 'its words'
git config -f .cgdelta bench.parse.run 'parse | { cat; exit 3; } | cat' && fails_with "the benchmark 'parse'"
git config -f .cgdelta bench.parse.run 'parse; yes | head -n 1 >/dev/null' && gate 0 && start_again
git config -f .cgdelta bench.parse.profile true && fails_with 'left no profile'
fails_with 'no merge base with nowhere' nowhere
fails_with "'--limt'" --limt 1%
fails_with 'already there' init
git config -f .cgdelta --unset cgdelta.profile
mkdir "$scratch/bare"
for tool in $(echo "$PATH" | tr : ' '); do ln -s "$tool"/* "$scratch/bare" 2>/dev/null; done
rm -f "$scratch/bare/valgrind"
PATH=$scratch/bare fails_with 'apt-get install valgrind'

# shellcheck disable=SC2016 # for the benchmark's shell
git config -f .cgdelta bench.parse.run 'parse >"$CGDELTA_PROFILE"; echo chatter'
gate 0
start_again

# A signal stops all that was started, and leaves nothing.
# shellcheck disable=SC2016 # for the benchmark's shell
git config -f .cgdelta bench.parse.run 'parse; sh -c "echo \$\$ >$RUNS.pid; exec sleep 60"'
before=$(state)
git cgdelta >/dev/null 2>&1 &
until [ -s "$RUNS.pid" ] || ! kill -0 $!; do sleep 1; done
kill $! && wait $! 2>/dev/null
check_equal 'what is left running' '' "$(ps -o stat= -p "$(cat "$RUNS.pid")" | grep -v Z)"
check_equal 'what is left after a signal' "$before" "$(state)"
start_again

# Each commit's cost; the cache keeps only the latest.
for number in $(seq 34); do
    if [ "$number" = 7 ]; then echo 2000 >parse; fi
    commit "Step $number/34"
done
gate 0 log main.. --write json:steps.json
check_equal 'the costly commit' "$(git rev-parse --short HEAD~27) Step 7 34" \
    "$(jq -r '.steps[] | select(any(.scenarios[]; .significant)) | .to' steps.json)"
check_equal 'the commits that are kept' 32 "$(find .git/cgdelta -mindepth 1 -maxdepth 1 | grep -c '')"
fails_with 'needs a range' log main

git clone -q --depth 1 --no-single-branch "file://$PWD" "$scratch/shallow"
git -C "$scratch/shallow" checkout -q --orphan apart && (cd "$scratch/shallow" && commit Apart)
cd "$scratch/shallow" && gate 2 origin/main
has 'git fetch --unshallow' "$scratch/err"

# Each side has its own version of a submodule.
start_repository library
echo 1000 >cost && commit 'Add a cost'
cd "$scratch/a project" && git checkout -q main
git -c protocol.file.allow=always submodule -q add "$scratch/library" 'the library'
git config -f .cgdelta bench.parse.run '"the library/cost"'
commit 'Use a library'
gate 0
echo 1100 >'the library/cost'
gate 1
(cd 'the library' && commit 'Cost more') && git checkout -qB request && commit 'Update the library'
gate 1 --format json
check_equal 'a newer submodule' 'parse 1%' "$(verdicts)"
git submodule -q deinit -f --all
gate 2
has 'git submodule update --init' "$scratch/err"

# starts_with FILE TEXT PROGRAM: what init takes for the program of such a project.
starts_with() {
    start_repository "for $1"
    printf '%b' "$2" >"$1"
    gate 0 init
    check_equal "the program of $1" "$3" "$(git config -f .cgdelta --get-regexp 'run$' | sed 's/.* //')"
}
starts_with Makefile 'A := b\nall: tool\nbench: tool\n\t./tool\ntool: a.o\n.PHONY: all bench\n' ./tool
has "cc -g" .cgdelta
# shellcheck disable=SC2016 # CMake's
starts_with CMakeLists.txt 'project(shop CXX)\n add_executable( ${PROJECT_NAME} a.c)\n' build-cost/shop
starts_with Cargo.toml '[package]\nname = "tool"\n[[bench]]\nname = "my_bench"\n' target/release/tool

finish git
