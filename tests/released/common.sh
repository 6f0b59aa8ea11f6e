# shellcheck shell=sh disable=SC2034 # the suites use these variables
# Sourced by each suite, which is run from the project's root as: SUITE.sh BUILD [CORPUS]
set -u
. tests/lib.sh
export LC_ALL=C

top=$PWD build=${1:?give the build folder}
suite=$(basename "$0" .sh)
tree=$build/released/tree
released=$tree/build/cgdelta today=$build/cgdelta
input=/dev/null
tab=$(printf '\t')

check 'corrected.tsv: each line is a suite, a pattern, a tab and a reason' test 0 -eq \
    "$(grep -Evc "^(#|\$|(programs|vectors|corpus) [^$tab]+${tab}[^$tab])" tests/released/corrected.tsv)"
grep "^$suite " tests/released/corrected.tsv | cut -f 1 >"$scratch/corrected"
: >"$scratch/matched"

is_corrected() {
    is_listed=false
    while IFS= read -r pattern; do
        # shellcheck disable=SC2254 # it is a pattern
        case $1 in
        $pattern)
            is_listed=true
            printf '%s\n' "$pattern" >>"$scratch/matched"
            ;;
        esac
    done <"$scratch/corrected"
    $is_listed
}

# differs WHAT: a failure, unless corrected.tsv gives the reason.
differs() {
    check "$suite $1" is_corrected "$suite $1"
}

# agrees WHAT COMMAND...: the command succeeds, or else prints what differs.
agrees() {
    subject=$1
    shift
    if "$@" >"$scratch/difference" 2>&1; then
        passed=$((passed + 1))
    else
        differs "$subject: $(head -n 4 "$scratch/difference" | cut -c 1-200 | paste -s -d ' ' -)"
    fi
}

# answer NAME PROGRAM ARGUMENT...: writes $scratch/NAME, and sets $status.
answer() {
    answer_file=$scratch/$1
    shift
    "$@" <"$input" >"$answer_file" 2>"$scratch/errors"
    status=$?
}

# answer_both FORMAT ARGUMENT...: from the released program and today's. Fails if there is no pair
# of answers to compare.
answer_both() {
    format=$1
    shift
    answer was "$released" "$@" --format "$format"
    old_status=$status
    answer is "$today" "$@" --format "$format"
    if [ "$status" -ne "$old_status" ]; then
        differs "$label: status $old_status is now $status"
        return 1
    fi
    passed=$((passed + 1))
    [ -s "$scratch/was" ]
}

# same_answers LABEL ARGUMENT...: in status, JSON and CSV.
same_answers() {
    label=$1
    shift
    answer_both json "$@" || return 0
    # Which rows a full block keeps is no promise.
    if grep -q '"full": true' "$scratch/was"; then
        agrees "$label: json" "$build/released/keeps_fields" "$scratch/was" "$scratch/is" rows hidden unlisted exact
        return
    fi
    agrees "$label: json" "$build/released/keeps_fields" "$scratch/was" "$scratch/is"
    answer_both csv "$@" || return 0
    agrees "$label: csv" diff "$scratch/was" "$scratch/is"
}

# same_stored BASE CAND: the snapshots that either program makes of BASE, and the released history.
same_stored() {
    rm -rf "$scratch/snapshot"
    "$released" --snapshot "$scratch/snapshot" "$1" 2>/dev/null || return 0
    same_answers "$1 $2 from a released snapshot" --all --show all "$scratch/snapshot" "$2"
    answer of-released "$released" --format csv --all --show all "$scratch/snapshot" "$2"

    rm -rf "$scratch/snapshot"
    agrees "$1 is saved" "$today" --snapshot "$scratch/snapshot" "$1"
    answer of-today "$released" --format csv --all --show all "$scratch/snapshot" "$2"
    agrees "$1 $2 from today's snapshot, in the release" diff "$scratch/of-released" "$scratch/of-today"

    answer run "$released" --format history --show all "$1" "$2"
    [ -s "$scratch/run" ] || return 0
    set -- "$1" "$2" "$scratch/run"
    cat "$3" "$3" "$3" "$3" "$3" "$3" "$3" "$3" "$3" "$3" "$3" "$3" >"$scratch/history"
    same_answers "$1 $2 with a released history" --history "$scratch/history" --limit noise --top 1 "$1" "$2"
}

finish_released() {
    while IFS= read -r pattern; do
        check "corrected.tsv: nothing differs like '$pattern'" grep -qxF -e "$pattern" "$scratch/matched"
    done <"$scratch/corrected"
    finish "released-$suite"
}
