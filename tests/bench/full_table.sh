#!/bin/sh
# A full table should run at no less than a third of the speed of an ample one.
. tests/bench/common.sh


# The least size, to 4K, at which every function keeps its bucket. Hardly any name fits beside them.
just_fits() {
    low=8 high=65536
    while [ $((high - low)) -gt 4 ]; do
        middle=$(((low + high) / 2))
        if "$cgdelta" --exact --memory "${middle}K" base cand >/dev/null 2>&1; then
            high=$middle
        else
            low=$middle
        fi
    done
    echo "${high}K"
}

regression_is_first() {
    if "$cgdelta" --format csv --top 1 --memory "$1" base cand | grep -q ::regressed_; then
        echo yes
    else
        echo no
    fi
}

# try_input WHAT OPTION...
try_input() {
    input=$1
    shift
    generate_pair base cand -n 50000 "$@"
    measure "$quick_runs" "$cgdelta" base cand
    roomy=$time
    for size in 12K 256K "$(just_fits), buckets just fit"; do
        measure "$quick_runs" "$cgdelta" --memory "${size%%,*}" base cand
        row "$input" "$size" "$(milliseconds "$roomy")" "$(milliseconds "$time")" \
            "$(quotient %.2f "$roomy" "$time")" "$(regression_is_first "${size%%,*}")"
    done
}

table 'A full table against an ample one, on 50,000 functions' \
    Input --memory Ample Full 'Speed (at least 0.33)' '2% regression first, by name'
try_input shuffled
try_input '300-byte shared prefix' -p 300
try_input 'sorted by cost' -s
try_input 'shuffled, compressed names' -f callgrind
