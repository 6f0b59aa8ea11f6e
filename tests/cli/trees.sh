#!/bin/sh
# Folders as profilers and benchmark runners leave them, and suites that compare nothing.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"
# shellcheck source=tests/support/suite.sh
. "$root/tests/support/suite.sh"

totals_are() {
    has "\"total\": {\"base\": {\"Ir\": $1}, \"cand\": {\"Ir\": $2}"
}

# A number before .out is a process only if the file says so.
process t/x.41.out.old 41 400
process t/x.42.t1.p1.out.old 42 200
process t/x.51.out 51 400
process t/x.52.t1.p1.out 52 250
ends 1 more:x.out --base-suffix .old t --limit 1% --allow-missing
totals_are 600 650
run 0 t/x.41.out.old t/x.51.out --format history
gives x.out,400,Ir
process sizes/sort.100.out 7 1
process sizes/sort.1000.out 100 2
profile sizes/sort.5.out f=3
run 0 sizes sizes --format history
gives sort.100.out,1,Ir sort.1000.out,2,Ir sort.5.out,3,Ir

process sizes0/sort.0.out 0 1
profile sizes0/model.old f=2
printf '\377\376' >sizes0/wide.9.out
sed 's/./&@/g' t/x.51.out | sed 's/5@1/9/' | awk '{ printf "%s\n@", $0 }' | tr @ '\000' >>sizes0/wide.9.out
run 0 sizes0 sizes0 --format history
gives model.old,2,Ir sort.0.out,1,Ir wide.out,400,Ir

# Other baselines, other tools' files and drafts are no candidates.
process t/x.31.out.base@main 31 100
process t/x.21.out.base@v1.old 21 50
printf 'desc: (none)\r\ncmd: mill %01000d\r\ntime_unit: i\r\nsnapshot=0\r\n' 0 | tee t/massif.x.out >t/massif.x.out.old
printf '{"dhatFileVersion":2\n,"cmd":"mill"\n}\n' >t/dhat.x.out
echo 'events: Ir' >t/x.out.part-1~
ends 0 more:x.out --base-suffix .old t
has 'skipped 3 files'
ends 0 same:x.out t t
ends 0 more:x.out --base-suffix .base@v1.old --cand-suffix .base@main t
totals_are 50 100
ends 0 more:x.out --base-suffix .old t
totals_are 600 650
run 0 --snapshot main --cand-suffix .base@main t --format history
gives x.out,100,Ir
refused 2 'needs a --base-suffix' --cand-suffix .old t t
refused 2 'and a folder' --snapshot saved --cand-suffix .old t/x.51.out
refused 2 'that differs' --base-suffix .old --cand-suffix .old t
refused 2 'suffixes found are .base@main, ' --base-suffix .a --cand-suffix .b t

# Nothing measured is never a pass.
process t/y.out 7 1
run 1 --base-suffix .base@master t --limit 1%
has 'nothing was compared'
has 'the suffixes found are .base@main, .base@v1.old, .old' err
for name in 1 2 3 4 5 6 7 8 9; do profile "many/x.out.base@$name" f=1; done
run 2 --base-suffix .old many
check_equal 'suffixes that are named' 8 "$(tr -cd @ <err | wc -c | tr -d ' ')"
mkdir none
run 0 sizes none --limit 1% --allow-missing --format markdown
has 'othing was compared'
run 1 none sizes --require-base --format json
has '{"scenario": "sort.5.out", "scope": "missing", "verdict": "exceeded"}'
run 1 --base-suffix .old t --require-base
lacks 'nothing was compared' err
run 0 sizes sizes --require-base
refused 2 'when you compare' --snapshot saved sizes --require-base

# An empty file among those of a run is a process that was killed.
process whole/x.out.1 1 10
process whole/x.out.2 2 9 helper
for empty in x.out.7 x.out.3 x.out.71-02 x.8.out x.8.t1.p1.out; do
    rm -rf part saved
    process part/x.out.71-01 71 18
    process part/x.out.3.1-01 3 1 helper
    : >"part/$empty"
    run 2 whole part --limit 1%
    has "part/$empty: this file of a run is empty" err
    run 2 part whole
    run 2 --snapshot saved part
    check "$empty: no snapshot" test ! -e saved/x.out
done
printf 'x\twhole/x.out.1\tpart/x.out.71-01\nx\twhole/x.out.2\tpart/%s\n' "$empty" >list
run 2 --pairs list
process threads/x.out.7-01.old 7 1
process threads/x.out.7.1-01.old 7 1
process threads/x.9.t1.p1.out 9 3
: >threads/x.out.7.old
: >threads/x.9.out
ends 0 more:x.out --base-suffix .old threads
totals_are 2 3
run 0 --snapshot saved threads
check_equal 'a warning for the file of a process with threads' '' "$(cat err)"
: >whole/crashed.out
run 0 --snapshot saved whole
has 'whole/crashed.out: this file is empty, so the snapshot leaves it out' err

# An earlier run's file is never summed in silence.
process old/cg.out.41 41 1000
process old/cg.out.73 73 1000
process new/cg.out.90 90 1500
ends 2 error:cg.out old new --limit 1%
has 'old/cg.out.41 and old/cg.out.73' err
ends 2 error:cg.out new old
printf 'cg\told/cg.out.41\tnew/cg.out.90\ncg\told/cg.out.73\t\n' >list
ends 0 less:cg --pairs list --limit 1%
ends 0 same:cg.out old old
has 'summed several processes'
run 0 --snapshot both old
has 'summed several processes' err
ends 2 error:cg.out both new --limit 1%
has 'both/cg.out sums more processes' err
ends 0 same:cg.out both old
run 0 --snapshot one new
ends 0 more:cg.out one old
has 'summed several processes'
cp new/cg.out.90 one
ends 2 error:cg.out one new
has "is a whole run's snapshot" err
process old/cg.out.73 73 1000 'sh -c helper'
ends 0 less:cg.out old new
has 'summed several processes'
process new/cg.out.91 91 1000 'sh -c helper'
ends 0 more:cg.out old new
lacks 'summed several processes'
profile left/cg.out.41 f=1
profile left/cg.out.41-02 f=1
profile right/cg.out.73 f=2
ends 0 same:cg.out left right
profile left/cg.out.42 f=1
ends 2 error:cg.out left right

# Cachegrind's files have no "pid:" line, so the two sides tell a process from a size.
profile p/mill.4100.out f=1000
profile q/mill.9020.out f=1500
for size in 100 1000; do
    profile "p/sort.$size.out" "f=$size"
    profile "q/sort.$size.out" "f=$size"
done
profile q/sort.5.out f=5
sed 's/^cmd: bench/& -n 64/' p/mill.4100.out >p/hash.64.out
sed 's/^cmd: bench/& -n 32/' p/mill.4100.out >q/hash.32.out
outcomes='more:mill.out same:sort.100.out same:sort.1000.out gone:hash.64.out new:hash.32.out new:sort.5.out'
ends 0 "$outcomes" p q
run 0 --snapshot stored p
ends 0 "$outcomes" stored q
profile p/mill.4200.out f=1000
ends 2 error:mill.out p q --include mill

finish trees
