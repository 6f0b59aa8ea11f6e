#!/bin/sh
# cgdelta, with default flags, beside Valgrind's scripts and wc -l.
. tests/bench/common.sh

report() {
    row "$pair" "$1" "$(milliseconds "$time")" "$(quotient %.2f "$time" "$ours")" \
        "$(mebibytes "$peak")"
}

is_installed() {
    command -v "$1" >/dev/null && return
    row "$pair" "$2" 'not installed' '' ''
    return 1
}

# on_pair LABEL PROGRAM OPTION...
on_pair() {
    label=$1
    shift
    is_installed "$1" "$label" || return 0
    measure "$slow_runs" "$@" "$base" "$cand"
    report "$label"
}

on_each_side() {
    is_installed callgrind_annotate callgrind_annotate || return 0
    measure "$slow_runs" callgrind_annotate --auto=no "$base"
    base_time=$time base_peak=$peak
    measure "$slow_runs" callgrind_annotate --auto=no "$cand"
    time=$((time + base_time)) peak=$((peak > base_peak ? peak : base_peak))
    report "callgrind_annotate $old_version, both sides"
}

# Each script names its version in its own way, on either stream.
version_of() {
    "$1" --version 2>&1 | sed -n 's/^[a-z_]*[- ]\([0-9]*\.[0-9]*\).*/\1/p'
}

compare_with_peers() {
    measure "$quick_runs" "$cgdelta" "$base" "$cand"
    ours=$time
    report "cgdelta, on $(megabytes_in "$base" "$cand")"
    measure "$quick_runs" wc -l "$base" "$cand"
    report "wc -l (cgdelta takes $(quotient %.1f "$ours" "$time") times as long)"
    case $pair in
    *.callgrind) on_each_side ;;
    *)
        on_pair "cg_diff $old_version" cg_diff
        on_pair "cg_diff $new_version" "$new/cg_diff"
        on_pair "cg_annotate --diff $new_version" "$new/cg_annotate" --diff --no-annotate
        ;;
    esac
}

new=${VALGRIND_NEW:-$scratch/absent}
old_version=$(version_of callgrind_annotate)
new_version=$(version_of "$new/cg_annotate")
new_version=${new_version:-from VALGRIND_NEW}

find_large_pairs
table "Beside other tools, on $origin profiles" Pair Tool 'Best time' "Times cgdelta's" 'Peak RSS'
for_large_pairs compare_with_peers
