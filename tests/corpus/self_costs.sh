#!/bin/sh
# Each function's own cost in every event, against callgrind_annotate and cg_annotate.
. tests/corpus/common.sh

# agrees FILE ANNOTATOR THRESHOLD
agrees() {
    "$2" --auto=no --show-percs=no --threshold="$3" "$1" >report 2>/dev/null
    for key in function file-function; do
        annotated "$key" <report >expected
        compare --all --show all --no-normalize --by "$key" "$1" "$1"
        figures base >actual
        check "${1##*/} by $key agrees with $2" same_table expected actual
    done
}

for file in "$profiles"/*.c*grind* "$corpus"/public/*.c*grind; do
    case ${file##*/} in
    # The scripts need minutes for all of these; the two left stand for the rest.
    large-instr.* | large.cand.* | large.base-rerun.*) ;;
    # SOURCES.tsv says how the scripts misread these.
    pprof-cpu.* | gprof2dot-bzr.* | gungraun-summary-and-totals.* | valgrind-ann2.*) ;;
    # The script takes the line after calls=0, which later parts have, for self cost.
    odd-parts.*) ;;
    # These have no rows.
    gprof2dot-empty.* | gungraun-no-records.*) ;;
    *.cachegrind) agrees "$file" cg_annotate 0 ;;
    *) agrees "$file" callgrind_annotate 100 ;;
    esac
done

finish_corpus self-costs
