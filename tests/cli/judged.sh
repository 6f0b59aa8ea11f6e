#!/bin/sh
# What is judged: patterns through a pairing, budgets, one profile alone, and undecided verdicts.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# calls FILE WORD...: a callgrind file. F=N starts a function, and >G:COUNT:COST is a call of it.
calls() {
    {
        shift
        echo 'events: Ir'
        for word; do
            rest=${word#*:}
            case $word in
            \>*)
                callee=${word%%:*}
                printf 'cfn=%s\ncalls=%s 1\n1 %s\n' "${callee#>}" "${rest%:*}" "${rest#*:}"
                ;;
            *) printf 'fn=%s\n1 %s\n' "${word%=*}" "${word#*=}" ;;
            esac
        done
    } >"$1"
}

first_cause() {
    check_equal "the first cause of $last" "$1" \
        "$(sed -n '/"causes": \[/,$p' out | sed -n 's/.*{"name": "\([^"]*\)".*"through".*/\1/p;2q' | head -n 1)"
}

# A renamed function is ignored under either of its names, whatever the rows are.
calls base main=10 '>init:1:9000' '>work:1:1000' init=9000 work=1000
calls cand main=10 '>setup:1:9000' '>work:1:5000' setup=9000 work=5000
for view in --by=function --by=file --inclusive --no-causes; do
    for name in init setup; do
        run 1 base cand --ignore "^$name$" --limit 1% --format json "$view"
        has '"gated": {"base": {"Ir": 1010}, "cand": {"Ir": 5010}'
        has '"notes": []'
    done
done
run 0 base cand --focus '^setup$' --limit 0
run 0 base cand --ignore '^setup$' --no-renames --format json
check 'a one-sided pattern is named' grep -q '"notes": .*setup' out
run 1 base cand --focus '^init' --focus '^work' --focus '^other' --limit 1% --format json
has '"gated": {"base": {"Ir": 10000}, "cand": {"Ir": 14000}'
check 'a pattern that matches nothing is named' grep -q '"notes": .*other' out

refused 2 'nothing to judge' base cand --ignore main --limit 1%
refused 2 'nothing to judge' base cand --focus work --ignore work
profile flat main=10 setup=9000 work=1000
refused 2 'the base has no call data, which --ignore needs' flat cand --ignore setup
refused 2 'the candidate has no call data, which --ignore needs' base flat --ignore setup

# `hash` is shared. Set-up calls it far more often, and each call costs a tenth more.
calls shared-base main=0 '>setup:1:1000' '>work:1:2000' setup=0 '>hash:10:1000' \
    work=0 '>hash:20:2000' hash=3000
calls shared-cand main=0 '>setup:1:99000' '>work:1:2200' setup=0 '>hash:900:99000' \
    work=0 '>hash:20:2200' hash=101200
for pattern in --ignore=setup --focus=work; do
    run 1 shared-base shared-cand "$pattern" --limit-cause 199 --format json
    has '"scope": "cause", "name": "hash"'
    run 0 shared-base shared-cand "$pattern" --limit-cause 200 --format json
    first_cause hash
done

# An idle loop gives up what a task gains.
calls idle-base main=0 '>idle:1:9000' '>task:1:1000' idle=9000 task=1000
calls idle-cand main=0 '>idle:1:5990' '>task:1:4000' idle=5990 task=4000
run 0 idle-base idle-cand --format json
first_cause task
calls idle-cand main=0 '>idle:1:3000' '>task:1:4000' idle=3000 task=4000
run 0 idle-base idle-cand --format json
first_cause idle

# Allocations move to the caller whose calls changed, and may fall to none.
allocating() {
    calls "$1" main=0 '>count:1:9000' count=0 ">copy:$2:9000" copy=0 ">malloc:$2:9000" malloc=9000
}
allocating heap-base 500
allocating heap-cand 510
run 1 heap-base heap-cand --limit-cause Allocs=9 --format json
has '"scope": "cause", "name": "count"'
run 0 heap-base heap-cand --limit-cause Allocs=10
run 1 heap-base heap-cand --limit-cause Allocs=1%
run 3 heap-base heap-cand --limit-cause Allocs=3%
run 1 heap-base heap-cand --focus count --limit Allocs=9
calls heap-none main=0 '>count:1:9000' count=9000
run 0 heap-base heap-none --limit Allocs=0

# `copy` allocates both in and out of the focus. That decides nothing until its calls change.
sharing() {
    calls "$1" main=0 ">copy:$2:50" '>work:1:50' work=0 ">copy:$3:50" copy=60 '>malloc:10:40' malloc=40
}
sharing share-base 5 5
sharing share-cand 4 6
run 0 share-base share-base --focus work --limit Allocs=0
run 0 share-base share-base --focus work --ignore malloc --limit 0 --limit-drop 0
run 3 share-base share-cand --focus work --limit Allocs=0
run 3 share-base share-cand --focus work --ignore malloc --limit 0
run 3 share-base --focus work --budget Allocs=5

# Budgets.
for sides in cand 'base cand'; do
    # shellcheck disable=SC2086
    set -- $sides
    run 0 "$@" --budget 14010
    run 1 "$@" --budget Ir=14009 --format json
    has '"scope": "budget"'
    run 0 "$@" --budget 5010 --ignore setup
    run 1 "$@" --budget 4999 --focus work
    run 0 "$@" --budget 1 --budget 'c*:14010'
done
for budget in 1% noise 1%,5 1,000 ''; do
    refused 2 'bad budget' cand --budget="$budget"
done
for flag in --limit --limit-drop --limit-function --limit-cause; do
    refused 2 'a limit needs two' cand "$flag" 1
done
cp cand parse.out
run 1 parse.out --budget parse:5
profile nothing parse=0
run 1 nothing --budget 5
run 0 base cand --write cachegrind:ready
refused 2 'no total for --budget' ready --budget 5
run 0 cand --inclusive --format csv
check 'one profile lists its costliest function first' sh -c 'sed -n 2p out | grep -q ",main,.*14010"'

# In a ready-made diff a pair is one row, but its two names might both live on.
profile named-v1 'lib::v1::scan=900' 'lib::v1::emit=500' same=7
profile named-v2 'lib::v2::scan=950' 'lib::v2::emit=500' same=7
run 0 named-v1 named-v2 --no-renames --all --write cachegrind:paired
run 0 paired --all --format json --limit-function 100
has '"name": "lib::v2::scan", "was": "lib::v1::scan"'
has '"verdict": "undecided"'
run 0 paired --limit-function 950 --format json
lacks undecided
refused 2 'no totals to take cost out of' paired --ignore same
refused 2 'need both sides' paired --sampled

# Two functions of a cycle are each entered from outside, so their costs with callees are bounds.
cycle() {
    calls "$1" main=0 '>a:1:500' ">b:1:$((500 + $2))" a=500 '>b:1:300' "b=$((500 + $2))" '>a:1:300'
}
cycle cycle-base 0
cycle cycle-cand 100
run 3 cycle-base cycle-cand --inclusive --limit-function 150 --format json
has '"exact": false'
refused 3 'only bounds' cycle-base cycle-cand --inclusive --exact
run 0 cycle-base cycle-cand --callers '^a$' --by file --format json
has '"exact": false'
run 0 share-base share-cand --focus work --ignore malloc --format json
has '"exact": false'

# Without calls, --ignore takes out own costs, which a report or a full block may have lost.
report cut-base 10000 work=8000 setup=1100
report cut-cand 10100 work=8100 setup=1100
run 3 cut-base cut-cand --ignore setup --limit 200
run 0 cut-base cut-cand --ignore setup --limit 1000
run 3 cut-base cut-cand --ignore setup --limit 1000 --by file
wide_profile wide-1 400 1
wide_profile wide-2 400 2
run 0 wide-1 wide-2 --ignore 'function_[0-9][0-9]' --limit 100
run 3 wide-1 wide-2 --ignore 'function_[0-9][0-9]' --limit 100 --memory 24K
printf 'events: Ir\nfn=main\n1 -5\ncfn=f\ncalls=1 1\n1 -9\nfn=f\n1 -9\n' >negative
run 0 negative negative --ignore '^f' --inclusive --format json
has '"gated": {"base": {"Ir": -5}'

# Options that do not go together.
refused 2 '--inclusive needs' base cand --inclusive --callers work
refused 2 '--by line' base cand --by line --callers work
for flag in --by=file --inclusive --budget=1 --focus=work --match=work --threshold=1 --mod-funcname=s/a/b/; do
    refused 2 'a snapshot' --snapshot stored base "$flag"
done

# A limit that is undecided for want of memory is no pass.
awk 'BEGIN {
    print "events: Ir"
    for (n = 0; n < 3600; n++) printf "fn=f%d\n1 9\ncfn=f%d\ncalls=1 1\n1 9\n", n / 60, n % 60
}' >crowded
sed '3s/9/900/' crowded >dearer
run 3 crowded dearer --memory 32K --limit-cause 100
run 1 crowded dearer --limit-cause 100

finish judged
