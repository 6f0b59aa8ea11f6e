# shellcheck shell=sh disable=SC2034 # the suites use these variables
# Sourced by each corpus suite, which is run from the project's root as: SUITE.sh BUILD CORPUS
set -u
. tests/lib.sh
LC_ALL=C
export LC_ALL

build=${1:?give the build folder} corpus=${2:?give the corpus folder}
here=$PWD/tests/corpus
cgdelta=$build/cgdelta
profiles=$build/corpus
tab=$(printf '\t')
skipped=0

# The annotators cut the working folder from paths, and look for sources in it.
cd "$scratch" || exit 2

# compare ARGUMENT...: checks that there is an answer, and leaves it in answer.json.
compare() {
    compared=$(echo "$*" | sed "s|$profiles/||g; s|$corpus/||g")
    "$cgdelta" --format json "$@" >answer.json || : >answer.json
    check "$compared: gives an answer" test -s answer.json
}

query() {
    jq -r -L "$here" "include \"answer\"; $1" answer.json
}

# expect FILTER VALUE: about the last comparison. A filter that fails or finds nothing never passes.
expect() {
    found=$(query "[$1] | if length == 0 then error(\"no value\") else .[] end") && [ -s answer.json ] ||
        found='(no answer)'
    check_equal "$compared: $1" "$2" "$found"
}

# Two empty tables would agree whatever went wrong, so they fail.
same_table() {
    [ -s "$1" ] && cmp -s "$1" "$2" && return
    diff "$1" "$2" | grep '^[<>]' | head -n 6 | cut -c 1-240
    return 1
}

# Adds up the lines of NAME<TAB>FIGURE... that share a name, and drops those that come to zero.
sum_by_name() {
    awk -f "$here/sum_by_name.awk" | sort
}

# figures FIELD: the last comparison's base, cand or delta, for each name.
figures() {
    query "figures(.$1)" | sum_by_name
}

# annotated KEY: the same kind of table from a flat report without percentages.
annotated() {
    awk -v key="$1" -f "$here/annotated.awk" | sum_by_name
}

# cand_of BASE
cand_of() {
    echo "${1%.base.*}.cand.${1##*.base.}"
}

# has_new_valgrind CHECKS: otherwise counts that many checks as skipped.
has_new_valgrind() {
    [ -n "${VALGRIND_NEW:-}" ] && return
    skipped=$((skipped + $1))
    return 1
}

finish_corpus() {
    [ "$skipped" -eq 0 ] || echo "$1: $skipped skipped, as VALGRIND_NEW is not set"
    finish "$1"
}
