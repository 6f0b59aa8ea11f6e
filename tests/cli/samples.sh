#!/bin/sh
# --sampled: the scale, the rows that pass their noise, and the limits.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

printf 'a 4000\nb 3001\nc 2000\nd 1000\ne 500\nrare 1\n' >base
printf 'a 8000\nb 6002\nc 4000\nd 2000\ne 1000\nrare 5\n' >slower
printf 'a 8000\nb 6002\nc 4000\nd 6000\ne 1000\nodd 3\n' >worse

run 3 --sampled base slower --limit 1% --limit-drop 1%
has UNDECIDED
has 'No function changed by more than its noise.'
has 'costs 200% of the base'
has 'An even slowdown cannot be seen'
lacks scaled.*base
run 0 --sampled base slower --format markdown
lacks '|--:'
run 0 --sampled base slower --all
has ' rare'

run 1 --sampled base worse --limit-function 50%
has '+2,000 (+200.00%)'
has 'all within their noise'
run 0 --sampled base worse --limit-function 190%
has UNDECIDED
run 0 --sampled worse base --format json
has '"scale": 0.5,'
has '"delta": {"Count": -5000}, "scaled_delta": {"Count": -4000}, "significant": true'
has '"delta": {"Count": -4000}, "scaled_delta": {"Count": 0}, "significant": false'

# A few rows give no scale, and a scale from few samples widens every margin.
printf 'a 1001\nb 999\nc 1000\n' >three
printf 'a 301\nb 299\nc 1000\n' >two-fell
printf 'a 1000\nb 1001\nc 5000\n' >one-rose
run 0 --sampled three two-fell --limit-function 10%
run 0 --sampled two-fell three --limit-function 10%
run 1 --sampled three one-rose --limit-function 10%
for side in 0 1; do
    awk -v side="$side" 'BEGIN {
        print "hot", 2000 + side
        for (n = 0; n < 20; n++) print "tiny" n, side ? 8 + n % 2 : 10 + n % 3
    }' >"rough-$side"
done
run 0 --sampled rough-0 rough-1 --limit-function 10%
run 1 --sampled slower --budget 21006
run 3 --sampled base worse --limit 1% --budget 30000

# Ten earlier totals give the noise of the total.
for total in 10500 10600 10400 10550 10450 10500 10620 10380 10500 10510; do
    echo "slower,$total"
done >totals
run 1 --sampled base slower --limit 50% --history totals
run 3 --sampled base slower --limit 99% --history totals
has UNDECIDED
run 0 --sampled base slower --limit 150% --history totals
has 'OK: no limit'
run 1 --sampled base slower --limit noise --history totals
head -n 9 totals >few
run 3 --sampled base slower --limit 50% --history few
has UNDECIDED

# Only the lead event has a noise.
profile two a=4000/10 b=3001/10 c=2000/10
profile other a=4000/10 b=3001/10 c=2000/9000
run 3 --sampled two other --limit-function Dr=1%
has UNDECIDED
printf 'main;a 900\nmain;b 501\n' >stacks
run 3 --sampled stacks stacks --limit-cause 1
printf 'main;c 700\nmain;d 701\n' >elsewhere
run 1 --sampled --no-renames stacks elsewhere --limit-function 0
printf 'events: Ir\nfn=a\n1 -5\n' >negative
refused 2 'never below 0' --sampled negative two

finish samples
