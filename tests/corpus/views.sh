#!/bin/sh
# Lines, flame graphs and samples on real profiles.
. tests/corpus/common.sh

for name in lua.base lua-length miniz.base miniz-0.8.0; do
    xz -dc "$corpus/causes/$name.callgrind.xz" >"$name"
done
balances='([.rows[].delta.Ir] | add) + .hidden.delta.Ir + .unlisted.delta.Ir == .total.delta.Ir'

compare lua.base lua-length --no-causes
query '.rows[].name' | sort -u >changed
compare --by line lua.base lua-length
expect '[.rows[] | select(.function == "tinsert")][0] | "\(.line.base) \(.line.cand) \(.delta.Ir)"' 'null 77 216000'
expect "$balances" true
expect .hidden.delta.Ir 0
check_equal 'unchanged functions with rows' '' "$(query '.rows[].function' | sort -u | comm -23 - changed)"
compare --by line miniz-0.8.0 miniz.base
expect '[.rows[0:2][] | .delta.Ir] | join(" ")' '-2522007 -2007429'
expect "$balances" true

# Passing over the other functions' lines changes nothing.
for base in "$profiles"/large*.base.*; do
    compare --by line "$base" "$(cand_of "$base")"
    query '.rows[] | select(.function == "_int_malloc" or .function == "memcmp" or (.function | startswith("__mem"))) | [.function, .file, .line, .delta] | tostring' >all
    compare --by line --match '^(_int_malloc|memcmp|__mem.*)$' "$base" "$(cand_of "$base")"
    query '.rows[] | [.function, .file, .line, .delta] | tostring' >matched
    check "${base##*/}: --match gives the same lines" same_table all matched
done

run 0 --format flame "$profiles/large.base.callgrind" "$profiles/large.cand.callgrind"
check 'the large flame graph is under 1 MB' test "$(wc -c <out)" -lt 1000000
has 'PassManager::run'
run 0 --format flame lua.base lua-length
check 'tinsert has the strongest colour' sh -c "grep -A 1 '<title>tinsert$' out | grep -q 'class=\"m3\"'"

for name in base rerun1 rerun2 cand; do
    xz -dc "$corpus/rigs/json.$name.perf.xz" >"$name"
done
for first in base rerun1 rerun2; do
    for second in base rerun1 rerun2; do
        compare "$first" "$second"
        expect '[.rows[] | select(.significant)] | length' 0
    done
    compare "$first" cand
    expect '.rows[0] | "\(.name) \(.significant)"' 'parse_string true'
    run 1 "$first" cand --limit-function 50%
done

finish_corpus views
