#!/bin/sh
# A snapshot of each raw profile stands in for it.
. tests/corpus/common.sh

# rows BASE CAND OPTION...
rows() {
    "$cgdelta" --format csv --all --show all "$@" || echo "failed on $1"
}

for file in "$profiles"/*.c*grind* "$corpus"/public/*.c*grind; do
    other=$file
    case ${file##*/} in
    *.base.*) other=$(cand_of "$file") ;;
    esac
    rm -f snapshot
    check "${file##*/}: is saved" "$cgdelta" --snapshot snapshot "$file"
    for option in --by=function --no-normalize; do
        rows "$file" "$other" "$option" >expected
        rows snapshot "$other" "$option" >actual
        check "${file##*/}: its snapshot gives its rows, with $option" same_table expected actual
    done
done

finish_corpus snapshots
