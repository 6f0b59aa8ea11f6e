# shellcheck shell=sh
# Sourced by the black-box tests, here and in tests/cli, whose argument is the program's absolute
# path. They run in a scratch folder.
set -u
root=$(cd "$(dirname "$0")/../.." && pwd)
cgdelta=$1
# shellcheck source=tests/lib.sh
. "$root/tests/lib.sh"
cd "$scratch" || exit
LC_ALL=C
export LC_ALL

# profile FILE FUNCTION=IR[/DR]...: writes a cachegrind file with the events Ir and Dr.
profile() {
    case $1 in */*) [ -d "${1%/*}" ] || mkdir -p "${1%/*}" ;; esac
    {
        shift
        printf 'cmd: bench\nevents: Ir Dr\nfl=bench.c\n'
        sum_ir=0 sum_dr=0
        for row; do
            costs=${row##*=}/0
            dr=${costs#*/}
            printf 'fn=%s\n1 %s %s\n' "${row%=*}" "${costs%%/*}" "${dr%%/*}"
            sum_ir=$((sum_ir + ${costs%%/*})) sum_dr=$((sum_dr + ${dr%%/*}))
        done
        echo "summary: $sum_ir $sum_dr"
    } >"$1"
}

# wide_profile FILE COUNT STEP: COUNT functions with long names; the Nth costs N * STEP.
wide_profile() {
    awk -v count="$2" -v step="$3" 'BEGIN {
        print "cmd: bench\nevents: Ir\nfl=bench.c"
        for (n = 1; n <= count; n++) printf "fn=function_%d_%0100d\n1 %d\n", n, 0, n * step
        printf "summary: %d\n", count * (count + 1) / 2 * step
    }' >"$1"
}

# suite FOLDER COUNT STEP: scenarios s00001 and on, of 20 functions that cost 1000 + N * STEP each.
suite() {
    mkdir -p "$1"
    awk -v folder="$1" -v count="$2" -v step="$3" 'BEGIN {
        for (n = 1; n <= count; n++) {
            file = sprintf("%s/s%05d", folder, n)
            print "events: Ir\nfl=bench.c" >file
            for (f = 0; f < 20; f++) printf "fn=f%d_%0150d\n1 %d\n", f, 0, 1000 + n * step >file
            print "summary:", 20 * (1000 + n * step) >file
            close(file)
        }
    }'
}

# report FILE TOTAL FUNCTION=IR...: a cg_annotate report, cut off at 99% of TOTAL.
report() {
    rule=--------------------------------------------------------------------------------
    {
        printf '%s\n' "$rule" 'Command:          bench' 'Data file:        bench.out' \
            'Events recorded:  Ir' 'Events shown:     Ir' 'Event sort order: Ir' \
            'Thresholds:       99' '' "$rule" Ir "$rule" "$2  PROGRAM TOTALS" '' \
            "$rule" 'Ir  file:function' "$rule"
        shift 2
        for row; do echo "${row##*=}  bench.c:${row%=*}"; done
        echo
    } >"$1"
}

# ranks WORD:NAME...: the scenario lines that open a suite's text report.
ranks() {
    check_equal "scenarios of $last" "$* " "$(awk 'NF == 0 { exit } { printf "%s:%s ", $1, $2 }' out)"
}

# recipe NAME: the block of docs/gate.md whose first line is a comment that starts with NAME.
recipe() {
    awk -v name="$1" '/^```/ { on = 0 } $1 == "#" && index($2, name) == 1 { on = 1 } on' "$root/docs/gate.md"
}
