#!/bin/sh
# --sampled: the scale, the rows that pass their noise, and the limits.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

printf 'a 4000\nb 3001\nc 2000\nd 1000\ne 500\nrare 1\n' >base
printf 'a 8000\nb 6002\nc 4000\nd 2000\ne 1000\nrare 5\n' >slower
printf 'a 8000\nb 6002\nc 4000\nd 6000\ne 1000\nodd 3\n' >worse

run 0 --sampled base slower --limit 1% --limit-drop 1%
has 'UNDECIDED: --limit is undecided'
has 'No function changed by more than its noise.'
has 'costs 200% of the base'
has 'An even slowdown cannot be seen'
lacks scaled.*base
run 0 --sampled base slower --format markdown
lacks '|--:'
run 0 --sampled base slower --all
has ' rare'

run 1 --sampled base worse --limit-function 50%
has 'exceeded: Count +2,000 (+200.00%) in d'
has '+2,000  +200.0%  1,000  6,000'
has 'all within their noise'
run 0 --sampled base worse --limit-function 190%
has UNDECIDED
run 0 --sampled worse base --format json
has '"scale": 0.5,'
has '"delta": {"Count": -5000}, "scaled_delta": {"Count": -4000}, "significant": true'
has '"delta": {"Count": -4000}, "scaled_delta": {"Count": 0}, "significant": false'

# Ten earlier totals give the noise of the total.
for total in 10500 10600 10400 10550 10450 10500 10620 10380 10500 10510; do
    echo "slower,$total"
done >totals
run 1 --sampled base slower --limit 50% --history totals
run 0 --sampled base slower --limit 99% --history totals
has UNDECIDED
run 0 --sampled base slower --limit 150% --history totals
has 'OK: no limit'
head -n 9 totals >few
run 0 --sampled base slower --limit 50% --history few
has UNDECIDED

# Only the lead event has a noise.
profile two a=4000/10 b=3001/10 c=2000/10
profile other a=4000/10 b=3001/10 c=2000/9000
run 0 --sampled two other --limit-function Dr=1%
has UNDECIDED
printf 'events: Ir\nfn=a\n1 -5\n' >negative
refused 2 'never below 0' --sampled negative two

finish samples
