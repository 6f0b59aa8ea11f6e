#!/bin/sh
# The large pairs take under 8 MiB of resident memory, without causes; causes.sh holds those.
. tests/corpus/common.sh

for base in "$profiles"/large*.base.*; do
    peak=$("$build/tests/measure" 1 "$cgdelta" --no-causes "$base" "$(cand_of "$base")" | cut -d ' ' -f 2)
    check "${base##*/}: peak RSS of $peak KiB is under 8 MiB" test "${peak:-8192}" -lt 8192
done

finish_corpus peak-memory
