#!/bin/sh
# Files from other producers, against the totals and answers in public/SOURCES.tsv.
. tests/corpus/common.sh

public=$corpus/public

# stated PATTERN: the figure that follows it in the current file's traps.
stated() {
    echo "$traps" | sed -n "s/.*$1 \([0-9][0-9]*\).*/\1/p"
}

sed 1d "$public/SOURCES.tsv" | cut -f 1,7-9,11,12 >sources
while IFS=$tab read -r file kind events total pieces traps; do
    set -- --all --show all --by file-function --no-normalize --no-renames "$public/$file"
    if [ "$kind" = 'diff report' ]; then
        compare "$@"
        expect '[(.total.delta | lead), .total.base] | @sh' "$total null"
    else
        compare "$@" "$public/$file"
        expect '.total | sides' "$total $total"
        expect '[.rows[].delta[] | select(. != 0)] | length' 0
        expect '[.rows[], .unlisted | .base | lead] | add' "$total"
    fi
    expect '.events | join(" ")' "$events"
    expect balanced true
    case $kind in
    *report | cachegrind*) expect '.rows | length' "$pieces" ;;
    esac
    listed=$(stated 'listed rows add to')
    [ -z "$listed" ] || expect '[.rows[].base | lead] | add' "$listed"
done <sources
check_equal "every file is in SOURCES.tsv" "$(cut -f 1 sources | sort)" \
    "$(cd "$public" && printf '%s\n' * | grep -v -e README -e SOURCES)"

pair() {
    base=$public/$1 cand=$public/$2
    shift 2
    compare --by file-function --no-normalize --no-renames "$@" "$base" "$cand"
    expect balanced true
}
changes='[(.total.delta | lead), (.rows | length)] | @sh'

pair cargo-profiler-5954.callgrind cargo-profiler-5958.callgrind
expect "$changes" '0 0'
pair cargo-profiler-21563.cachegrind cargo-profiler-21574.cachegrind
expect "$changes" '2171960 339'
pair ftls-macos-a.callgrind ftls-macos-b.callgrind
expect "$changes" '-4091926248 606'
pair mango-a.cachegrind mango-b.cachegrind
expect "$changes" '2208714690 573'
pair compare-simple-small-report.txt compare-simple-large-report.txt
expect .total.delta.Ir 16898276
expect '[.rows[] | select(.cand.Ir == 0) | .status] | unique[]' uncertain
pair valgrind-ann1.cachegrind valgrind-ann1b.cachegrind --show all
expect '.rows[] | [.name, .delta.Ir, .delta.Dr] | join(" ")' 'a.c:main 5000000 -2000000'

# same_rows_as REPORT: the last comparison has the rows of that ready-made diff.
same_rows_as() {
    figures delta >raw
    compare --by file-function --no-normalize --no-renames --show all "$public/$1"
    figures delta >reported
    check "$1 has the rows of its raw pair" same_table raw reported
}

same_rows_as valgrind-ann-diff1-report-flat.txt
for report in valgrind-ann-diff2-report.txt valgrind-ann-diff3-report.txt; do
    pair valgrind-ann-diff2a.cachegrind valgrind-ann-diff2b.cachegrind --show all \
        --mod-filename 's/.*aux\//aux\//i' --mod-funcname 's/(f[a-z]*)[0-9]/\1N/g'
    expect '[.total.delta[]] | @sh' '2100 1900'
    same_rows_as "$report"
done
pair valgrind-ann-diff4a.cachegrind valgrind-ann-diff4b.cachegrind \
    --mod-filename 's/ann-diff4[ab]/ann-diff4N/'
expect .total.delta.Ir 700
same_rows_as valgrind-ann-diff4-report.txt

# Against its own raw profile, each row that a report lists is unchanged.
listed_unchanged='[.rows[] | select(.cand.Ir > 0 and .delta.Ir == 0)] | length'
pair simdnbt.callgrind simdnbt-report.txt --all
expect "$listed_unchanged" 155
for report in valgrind-ann1-report-flat.txt valgrind-ann1-report-nested.txt; do
    pair valgrind-ann1.cachegrind "$report" --all
    expect "$listed_unchanged" 9
done

finish_corpus public
