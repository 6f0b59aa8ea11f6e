#!/bin/sh
# Limits: where they trip, which apply, and what the report says of them.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# Ir grows by 200, which is 2%; Dr falls by 10, which is 10%.
profile base parse=4000/60 hash=6000/40
profile cand parse=4400/50 hash=5770/40 log=30/0

# "More than" is strict.
for limit in 2% 2.0% +2% 200 2%,199 1%,200 200,1% Ir=2% Dr=0 'Ir = 2%'; do
    run 0 base cand --limit "$limit"
    has 'no limit exceeded'
done
for limit in 1.9999999% 199 0 0% 1%,199 199,1% Ir=1% noise; do
    run 1 base cand --limit "$limit" --format json
    has "{\"event\": \"Ir\", \"scope\": \"total\", \"limit\": \"${limit#Ir=}\""
done
run 0 base base --limit 0 --limit-drop 0 --limit-function 0
run 0 cand base --limit 0
run 0 base cand --limit-drop 0
run 0 base cand --limit-drop Dr=10% --limit-drop Dr=10
run 1 base cand --limit-drop Dr=9.99%
run 0 base cand --sort Dr --limit 0
run 1 base cand --limit 5% --limit 100 --limit-drop Dr=1
check_equal 'each exceeded limit is named' 2 "$(grep -c '^FAILED' out)"

# One part in 4e18 is past what a double can tell.
profile huge f=4000000000000000000
profile huge-even f=4040000000000000000
profile huge-over f=4040000000000000001
run 0 huge huge-even --limit 1%
run 1 huge huge-over --limit 1%

# Each row is judged, shown or not. An added one has grown by more than any percentage.
run 1 base cand --limit-function 9% --format json
has '"scope": "function", "name": "parse"'
has '"scope": "function", "name": "log"'
lacks '"scope": "function", "name": "hash"'
run 1 base cand --limit-function 1000000% --format json
lacks '"scope": "function", "name": "parse"'
run 0 base cand --limit-function 10%,30
run 0 base cand --limit-function 400
run 1 base cand --limit-function 399 --match hash --threshold 99 --top 1
run 1 base cand --limit-function 399 --limit 2% --format json
has '{"event": "Ir", "scope": "total", "limit": "2%", "verdict": "ok"}'
has '{"event": "Ir", "scope": "function", "name": "parse", "limit": "399", "verdict": "exceeded"}'
wide_profile wide-1 25 1
wide_profile wide-2 25 2
run 1 wide-1 wide-2 --limit-function 0 --format markdown
has 'limits were exceeded 15 more times'

# Nothing was measured.
profile nothing parse=0
profile no-reads parse=4000/0 hash=6000/0
run 0 base nothing
for flag in --limit --limit-function; do
    run 1 base nothing "$flag" 50%
    has 'nothing was measured'
    run 0 base nothing "$flag" 50% --allow-missing
done
run 0 base no-reads --limit 1%
run 1 base no-reads --limit Dr=1% --format json
has '"event": "Dr", "scope": "missing"'
run 1 nothing base --limit 1000000%
refused 2 'no such file' base crashed --limit 1% --allow-missing

# An event that either side lacks never passes.
refused 2 Bcm base cand --limit Bcm=1%
refused 2 Dr base wide-1 --limit Dr=1%
refused 2 Dr wide-1 base --limit-function Dr=1%
for limit in '' % x -1 2%% 1e3 2%,3% 1,2 5,000 0,5% 12,5% '2%,' Ir= noise,5 99999999999999999999; do
    refused 2 "bad limit '$limit'" base cand --limit="$limit"
done

# Only proof fails. `late` is unlisted in the base, where it may cost up to the 50 left over.
report base.txt 10000 parse=9000 hash=950
report cand.txt 10300 parse=9000 hash=950 late=300
run 1 base.txt cand.txt --limit-function 249
has '+250..+300'
run 0 base.txt cand.txt --limit-function 250 --format json
has '"verdict": "undecided"'
run 0 base.txt cand.txt --limit-function 350 --format json
lacks 'undecided'
run 1 base.txt cand.txt --limit 299
mkdir old new
cp base.txt old/a
cp cand.txt new/a
run 0 old new --limit-function 250

# A ready-made diff has no base.
run 0 base cand --write cachegrind:ready
run 1 ready --limit 199
run 0 ready --limit 200 --limit-function 400
run 1 ready --limit-function 399
refused 2 'no base' ready --limit 1%
refused 2 'no base' ready --limit noise

# A limit with a GLOB replaces the plain ones of the same flag, for the scenarios that it matches.
for name in tls/read tls/write json; do
    profile "b/$name" f=1000
    profile "c/$name" f=1050
done
run 1 b c --limit 1% --limit 'tls/*:5%'
run 0 b c --limit 1% --limit 'tls/*:5%' --limit json:5%
run 1 b c --limit 5% --limit '*write:Ir=1%' --limit '*write:10%'
run 1 b c --limit-function 1% --limit '*:5%'
run 0 b c --limit 'tsl/*:1%'
has 'tsl/*'
run 1 base cand --limit 5% --limit 'cand:1%'
run 0 base cand --limit 5% --limit 'other:1%'

finish gate
