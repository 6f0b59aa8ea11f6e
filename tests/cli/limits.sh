#!/bin/sh
# Each limit of docs/reference.md, at its edge and past it, under a cap on memory and on CPU time.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# A sanitizer reserves terabytes, so its builds get the cap on time alone.
program=$cgdelta
for caps in 'ulimit -t 5 && ulimit -v 40000' 'ulimit -t 60'; do
    printf '#!/bin/sh\n%s && exec "%s" "$@"\n' "$caps" "$program" >capped
    chmod +x capped
    if ./capped --version >/dev/null 2>&1; then break; fi
done 2>/dev/null
cgdelta=$scratch/capped

# repeat COUNT FORMAT: the format for each number from 1.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (n = 1; n <= count; n++) printf format, n }'
}

# with_events COUNT
with_events() {
    printf 'events:%s\nfn=f\n1%s\n' "$(repeat "$1" ' e%d')" "$(repeat "$1" ' %d')"
}

profile base f=10
profile cand f=15

with_events 250 >wide
run 0 wide wide --show all
has 'e250  250 -> 250'
with_events 251 >wide
refused 3 'more than 250 events' wide wide
with_events 100000 >wide
refused 3 'line is too long' wide wide

# shellcheck disable=SC2046 # one option a word
{
    run 0 base cand --show d250 $(repeat 250 ' --define=d%d=Ir')
    has 'd250  10 -> 15'
    refused 3 'more than 250 derived' base cand $(repeat 251 ' --define=d%d=Ir')
    refused 3 'too many options' base cand $(repeat 5000 ' --limit=%d')
}
run 0 base cand --show d --define "d=Ir$(repeat 999 +Ir)"
has 'd  10,000 -> 15,000'
refused 3 '1,000 terms' base cand --show d --define "d=Ir$(repeat 1000 +Ir)"

# A name has no limit, unless a rule must see all of it.
{ printf 'events: Ir\nfn=' && repeat 400000 %08d && printf '\n1 7\n'; } >long
run 0 base long --format json
has '"shortened": true, "status": "added"'
run 0 base long
has '00000001'
has '...'
refused 3 'too long for a --mod rule' base long --mod-funcname s/a/b/
{ printf 'events: Ir\nfn=f\n1' && repeat 400 '%100.0s' && echo 7; } >long
refused 3 'line is too long' base long --memory 1M

printf 'events: Ir\nfn=f\n1 9223372036854775807\n' >huge
run 0 huge huge
echo '1 1' >>huge
refused 2 overflows base huge

run 0 base cand --match 'a{1000}'
refused 3 position base cand --match 'a{1001}'
refused 3 position base cand --match '(a{1000}){11}'
refused 3 position base cand --match "$(repeat 31 '(')a$(repeat 31 ')')"
refused 3 position base cand --match "$(repeat 256 '(a)')"

repeat 300000 's%d\tbase\tcand\n' >pairs
refused 3 'suite is too large' --pairs pairs --memory 1M

finish limits
