#!/bin/sh
# Real pairs whose cause is known, pairs in which cost only moved, and the faults of the call graph.
. tests/corpus/common.sh
pairs=$profiles/causes
sh "$here/unpack.sh" "$corpus/causes" "$pairs" || exit

# rank_of NAME: the place of the first cause whose name holds that; or 99.
rank_of() {
    jq --arg name "$1" '[.causes[].name | contains($name)] | (index(true) // 98) + 1' answer.json
}

balances() {
    expect '([.causes[].delta.Ir] | add) + .causes_hidden.delta.Ir + .unlisted.delta.Ir == .total.delta.Ir' true
}

# The third word, if any, is the user's function that the path to library code must reach.
firsts=0
while read -r cand cause caller; do
    compare "$pairs/${cand%%-*}.base.callgrind" "$pairs/$cand.callgrind"
    rank=$(rank_of "$cause")
    check "$cand: $cause is cause $rank" test "$rank" -le 3
    firsts=$((firsts + (rank == 1)))
    balances
    if [ -n "$caller" ]; then expect ".causes[0].path | index(\"$caller\") != null" true; fi
done <<'END'
json-copy get_object_item
json-copy-inlined cJSON_Compare
json-growth ensure
json-strlen parse_string
logs-clone logs::folders
logs-clone-lto logs::folders
logs-format map::Map logs::parse
logs-sort-key quicksort logs::largest
lua-compare sort_comp
lua-format str_format
lua-format-inlined str_format
lua-length tinsert
shop-copy shop::score
shop-copy-inlined shop::score
shop-lookups shop::totals
shop-reserve shop::index
END
echo "causes: the edit is first in $firsts of 16 pairs"
check 'the edit is first in 15 pairs' test "$firsts" -ge 15

# Churn is the sum of the sizes of all causes.
while read -r base cand most; do
    compare --top 0 "$pairs/$base.callgrind" "$pairs/$cand.callgrind"
    churn=$(query '[.causes[].delta.Ir | fabs] | add')
    echo "causes: churn of $churn from $base to $cand"
    check "$cand: churn of $churn is within $most" test "$churn" -le "$most"
    balances
done <<'END'
miniz.base miniz-lto 818704
httparse.base httparse-inline 115599
semver.base semver-v0 2476
cpp.base cpp-O3 5044681
cpp.base cpp-lambda 37094
cpp.base cpp-other-cpu 1537025
cpp-3.10 cpp.base 4588911
END

set -- --memory 128K --limit-function 2000000 "$pairs/cpp-3.10.callgrind" "$pairs/cpp.base.callgrind"
run 3 --format json "$@"
has '"verdict": "undecided"'
lacks '"verdict": "exceeded"'
refused 3 undecided --exact "$@"

for base in "$profiles"/large*.base.callgrind; do
    compare --top 20 "$base" "$(cand_of "$base")"
    expect '(.causes | length > 0) and all(.causes[]; has("slack") | not)' true
    peak=$("$build/tests/measure" 1 "$cgdelta" "$base" "$(cand_of "$base")" | cut -d ' ' -f 2)
    check "${base##*/}: peak RSS of $peak KiB is under 12 MiB" test "${peak:-12288}" -lt 12288
done

compare --inclusive "$corpus/faults/inclusive-static.base" "$corpus/faults/inclusive-static.cand"
expect '.rows[] | select(.name == "run") | .delta.Ir' 80000
expect '.exact and .notes == []' true
compare --callers '^walk$' "$corpus/faults/callers-recursion.base" "$corpus/faults/callers-recursion.cand"
expect '.rows[] | select(.name == "walk") | .delta.Ir' 80280

# The benchmark's own functions have the delta of the start-up frames, and are not folded with them.
mkdir tree
xz -dc "$corpus/faults/iai-tree.tar.xz" | tar -x -C tree
run 0 --base-suffix .old tree --inclusive --top 20 --names full
for name in sv::main sv::parsing::run sv::version::plain; do
    has "$name"
done

# An edit of our own: a helper that was called once for each word is called for each letter.
for side in 0 1; do
    check "planted edit $side: builds" "${CC:-cc}" -O2 -fno-inline -DEDITED=$side "$here/vowels.c" -o vowels
    check "planted edit $side: runs" quietly valgrind --tool=callgrind --callgrind-out-file="side$side" ./vowels
done
compare side0 side1
expect '.causes[0].name' count_vowels
expect '.rows[0].name == .causes[0].name' false

finish_corpus causes
