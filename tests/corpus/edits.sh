#!/bin/sh
# Real upstream changes, each with the lines of the commit that made most of its cost.
. tests/corpus/common.sh
pairs=$profiles/edits
sh "$here/unpack.sh" "$corpus/edits" "$pairs" || exit

# overlaps LIST: a filter for whether each edit of the list overlaps a range of $truth.
overlaps() {
    echo "[$1 | . as \$edit | \"$truth\" | split(\" \") | map(capture(\"(?<file>.*):(?<first>.*)-(?<last>.*)\") |
        .file == \$edit.file and (.first | tonumber) <= \$edit.last and (.last | tonumber) >= \$edit.first) | any]"
}

tail -n +2 "$corpus/edits/TRUTH.tsv" >truths
while IFS=$tab read -r name change truth _; do
    "$cgdelta" --snapshot stored "$pairs/$name.base.callgrind"
    for base in "$pairs/$name.base.callgrind" stored; do
        compare --diff "$corpus/edits/$name.diff" "$base" "$pairs/$name.cand.callgrind"
        expect '([.edits[].delta.Ir] | add) + .edits_rest.delta.Ir' "${change#+}"
        if [ "$name" = lua-pow ]; then # a macro, whose lines never run
            expect '.edits_rest.delta.Ir / .total.delta.Ir > 0.99' true
            expect "$(overlaps '.suspects[0]') | any" true
        else
            expect "$(overlaps '.edits[0]') | any" true
            expect '.edits[0].delta.Ir / .total.delta.Ir > 0.5' true
        fi
        query '.edits' >"edits-${base##*.}"
    done
    check "$name: a snapshot gives the same edits" cmp edits-callgrind edits-stored
done <truths

finish_corpus edits
