#!/bin/sh
# A long stream through a pipe should take no more memory than a short one with the same functions.
. tests/bench/common.sh

cd "$scratch"
generate_pair base cand -f instr -n 21000 -p 130 -l 190
bytes=$(wc -c <base)

# Profiles that follow each other in one operand are summed.
copies_of_base() {
    left=$1
    while [ "$left" -gt 0 ]; do
        cat base
        left=$((left - 1))
    done
}

table 'A piped stream of 21,000 functions' 'Both sides' Time Speed 'Peak RSS'
for copies in 1 $(((${STREAM_GB:-1} * 1000000000 + bytes - 1) / bytes)); do
    copies_of_base "$copies" | {
        measure 1 "$cgdelta" - cand
        row "$(quotient '%.2f GB' $(((copies + 1) * bytes)) 1000000000)" "$(milliseconds "$time")" \
            "$(quotient '%.0f MB/s' $(((copies + 1) * bytes)) "$time")" "$peak KiB"
    }
done
