#!/bin/sh
# Folders as profilers and benchmark runners leave them, and suites that compare nothing.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# process FILE PID COST
process() {
    mkdir -p "${1%/*}"
    printf '# callgrind format\npid: %s\ncmd: mill\nevents: Ir\nfn=f\n1 %s\ntotals: %s\n' "$2" "$3" "$3" >"$1"
}

# A number before .out is a process only if the file says so.
process t/x.41.out.old 41 400
process t/x.42.t1.p1.out.old 42 200
process t/x.51.out 51 400
process t/x.52.t1.p1.out 52 250
run 1 --base-suffix .old t --limit 1% --allow-missing
ranks FAILED:x.out
has '600 -> 650'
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
run 0 --base-suffix .old t
ranks more:x.out
has 'skipped 3 files'
run 0 t t
ranks same:x.out
run 0 --base-suffix .base@v1.old --cand-suffix .base@main t
has '50 -> 100'
run 0 --base-suffix .base@v1.old --cand-suffix .old t
has '50 -> 600'
run 0 --snapshot main --cand-suffix .base@main t --format history
gives x.out,100,Ir
refused 2 'needs a --base-suffix' --cand-suffix .old t t
refused 2 'and a folder' --snapshot saved --cand-suffix .old t/x.51.out
refused 2 'that differs' --base-suffix .old --cand-suffix .old t
refused 2 'suffixes found are .base@main, ' --base-suffix .a --cand-suffix .b t

# Nothing measured is never "Passed".
process t/y.out.7-01.orig 7 1
for format in text markdown json svg; do
    run 0 --base-suffix .base@master t --limit 1% --format "$format"
    has 'Nothing was compared'
    lacks Passed
done
has 'Nothing was compared, as no scenario has both a base and a candidate; the suffixes found are .base@main, .base@v1.old, .old, .orig' err
for name in 1 2 3 4 5 6 7 8 9; do profile "many/x.out.base@$name" f=1; done
run 2 --base-suffix .old many
check_equal 'suffixes that are named' 8 "$(tr -cd @ <err | wc -c | tr -d ' ')"
mkdir none
run 0 sizes none --limit 1% --allow-missing --format markdown
has '### Nothing was compared'
run 1 none sizes --require-base --format json
has '{"scenario": "sort.5.out", "scope": "missing", "verdict": "exceeded"}'
run 1 --base-suffix .old t --require-base
has '--require-base asks for a base'
check_equal 'a warning when something was compared' '' "$(cat err)"
run 0 sizes sizes --require-base
refused 2 'when you compare' --snapshot saved sizes --require-base

# An empty file among those of a run is a process that was killed.
process whole/x.out.1 1 10
process whole/x.out.2 2 9
for empty in x.out.7 x.out.3 x.out.71-02 x.8.out x.8.t1.p1.out; do
    rm -rf part saved
    process part/x.out.71-01 71 18
    process part/x.out.3.1-01 3 1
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
run 0 --base-suffix .old threads
has '2 -> 3'
run 0 --snapshot saved threads
check_equal 'a warning for the file of a process with threads' '' "$(cat err)"
: >whole/crashed.out
run 0 --snapshot saved whole
has 'whole/crashed.out: this file is empty, so the snapshot leaves it out' err

finish trees
