# shellcheck shell=sh disable=SC2034 # the tables use these variables
# Sourced by each table's script, which is run from the project's root as: TABLE.sh BUILD
set -eu
LC_ALL=C
export LC_ALL

build=${1:?give the build folder}
here=$PWD/tests/bench
cgdelta=$build/cgdelta
generate=$build/tests/generate
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A quick command needs more runs than a slow one to meet a quiet moment.
quick_runs=${RUNS:-15}
slow_runs=${SLOW_RUNS:-3}

# measure RUNS COMMAND...: sets $time, in microseconds, and $peak, in KiB.
measure() {
    measured=$("$build/tests/measure" "$@")
    time=${measured% *} peak=${measured#* }
}

# quotient FORMAT DIVIDEND DIVISOR
quotient() {
    awk -v format="$1" -v dividend="$2" -v divisor="$3" 'BEGIN { printf format, dividend / divisor }'
}

milliseconds() {
    quotient '%.1f ms' "$1" 1000
}

mebibytes() {
    quotient '%.1f MiB' "$1" 1024
}

megabytes_in() {
    quotient '%.1f MB' "$(cat "$@" | wc -c)" 1000000
}

row() {
    printf '| %s ' "$@"
    echo '|'
}

# table TITLE COLUMN...
table() {
    printf '\n## %s\n\n' "$1"
    shift
    row "$@"
    printf '| --- %.0s' "$@"
    echo '|'
}

# generate_pair BASE CAND OPTION...
generate_pair() {
    generated_base=$1 generated_cand=$2
    shift 2
    "$generate" "$@" >"$generated_base"
    "$generate" "$@" -c >"$generated_cand"
}

# Sets $large to a folder that has the three large pairs, and $origin to a word for them.
find_large_pairs() {
    if [ -z "${PROFILES:-}" ]; then
        large=$scratch origin=generated
        generate_pair "$large/large.base.cachegrind" "$large/large.cand.cachegrind" -n 18000 -p 130 -e
        generate_pair "$large/large.base.callgrind" "$large/large.cand.callgrind" \
            -n 21000 -p 130 -f callgrind -l 28
        generate_pair "$large/large-instr.base.callgrind" "$large/large-instr.cand.callgrind" \
            -n 21000 -p 130 -f instr -l 190
    elif [ -f "$PROFILES/large.base.callgrind" ]; then
        large=$PROFILES origin=given
    else
        large=$build/corpus origin=given
        sh tests/corpus/unpack.sh "$PROFILES" "$large" large
    fi
}

# for_large_pairs FUNCTION: calls it with $pair, $base and $cand set.
for_large_pairs() {
    for pair in large.cachegrind large.callgrind large-instr.callgrind; do
        base=$large/${pair%.*}.base.${pair#*.} cand=$large/${pair%.*}.cand.${pair#*.}
        "$1"
    done
}
