#!/bin/sh
# What Valgrind's scripts printed, against the raw profiles that they were given.
. tests/corpus/common.sh

stated_total() {
    awk '/PROGRAM TOTALS/ { gsub(/,/, "", $1); print $1; exit } /^summary:/ { print $2 }' "$1"
}

# The raw base that a report's header names.
raw_base_of() {
    echo "$profiles/$(grep -o '[a-z0-9-]*\.base\.ca[a-z]*grind' "$1" | head -n 1)"
}

both_sides() {
    figures base
    echo
    figures cand
}

# has_every_row KEY OPTION...
has_every_row() {
    compare --all --no-renames --show all --by "$@" "$raw" "$(cand_of "$raw")"
    both_sides >expected
    compare --all --no-renames --show all --by "$@" "$base" "$cand"
    both_sides >actual
    check "$compared: the rows of the raw pair" same_table expected actual
}

# By function, pieces that neither report lists belong to no row, so the unlisted cost may add.
is_consistent() {
    set -- --all --no-renames --no-normalize --by "$1"
    compare "$@" "$raw" "$(cand_of "$raw")"
    query bounds | sort -t "$tab" -k 4,4n >truth
    compare "$@" "$base" "$cand"
    extra='0 0'
    [ "$5" = file-function ] || extra=$(query '.unlisted | sides')
    query bounds >rows
    check "$compared: rows within their bounds" awk -v least_rows=1 -v base_extra="${extra% *}" \
        -v cand_extra="${extra#* }" -f "$here/within_bounds.awk" truth rows
}

flattened() {
    tr -s ' \n' '  ' <"$1"
}

# gives_same_rows FORM FILE...: as those in the file `expected`.
gives_same_rows() {
    form=$1
    shift
    compare --all "$@"
    query '.total, .rows[], .unlisted | tojson' >actual
    check "${base##*/}, $form: the same rows" same_table expected actual
}

for base in "$profiles"/reports/*.base.*; do
    cand=$(cand_of "$base") raw=$(raw_base_of "$base")
    case $base in
    *.inclusive.txt)
        refused 2 inclusive "$base" "$cand"
        refused 2 inclusive "$raw" "$cand"
        continue
        ;;
    *.t100.txt | *.t0.txt)
        for key in function file-function; do
            has_every_row "$key"
            has_every_row "$key" --no-normalize
        done
        ;;
    *)
        is_consistent function
        is_consistent file-function
        ;;
    esac

    compare --all "$base" "$cand"
    expect '[(.total | sides), balanced] | join(" ")' \
        "$(stated_total "$base") $(stated_total "$cand") true"
    query '.total, .rows[], .unlisted | tojson' >expected
    case $base in
    *.tree.txt)
        gives_same_rows "without its tree" "${base%tree.txt}noauto.txt" "${cand%tree.txt}noauto.txt"
        ;;
    esac
    cat "$base" "$cand" >joined
    gives_same_rows concatenated joined
    { echo 'Base output:' && cat "$base" && echo 'Candidate output:' && cat "$cand"; } >framed
    gives_same_rows framed framed
    for form in joined framed; do
        flattened "$form" >flat
        gives_same_rows "$form and flattened" flat
    done
done

for base in "$profiles"/reports/*diff*; do
    raw=$(raw_base_of "$base")
    set -- --by file-function --no-normalize --no-renames
    compare "$@" "$base"
    expect '[(.total.delta | lead), balanced] | join(" ")' "$(stated_total "$base") true"
    figures delta >listed
    case ${base##*/} in
    *-mod.*) set -- "$@" --mod-filename 's/build.[ab]/build/' ;;
    esac
    compare "$@" "$raw" "$(cand_of "$raw")"
    figures delta >expected
    case $base in
    *.out) check "${base##*/}: the rows of the raw pair" same_table expected listed ;;
    *)
        comm -12 expected listed >agreed
        check "${base##*/}: only rows of the raw pair" same_table listed agreed
        compare --all "$base"
        query '.total, .rows[], .unlisted | tojson' >expected
        flattened "$base" >flat
        gives_same_rows flattened flat
        ;;
    esac
done

finish_corpus script-reports
