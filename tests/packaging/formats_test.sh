#!/bin/sh
# Markdown, SVG and JSON, as real parsers read them.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

# Each is a function's name and a benchmark's.
cat >names <<'END'
<img src=x onerror=alert(1)>
<details><summary>
a|b
a\|b
`a` and ``b``
`
**bold** _it_ ~~gone~~
[link](x) ![image](y)
@everyone #1 www.example.com
&amp; &#60; ]]> <!--
"quoted" 'too' \
naïve→名前
END
set --
while IFS= read -r name; do
    set -- "$@" "$name=$((100 + $#))"
    profile "b/$name" "$name=1000"
    profile "c/$name" "$name=2000"
done <names
profile base plain=1
profile cand "$@" "$(printf 'bad\377\033\357\277\276')=7"

# render: the Markdown in out as XML in page, with raw HTML let through as GitHub would.
render() {
    {
        echo '<page>'
        cmark-gfm --unsafe -e table -e autolink -e strikethrough out
        echo '</page>'
    } >page
    check "$last: the page is well-formed" xmllint --noout page
}

count() {
    xmllint --xpath "count($1)" "${2-page}"
}

# holds_names XPATH FILE: each name is the whole text of one such element.
holds_names() {
    at=$(count "$1" "$2")
    while [ "${at:-0}" -gt 0 ]; do
        printf '%s\n' "$(xmllint --xpath "string(($1)[$at])" "$2")"
        at=$((at - 1))
    done >texts
    check_equal "$last: names that are not in $1" '' "$(grep -vxFf texts names)"
}

for operands in 'base cand' 'b c'; do
    # shellcheck disable=SC2086 # two operands
    run 1 $operands --limit-function 1 --top 20 --format markdown --write svg:svg --write json:json \
        --write bencher:bencher --write gha-benchmark:gha --write flame:flame \
        --write codequality:quality
    render
    holds_names //td/code page
    check_equal "$last: markup from names" 0 "$(count '//a | //img | //em | //del | //comment() | //code/*')"
    check_equal "$last: mentions" 0 "$(count '//text()[contains(., "@")][not(parent::code)]')"
    check_equal "$last: ragged rows" 0 "$(count '//tr[td][not(td/code)]')"
    check "$last: the SVG is well-formed" xmllint --noout svg
    check "$last: the flame graph is well-formed" xmllint --noout flame
    check_equal "$last: Code Quality's fields" true "$(jq 'length > 0 and all(.[]; .description and
        .check_name and .severity == "major" and .location.path and .location.lines.begin > 0) and
        (map(.fingerprint) | unique | length) == length' quality)"
    [ "$operands" = 'b c' ] || holds_names '//*[local-name() = "text"]' svg
    check_equal "$last: other SVG elements" 0 \
        "$(count '/*//*[not(contains(" title text rect ", concat(" ", local-name(), " ")))]' svg)"
    jq -r '.. | .rows? // empty | .[].name' json >texts
    check_equal "$last: names that are not in the JSON" '' "$(grep -vxFf texts names)"
    check_equal "$last: the dashboards agree" "$(jq -c '[.[].Ir.value]' bencher)" "$(jq -c '[.[].value]' gha)"
done
holds_names //h4/code page
check_equal 'the names in Bencher' "$(sort names)" "$(jq -r 'keys_unsorted[]' bencher)"

# However large the suite, the comment fits, and accounts for every benchmark.
suite many1 3000 0
suite many2 3000 1
for noise in 0 150 1000; do
    run 0 many1 many2 --noise "$noise" --top 0 --format markdown --write json:json
    check "$last: fits a comment" test "$(wc -c <out)" -lt 65536
    render
    left_out=$(tr -d , <out | awk '/^[0-9]* more benchmarks left out/ { sum += $1 } END { print sum + 0 }')
    check_equal "$last: listed and left out" 3000 "$(($(count '//tr[td[1]/code]') + left_out))"
done
check_equal 'the books of every benchmark balance' 3000 \
    "$(jq '[.scenarios[] | select(([.rows[].delta.Ir] | add) == .total.delta.Ir)] | length' json)"

# The widest names and the most failures.
awk 'BEGIN { for (n = 0; n < 3000; n++) {
    name = n
    for (k = 0; k < 100; k++) name = name "|&\360\237\220\214"
    printf "%s\tbase\tcand\n", name } }' >list
run 1 --pairs list --limit-function 0 --format markdown
check "$last: fits a comment" test "$(wc -c <out)" -lt 65536
render

# On a terminal, a long run shows its progress and wipes it.
script -qec "'$cgdelta' many1 many2 --include 's000*'" /dev/null </dev/null >out
has "$(printf 'cgdelta: 49 benchmarks to go\r\033[K')"
script -qec "'$cgdelta' many1 many2 --include 's000*' --format json" /dev/null </dev/null >out
check_equal 'JSON on a terminal is left whole' 99 "$(jq '.scenarios | length' out)"
script -qec "'$cgdelta'" /dev/null </dev/null >out
check_equal 'status with no input on a terminal' 2 "$?"
has 'usage: cgdelta'

finish formats
