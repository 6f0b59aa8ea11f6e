#!/bin/sh
# The speed targets, each as a ratio of two best times from this run.
. tests/bench/common.sh

# judge CASE DIVIDEND DIVISOR 'at least'|'at most' TARGET
judge() {
    verdict=$(awk -v ratio="$(quotient %f "$2" "$3")" -v sense="$4" -v target="$5" 'BEGIN {
        print (sense == "at least" ? ratio >= target : ratio <= target) ? "met" : "missed" }')
    row "$1" "$(milliseconds "$2") / $(milliseconds "$3")" "$(quotient %.2f "$2" "$3")" "$4 $5" \
        "$verdict"
}

# on_pair RUNS KIND COMMAND...
on_pair() {
    runs=$1 kind=$2
    shift 2
    measure "$runs" "$@" "$large/large.base.$kind" "$large/large.cand.$kind"
}

# Lowers $fastest to the script's time, if it is installed.
try_script() {
    command -v "$1" >/dev/null || return 0
    on_pair "$slow_runs" cachegrind "$@"
    fastest=$((fastest == 0 || time < fastest ? time : fastest))
}

against_cachegrind_scripts() {
    fastest=0
    try_script cg_diff
    if [ -n "${VALGRIND_NEW:-}" ]; then
        try_script "$VALGRIND_NEW/cg_diff"
        try_script "$VALGRIND_NEW/cg_annotate" --diff --no-annotate
    fi
    [ "$fastest" -gt 0 ] || return 0
    on_pair "$quick_runs" cachegrind "$cgdelta"
    judge "cachegrind: the fastest of Valgrind's scripts, over cgdelta" "$fastest" "$time" 'at least' 60
}

against_callgrind_annotate() {
    command -v callgrind_annotate >/dev/null || return 0
    theirs=0
    for side in base cand; do
        measure "$slow_runs" callgrind_annotate --auto=no "$large/large.$side.callgrind"
        theirs=$((theirs + time))
    done
    on_pair "$quick_runs" callgrind "$cgdelta" --no-causes
    judge 'callgrind: callgrind_annotate on both sides, over --no-causes' "$theirs" "$time" 'at least' 350
    on_pair "$quick_runs" callgrind "$cgdelta"
    judge 'callgrind: the same, over cgdelta with causes' "$theirs" "$time" 'at least' 150
}

against_line_feeds() {
    for side in base cand; do
        awk '{ printf "%s\r\n", $0 }' "$large/large.$side.$1" >"$scratch/crlf.$side"
    done
    measure "$quick_runs" "$cgdelta" --no-causes "$scratch/crlf.base" "$scratch/crlf.cand"
    with_returns=$time
    on_pair "$quick_runs" "$1" "$cgdelta" --no-causes
    judge "$1: CRLF, over LF" "$with_returns" "$time" 'at most' 1.3
}

against_one_event() {
    events=$(awk '$1 == "events:" { print NF - 1; exit }' "$large/large.base.cachegrind")
    [ "$events" -gt 1 ] || return 0
    on_pair "$quick_runs" cachegrind "$cgdelta" --show all
    with_all=$time
    on_pair "$quick_runs" cachegrind "$cgdelta"
    judge "cachegrind: --show all on $events events, over one" "$with_all" "$time" 'at most' 2
}

# against_line_count CASE FILE TARGET: 40 MB of the file, repeated, on each side.
against_line_count() {
    : >"$scratch/repeated"
    while [ "$(wc -c <"$scratch/repeated")" -lt 40000000 ]; do cat "$2" >>"$scratch/repeated"; done
    measure "$quick_runs" wc -l "$scratch/repeated" "$scratch/repeated"
    counting=$time
    measure "$quick_runs" "$cgdelta" "$scratch/repeated" "$scratch/repeated"
    judge "$1: cgdelta, over wc -l" "$time" "$counting" 'at most' "$3"
}

on_samples() {
    case ${SAMPLES:-} in
    '') awk -v format=perf-g -f "$here/capture.awk" ;;
    *.xz) xz -dc "$SAMPLES" ;;
    *) cat "$SAMPLES" ;;
    esac >"$scratch/perf"
    against_line_count 'perf script' "$scratch/perf" 6

    awk '/^\t/ { sub(/\+0x[0-9a-f]*$/, "", $2); stack = $2 (stack == "" ? "" : ";") stack }
        /^$/ && stack != "" { print stack, 1; stack = "" }' "$scratch/perf" >"$scratch/folded"
    against_line_count 'folded stacks' "$scratch/folded" 15
}

against_one_core() {
    command -v taskset >/dev/null && [ "$(nproc)" -ge 2 ] || return 0
    for side in base cand; do
        mkdir "$scratch/$side"
        for name in a b c d e f g h i j k l; do
            cp "$large/large.$side.callgrind" "$scratch/$side/$name"
        done
    done
    measure "$quick_runs" taskset -c 0 "$cgdelta" "$scratch/base" "$scratch/cand"
    on_one=$time
    measure "$quick_runs" taskset -c 0,1 "$cgdelta" "$scratch/base" "$scratch/cand"
    judge 'twelve callgrind pairs: one core, over two' "$on_one" "$time" 'at least' 1.5
}

# The patch edits a line of code that ran in each of 100 files.
against_no_diff() {
    awk '/^fl=/ { path = NF > 1 ? $2 : ""; sub(/^.*\.\//, "", path); sub(/^\//, "", path) }
        /^[1-9]/ && path != "" && !(path in edited) && files++ < 100 {
            edited[path]
            printf "--- a/%s\n+++ b/%s\n@@ -%d +%d @@\n-old\n+new\n", path, path, $1, $1
        }' "$large/large.cand.callgrind" >"$scratch/patch"
    on_pair "$quick_runs" callgrind "$cgdelta" --diff "$scratch/patch"
    with_diff=$time
    on_pair "$quick_runs" callgrind "$cgdelta"
    judge 'callgrind: --diff, over none' "$with_diff" "$time" 'at most' 2
}

find_large_pairs
table "Speed targets, on $origin profiles" Case 'Best times' Ratio Target Verdict
against_cachegrind_scripts
against_callgrind_annotate
on_samples
against_one_core
against_no_diff
against_line_feeds cachegrind
against_line_feeds callgrind
against_one_event
