#!/bin/sh
# Calls, --callers and --inclusive, against the call tree that callgrind_annotate prints.
. tests/corpus/common.sh

# The script counts a recursive call's cost again, so it is no judge of a function that calls itself
# or has levels marked. Nor of an unnamed one, which it merges across objects. Nor of the frames
# whose calls do not add up to their cost: (below main) is two nested functions, a thread starts in
# clone and start_thread, and _Exit never returns.
judged_only() {
    awk -F "$tab" '
        FILENAME == "calls" {
            if ($1 == $2 || sub(/\047[0-9]+$/, "", $1)) unfair[$1] = 1
            next
        }
        $1 !~ /^0x|\047[0-9]+$|^(\(below main\)|clone|start_thread|_Exit)$/ && !($1 in unfair)
    ' calls -
}

# For each function that is called, what the calls to it cost.
cost_of_calls() {
    cut -f 1,4 calls | sum_by_name | judged_only
}

for file in "$profiles"/odd-plain.callgrind "$profiles"/odd-uncompressed.callgrind \
    "$profiles"/odd-events.callgrind "$profiles"/cpp-small-*.base.callgrind \
    "$profiles"/rust-small.cand.callgrind "$profiles"/rust-small-319.base.callgrind \
    "$corpus"/public/simdnbt.callgrind "$corpus"/public/gprof2dot-issue35.callgrind; do
    callgrind_annotate --auto=no --show-percs=no --threshold=100 --show=Ir --tree=caller "$file" |
        awk -v key=caller -f "$here/annotated.awk" >calls
    set -- --all --no-normalize "$file" "$file"

    cut -f 1,3 calls | sum_by_name >expected
    compare --show Calls "$@"
    figures base >actual
    check "$compared" same_table expected actual

    for callee in malloc free _dl_lookup_symbol_x; do
        awk -F "$tab" -v callee="$callee" '$1 == callee' calls | cut -f 2- | sum_by_name >expected
        compare --show Calls,Ir --callers "^$callee\$" "$@"
        figures base >actual
        check "$compared" same_table expected actual
    done

    cost_of_calls >expected
    compare --inclusive "$@"
    figures base |
        awk -F "$tab" 'NR == FNR { called[$1] = 1; next } $1 in called' expected - >actual
    check "$compared" same_table expected actual
done

finish_corpus call-graph
