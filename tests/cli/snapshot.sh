#!/bin/sh
# Snapshots: they stand in for the original, and are exact or not written.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"
# shellcheck source=tests/support/suite.sh
. "$root/tests/support/suite.sh"

cat >base <<'END'
# callgrind format
version: 1
creator: callgrind-3.19.0
desc: D1 cache: 32768 B, 64 B, 8-way associative
positions: line
events: Ir Dr

ob=(1) /lib/libone.so
fl=(1) a.c
fn=(1) parse.constprop.0
1 100 10
fi=(2) inline.h
2 50 5
cfn=(2) 0x0000000000001000
calls=1 1
3 30 3
fn=(2)
0 30 3
fn=(3) (2) looks like an id
0 7 0
ob=(2) /lib/libtwo.so
fn=(2)
0 20 2
fn=(4) last
0 1 1

totals: 208 21
END
sed 's/^1 100 10/1 190 10/; s/^0 20 2/0 25 2/; s/^totals: 208/totals: 303/; s/constprop.0/isra.1/' base >cand

run 0 --no-causes --snapshot saved base
gives
has 'parse.constprop.0' saved
has '0 150 15' saved
check_equal 'one line of costs for each function' 5 "$(grep -c '^0 ' saved)"
lacks 'calls=' saved
run 0 --snapshot saved base
gives
has 'desc: Calls: counted' saved
has 'calls=' saved
check_equal 'the end mark' 'totals: 208 21' "$(sed -n '$p' saved)"
run 0 saved cand --format csv
has 'cand,parse,changed,Ir,150,240,90,'
has ',20,25,5,0,0,,libtwo.so'

# stands_in SNAPSHOT ORIGINAL OTHER ARGUMENT...
stands_in() {
    snapshot=$1 original=$2
    shift 2
    "$cgdelta" "$original" "$@" --all --show all >expected
    run 0 "$snapshot" "$@" --all --show all
    check "$last differs from the original" cmp -s expected out
}
stands_in saved base cand
stands_in saved base cand --no-normalize
stands_in saved base cand --mod-funcname s/parse/read/
sed 's/32768 B/65536 B/' cand >other-cache
stands_in saved base other-cache
has 'different cache settings'
run 0 --snapshot demo "$root/vectors/demo/old.callgrind"
stands_in demo "$root/vectors/demo/old.callgrind" "$root/vectors/demo/new.callgrind"
run 0 --snapshot - - <saved
mv out again
stands_in again base cand

sed '$d' saved >short
refused 2 short short cand
sed 's/snapshot 1/snapshot 2/' saved >newer
refused 2 upgrade newer cand
refused 2 '--by function' saved cand --by file

run 0 --snapshot saved base --format history --show all --write bencher:b.json --write gha-benchmark:g.json
gives base,208,Ir base,21,Dr
has '"base": {"Ir": {"value": 208}, "Dr": {"value": 21}}' b.json
has '{"name": "base", "unit": "Ir", "value": 208}' g.json

cp saved kept
report bounds 10000 f=9950
wide_profile wide 500 1
refused 3 'not be exact' --snapshot saved bounds
refused 3 'not be exact' --snapshot saved wide --memory 12K
refused 2 short --snapshot saved short
refused 2 'no changes to show' --snapshot saved base --format markdown
for option in --limit=1% --by=file --inclusive --match=a --threshold=1 --mod-filename=s/a/b/; do
    refused 2 'when you compare' --snapshot saved base "$option"
done
refused 2 'also an input' --snapshot saved ./saved
refused 2 'two outputs' --snapshot saved cand --write history:saved
refused 2 'two outputs' --snapshot - base --format history
refused 2 'one operand' --snapshot saved base cand
refused 2 'no such file' --snapshot absent/saved base
check 'a refused snapshot leaves the old one' cmp -s saved kept

profile b/sub/x.out.7-01 f=10 g=1
profile b/sub/x.out.7-02 f=20
profile b/y f=5
echo words >b/y.log
profile c/sub/x.out.9 f=40 g=1
profile c/y f=5
run 0 --snapshot store/main b --format history
gives sub/x.out,31,Ir y,5,Ir
check_equal 'a file for each scenario' 'store/main/sub/x.out store/main/y ' \
    "$(find store -type f | sort | tr '\n' ' ')"
stands_in store/main b c --exclude '*.log'
run 0 --snapshot part b --include y
check_equal '--include chooses' y "$(ls part)"
refused 2 'also an input' --snapshot b b
refused 2 'is a folder' --snapshot - b
run 2 --snapshot saved b
cp bounds b/z
run 3 --snapshot mixed b
check_equal 'no half of a snapshot is saved' '' "$(ls mixed)"

# A folder is left with just the new benchmarks, or as it was. Only snapshots are ever removed.
files() {
    find "$1" -type f | sort | tr '\n' ' '
}
echo words >store/main/README
cp store/main/y store/main/y.out.base@v1
cp store/main/y store/main/model.old
profile next/y f=6
profile next/z f=7
run 3 --snapshot store/main b
has 'store/main is left as it was' err
kept='store/main/README store/main/model.old store/main/sub/x.out store/main/y store/main/y.out.base@v1 '
check_equal 'after a failure' "$kept" "$(files store)"
profile next/README f=1
refused_snapshot() {
    run 2 --snapshot store/main next
    has "$1" err
    check_equal "after $last" "$kept" "$(files store)"
}
refused_snapshot 'store/main/README is no snapshot'
mv next/README next/sub
refused_snapshot 'store/main/sub is no snapshot'
rm next/sub
cp -R store/main before
run 0 --snapshot store/main next
check_equal 'a benchmark that is gone' 'README y y.out.base@v1 z' "$(cd store/main && echo *)"
ends 0 'same:y same:z' store/main next

# What a run leaves if it is killed at each step, and what the next run makes of that.
killed() {
    rm -rf half
    cp -R before half
    cp store/main/y half/y.part-1-new~
    for file; do : >"half/$file"; done
    cp store/main/z half/z.part-1-new~
}
killed sub/x.out.part-1-new~
ends 0 'more:y gone:model.old gone:sub/x.out new:z' half next
run 0 --snapshot half c
ends 0 'same:sub/x.out same:y' half c
killed model.old.part-1-new~ sub/x.out.part-1-new~ snapshot.part-1-whole~
ends 0 'same:y same:z' half next
mv half/y.part-1-new~ half/y
rm half/sub/x.out
ends 0 'same:y same:z' half next
run 3 --snapshot half b
check 'the next run completes it' diff -r half store/main

# One folder may lie in the other.
run 0 --snapshot next/saved next
rm next/z
run 0 --snapshot next/saved next
check_equal 'a snapshot below its input' y "$(ls next/saved)"
mkdir outer
mv next/saved outer
run 0 --snapshot outer outer/saved
check_equal 'an input below its snapshot' 'outer/saved/y outer/y ' "$(files outer)"

finish snapshot
