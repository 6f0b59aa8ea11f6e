#!/bin/sh
# Captures and gzip in folders, limits on perf's events, and folded lines with two counts.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# put FILE LINE...
put() {
    file=$1
    shift
    mkdir -p "$(dirname "$file")"
    printf '%s\n' "$@" >"$file"
}

# samples FILE EVENT...: perf script, with a sample of period 100 for each event.
samples() {
    put "$1"
    shift
    for event; do
        printf 'mill 7 1.000001: 100 %s: 401000 grind+0x1f (/bin/mill)\n' "$event"
    done >"$file"
}

# captures FOLDER COUNT: one of each kind, and a log.
captures() {
    put "$1/fir" "main;fir $2"
    put "$1/sub/board" 'boot' '# cgdelta begin' 'crc 5' '# cgdelta end'
    put "$1/trace" 'Trace 0: 0x7f00 [00000000/00000040/00000000/ff000201] main'
    samples "$1/perf" cycles:u
    put "$1/build.log" 'took 12' 'all done'
}

# totals ARGUMENT...: sets the output to a line for each scenario.
totals() {
    run 0 "$@" --format history
}

captures b 100
captures c 150
totals b c
gives fir,150,Count perf,100,cycles:u sub/board,5,Count trace,1,Ir
run 1 b c --limit 'fir:1%'
has 'skipped 2 files'
run 0 --snapshot saved b
for operands in 'saved c' '--series saved b c' '--series b saved c'; do
    # shellcheck disable=SC2086 # several words
    run 1 $operands --limit 'fir:1%'
    has '+50'
done
put tree/fir.old 'main;fir 100'
cp c/fir tree
profile tree/x.out.base@other f=1
run 1 --base-suffix .old tree --limit 1%

# Beside a profile or a report, on either side and at any depth, captures are skipped.
put saved/warm.log 'warm 1'
run 0 saved saved
lacks warm.log:
has 'skipped 2 files'
profile c/deep/x.out f=7
totals b c
gives deep/x.out,7,Ir
run 1 c b --limit 1% --format history
gives
mkdir b/deep
report b/deep/x.out 6 bench.c:f=6
awk 'BEGIN { for (n = 0; n < 90000; n++) print "step_" n, 12 }' >b/long.log
put b/cut.log '# cgdelta begin' 'crc 5'
run 0 b b
has 'skipped 14 files'
totals b c
gives deep/x.out,7,Ir
totals b c --include 'f*' --include '*.out'
gives deep/x.out,7,Ir fir,150,Count
refused 2 'no profiles' b c --exclude '*.out'
run 0 --series b c b
lacks fir
run 0 --snapshot only c
check_equal 'snapshots of a mixed folder' only/deep/x.out "$(find only -type f)"
profile tree/x.out f=1
totals --base-suffix .old tree
gives x.out,1,Ir
printf 'fir\tb/fir\tc/fir\nx\tb/deep/x.out\tc/deep/x.out\n' >list
totals --pairs list
gives fir,150,Count x,7,Ir

# A profile that is only named like gzip keeps its name.
profile plain/linux.tar f=1
profile plain/linux.tar.gz f=2
totals plain plain
gives linux.tar,1,Ir linux.tar.gz,2,Ir

if command -v gzip >/dev/null; then
    put z/x.41.out 'pid: 41' 'events: Ir' 'fn=f' '1 400' 'totals: 400'
    put z/massif.out 'desc: (none)' 'cmd: mill' 'time_unit: i'
    put z/run.log 'took 12'
    profile z/x.out.42 f=20
    profile z/y f=1
    gzip z/*
    profile z/y f=2
    totals z z
    gives x.out,420,Ir y,2,Ir
    run 0 --snapshot unpacked z
    check_equal 'snapshots of gzip' 'unpacked/x.out unpacked/y' "$(echo unpacked/*)"
    totals --base-suffix .gz z --include y
    gives y,2,Ir
    gzip </dev/null >z/x.out.43.gz
    run 2 unpacked z
    has 'x.out.43.gz: this file of a run is empty' err
    dd if=z/y.gz of=z/x.out.43.gz bs=10 count=1 2>/dev/null
    run 2 unpacked z
    has 'gzip data is cut short' err
    for old in fir.old.gz fir.gz.old; do
        rm -rf tree
        mkdir tree
        gzip <b/fir >tree/$old
        gzip <c/fir >tree/fir.gz
        run 0 --base-suffix .old tree --format json
        has '"cand": {"Count": 150}'
        put tree/fir.old 'main;fir 120'
        run 0 --base-suffix .old tree --format json
        has '"base": {"Count": 120}'
    done
fi

# An event of perf may hold colons, and so may a GLOB.
samples one cycles:u faults:ppp sched:sched_switch
# limited EVENT ARGUMENT...
limited() {
    event=$1
    shift
    run 3 one "$@" --format json # a total of samples is undecided without a history
    has "\"event\": \"$event\", \"scope\": \"total\""
}
cp one mod::one
limited cycles:u one --limit cycles:u=1%
limited faults:ppp one --limit '*:faults:ppp=1%'
limited faults:ppp mod::one --limit 'mod::o*:faults:ppp=1%'
limited sched:sched_switch one --limit sched:sched_switch=1 --show cycles:u,sched:sched_switch
limited sched:sched_switch one --limit one:sched:sched_switch=1 --sort sched:sched_switch
run 0 one one --limit other:cycles:u=1% --format json
lacks '"scope"'
refused 2 cycles:k one one --limit cycles:k=1%
profile small f=1
profile mod::large f=2
run 1 small mod::large --limit mod::large:Ir=1%
run 1 small mod::large --define u=Ir --limit mod::large:u=1%

put two 'a;b 10 12' 'a;c 0 3'
refused 2 'two: every line has two counts' two two
awk 'BEGIN { for (n = 0; n < 99; n++) print "a;b" n, n, 12 }' >two
refused 2 'every line has two counts' c/fir two
echo 'idle 2' >>two
totals two two
gives two,1190,Count

# An error's text is no command to a CI runner.
refused 2 'bad limit' small small --limit '###[error]x'
lacks '##' err

# A garbled first heading is passed over on both sides alike.
printf 'app 71 12.000100:event: 25000200: 3 faults:\n\t1180 main (/a/app)\n\n' >garbled
printf 'app 71 12.000200: 3 faults:\n\t1139 lex (/a/app)\n' >>garbled
run 0 garbled garbled
has 'no change'

finish captures
