#!/bin/sh
# cgdelta in cg_diff's place: its rows against the real one's, and its files in cg_annotate.
. tests/corpus/common.sh

ln -s "$cgdelta" cg_diff

diff_rows() {
    awk '
        /^fl=/ { file = substr($0, 4) }
        /^fn=/ { name = file ":" substr($0, 4) }
        /^[0-9]/ { $1 = name; print }
        /^summary:/ { $1 = "summary"; print }
    ' OFS="$tab" | sum_by_name
}

# same_rows REAL_CG_DIFF ARGUMENT...
same_rows() {
    real=$1
    shift
    "$real" "$@" 2>warnings | diff_rows >expected
    ./cg_diff "$@" | diff_rows >actual
    check "the link agrees with $real $*" same_table expected actual
}

same_rows_as_both() {
    same_rows cg_diff "$@"
    if has_new_valgrind 1; then
        same_rows "$VALGRIND_NEW/cg_diff" "$@"
    fi
}

public=$corpus/public
for base in "$profiles"/*-small*.base.cachegrind; do
    same_rows_as_both "$base" "$(cand_of "$base")"
    same_rows_as_both --mod-filename='s/build.[ab]/build/' \
        --mod-funcname='s/Circle|wire::|<\w+>//g' \
        "$base" "$(cand_of "$base")"
done
same_rows_as_both "$profiles/large.base.cachegrind" "$profiles/large.cand.cachegrind"
same_rows_as_both "$public/mango-a.cachegrind" "$public/mango-b.cachegrind"
same_rows_as_both --mod-funcname='s/::h[0-9a-f]{16}$//' \
    "$public/cargo-profiler-21563.cachegrind" "$public/cargo-profiler-21574.cachegrind"
same_rows_as_both --mod-filename='s/.*aux\//aux\//i' --mod-funcname='s/(f[a-z]*)[0-9]/\1N/g' \
    "$public/valgrind-ann-diff2a.cachegrind" "$public/valgrind-ann-diff2b.cachegrind"

# The real one takes no callgrind files, so the link answers to cgdelta's own rows.
set -- "$profiles/rust-small.base.callgrind" "$profiles/rust-small.cand.callgrind"
compare --by file-function --no-normalize --no-renames "$@"
figures delta >expected
./cg_diff "$@" | diff_rows | grep -v "^summary$tab" >actual
check "the link takes callgrind files" same_table expected actual

# The function rows of a nested report, which are marked with ">" and written function:file.
nested_rows() {
    awk '/^>/ { gsub(/,/, "", $2); cost = $2; sub(/^> +[^ ]+ +/, ""); sub(/:[^:]*$/, "")
                print $0 "\t" cost }' | sum_by_name
}

for base in "$profiles"/*-small*.base.*; do
    set -- --no-renames "$base" "$(cand_of "$base")"
    compare "$@"
    figures delta >expected
    "$cgdelta" --format cachegrind "$@" >written
    cg_annotate --auto=no --show-percs=no --threshold=0 written | annotated function >actual
    check "$compared: cg_annotate reads --format cachegrind" same_table expected actual
    if has_new_valgrind 1; then
        "$VALGRIND_NEW/cg_annotate" --no-annotate --no-show-percs --threshold=0 written |
            nested_rows >actual
        check "$compared: the new cg_annotate reads --format cachegrind" same_table expected actual
    fi
done

finish_corpus cg-diff
