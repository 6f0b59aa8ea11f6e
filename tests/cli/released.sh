#!/bin/sh
# What the manuals of earlier releases show still works, and what those releases stored still opens.
# embedding.sh has their example of the library, and tests/ports/plain_host.c their port.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

old=$root/vectors/demo/old.callgrind new=$root/vectors/demo/new.callgrind
mkdir -p originals/sub cand/sub
cp "$old" originals/words.out
cp "$new" cand/words.out
for folder in originals cand; do cp "$root/vectors/stored-snapshot/cand.callgrind" "$folder/sub/other.out"; done

# Each release wrote its folder of tests/stored from the originals. Those files must never change.
run 0 originals cand --format csv --all --show all --no-causes
cp out rows
for stored in "$root"/tests/stored/*; do
    run 0 "$stored/baseline" cand --format csv --all --show all --no-causes
    check "$stored: every row" cmp rows out
    for _ in 1 2 3 4 5 6 7 8 9 10; do cat "$stored/history.csv"; done >totals
    run 1 originals cand --history totals --limit noise
    check_equal "$stored: warnings about the history" '' "$(cat err)"
done
run 0 "$root/tests/stored/0.2.0/baseline/words.out" "$new" --format json
has '{"name": "hash_word", "delta": {"Ir": 1740000}, "calls": {"base": 20000, "cand": 20000}'

for options in '--by function' '--by file-function' '--by file' '--by object' '--show Ir' '--sort Calls' \
    '--top 0' '--threshold 1' --all '--match ^hash' '--callers ^tolower' --inclusive --sampled --no-causes \
    '--focus ^count' '--ignore ^tolower' '--names full' '--names short' '--define Cost=2*Ir' --no-normalize \
    --no-renames '--mod-funcname s/a/b/' '--mod-filename s/a/b/' '--limit 20%' '--limit-drop 1%' \
    '--limit-function 2000000' '--limit-cause 5%,2000000' --allow-missing --require-base '--noise 1' \
    '--memory 1M' --exact '--color never' '--write json:written' --series \
    --format=text --format=json --format=markdown --format=csv --format=svg --format=flame \
    --format=cachegrind --format=bencher --format=gha-benchmark --format=history; do
    # shellcheck disable=SC2086 # a flag and its value
    run 0 $options "$old" "$new"
done
run 1 "$old" "$new" --limit 1%
run 0 originals cand --include 'w*' --exclude words.out --include 'sub*' --limit 1%
run 2 "$old" absent
run 3 --memory 8K --exact "$root"/vectors/small-memory/old.out "$root"/vectors/small-memory/new.out

run 1 originals cand --format json --ignore tolower --limit 1% --limit-function 1%
for field in schema scenarios name significant events by exact total base cand delta gated noise rows status \
    short hidden count unlisted causes calls through path causes_hidden memory cap used full limits event \
    scope limit verdict notes only_base only_cand; do
    has "\"$field\": "
done

finish released
