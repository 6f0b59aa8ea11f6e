#!/bin/sh
# Causes, their limit, --focus and --ignore, and the calls in a snapshot.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# `lookup` cost 50,000 with its callees, and is the cause of 75,000 more.
cp "$root/vectors/why-text/base" "$root/vectors/why-text/cand" .
profile flat malloc=100 work=900
profile flat2 malloc=300 work=900

run 0 base cand --no-causes
lacks Why
run 0 base cand --no-causes --format json
lacks '"causes'
run 0 base cand --by file-function --format json
lacks '"causes'
run 0 flat base --format json
lacks '"causes'
run 0 base base --format json
has '"causes": []'

for limit in 75000 150% 1%,75000; do
    run 0 base cand --limit-cause "$limit"
done
for limit in 74999 149.9% Ir=10%,100; do
    run 1 base cand --limit-cause "$limit" --format json
    has '"scope": "cause", "name": "lookup"'
    lacks '"scope": "cause", "name": "free"'
done
refused 2 'the base has no call data, which --limit-cause needs' flat cand --limit-cause 1
refused 2 '--limit-cause needs causes' base cand --limit-cause 1 --no-causes
refused 2 '--limit-cause needs causes' base cand --limit-cause 1 --by file
refused 2 'lots' base cand --limit-cause lots

run 0 base cand --focus '^print$' --limit 0
has '24,000 -> 22,000  -2,000 (-8.33%)'
run 1 base cand --focus '^print$' --limit-drop 8%
run 1 base cand --focus 'compare|lookup' --limit 124%
has '60,000 -> 135,000'
run 0 base cand --ignore '^lookup$' --limit 0 --format json
has '"gated": {"base": {"Ir": 35010}, "cand": {"Ir": 33010}, "delta": {"Ir": -2000}}'
run 0 flat flat2 --ignore malloc --limit 0
has '900 -> 900'
run 1 base cand --ignore nothing --limit 1%
has 'no function matches'
refused 2 'no function matches --focus' base cand --focus nothing
refused 2 'the candidate has no call data, which --focus needs' base flat --focus work
refused 2 '(' base cand --focus '('
refused 2 '(' base cand --ignore '('

# `helper` runs both under `setup` and outside it, so its calls to `alloc` could be on either side.
shared() {
    printf 'events: Ir\nfn=main\n1 100\ncfn=setup\ncalls=1 1\n1 500\ncfn=helper\ncalls=1 1\n1 %d
fn=setup\ncfn=helper\ncalls=1 1\n1 500\nfn=helper\n1 600\ncfn=alloc\ncalls=2 1\n1 %d
fn=alloc\n1 %d\n' $((500 + $1)) $((400 + $1)) $((400 + $1))
}
shared 0 >shared-base
shared 50 >shared-cand
run 3 shared-base shared-cand --ignore 'setup|alloc' --limit 10 --format json
has '"verdict": "undecided"'
check 'gated has slack' grep -q '"gated": .*"slack"' out
refused 3 'undecided' shared-base shared-cand --ignore 'setup|alloc' --limit 10 --exact

mkdir old new
cp base old/find
cp cand new/find
run 0 old new
has lookup

run 0 --snapshot stored base
has 'calls=500 0' stored
for view in --top=0 --inclusive --callers=malloc --focus=print; do
    run 0 base cand "$view"
    mv out original
    run 0 stored cand "$view"
    check "a snapshot gives the same with $view" cmp original out
done
run 0 --snapshot bare base --no-causes
lacks 'calls=' bare
refused 2 'the base has no call data' bare cand --inclusive

awk 'BEGIN {
    print "events: Ir"
    for (n = 0; n < 3600; n++) printf "fn=f%d\n1 9\ncfn=f%d\ncalls=1 1\n1 9\n", n / 60, n % 60
}' >crowded
run 0 --snapshot small crowded --memory 32K
has 'calls' err
lacks 'calls=' small

# `walk` calls itself, so its calls to itself hold one another.
recursion() {
    printf "events: Ir\nfn=main\ncfn=walk\ncalls=1 1\n1 %d\nfn=walk\n1 %d\ncfn=walk'2\ncalls=1 1\n1 %d
fn=walk'2\n1 %d\ncfn=walk'2\ncalls=2 1\n1 %d\n" $((4 * $1)) "$1" $((3 * $1)) $((3 * $1)) $((3 * $1))
}
recursion 100 >walk-base
recursion 200 >walk-cand
run 0 walk-base walk-cand --callers '^walk$' --show Ir --format csv
has 'walk,changed,Ir,300,600,300'

finish causes-cli
