#!/bin/sh
# The formats other than text and JSON, and how --write treats files.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

profile base parse=4000/60 hash=6000/40 idle=5
profile cand parse=4400/50 hash=5800/40 idle=5 log=100/0
profile b/up f=1000
profile c/up f=1100
profile b/down f=1000
profile c/down f=800
profile b/flat f=1000
profile c/flat f=1000
profile c/new f=3
cr=$(printf '\r')
heading=scenario,name,status,event,base,cand,delta,base_slack,cand_slack,was,object$cr

run 0 base cand --format csv
gives "$heading" "cand,parse,changed,Ir,4000,4400,400,0,0,,$cr" \
    "cand,hash,changed,Ir,6000,5800,-200,0,0,,$cr" "cand,log,added,Ir,0,100,100,0,0,,$cr"
run 0 base cand --format csv --top 1 --show Ir,Dr
gives "$heading" "cand,parse,changed,Ir,4000,4400,400,0,0,,$cr" "cand,parse,changed,Dr,60,50,-10,0,0,,$cr"
run 0 b c --format csv
gives "$heading" "down,f,changed,Ir,1000,800,-200,0,0,,$cr" "up,f,changed,Ir,1000,1100,100,0,0,,$cr"
# shellcheck disable=SC2016 # the backticks belong to the name
profile odd 'map<a, "b">=1' '=SUM(A1)=2' '@x=3' 'a|`b`&=4' "$(printf 'esc\033[2J')=5"
run 0 base odd --format csv
has ',"map<a, ""b"">",'
has ",'=SUM(A1),"
has ",'@x,"
has 'esc\x1b[2J'

run 0 base - --format history --show all <cand
gives stdin,10305,Ir stdin,90,Dr
run 0 b c --format history
gives down,800,Ir flat,1000,Ir new,3,Ir up,1100,Ir
run 0 b c --format bencher --include up --include new
gives '{' '  "new": {"Ir": {"value": 3}},' '  "up": {"Ir": {"value": 1100}}' '}'
run 0 base cand --format gha-benchmark --show all
gives '[' '  {"name": "cand", "unit": "Ir", "value": 10305},' \
    '  {"name": "cand Dr", "unit": "Dr", "value": 90}' ']'

# A diff file sums to the change in the total, and reads back.
run 0 base cand --format cachegrind --top 1
gives 'desc: Files compared:   base; cand' 'cmd: base; cand' 'events: Ir' 'fl=???' fn=parse '0 400' \
    'fl=???' 'fn=(hidden or unlisted)' '0 -100' 'summary: 300'
run 0 base cand --format cachegrind --by file
has fl=bench.c
has '0 300'
run 0 base cand --write cachegrind:ready
run 0 ready --format csv
has 'ready,hash,changed,Ir,,,-200,'
refused 2 'no totals' ready --format bencher

# shellcheck disable=SC2016 # the backticks are Markdown
{
    run 1 base cand --format markdown --limit 1% --top 2
    check_equal 'the verdict comes first' '### FAILED: instructions grew by more than 1%' "$(sed 1q out)"
    has '| +400 | +10.0% | 4,000 | 4,400 | `parse` |'
    has '| +100 |  |  |  | 1 more row |'
    run 0 base cand --format markdown --limit 5% --show all
    has '### OK: +300 (+3.00%) instructions'
    has '- `Dr`            100 -> 90  -10 (-10.00%)'
    has '| instructions | % | base | candidate | `Dr` | function |'
    run 0 base base --format markdown
    has '### no change in instructions'
    has 'No function changed'
    run 0 ready --format markdown
    has '| -200 | `hash` |'
    run 0 base odd --format markdown --names full --top 20
    has '| ``` a\|`b`& ``` |'
    profile before net::tls::handshake_client=500
    profile after net::ssl::handshake_client=500
    run 0 before after --format markdown --all --names full --write svg:renamed.svg
    has '(was `net::tls::handshake_client`)'
    has '<title>was net::tls::handshake_client</title>' renamed.svg

    run 0 b c --format markdown
    has '### 2 of 4 benchmarks changed'
    check_equal 'growth first' 'up down new flat ' "$(awk -F'`' '/^\| `/ { printf "%s ", $2 }' out)"
    has '| `new` | | 3 | | instructions | new |'
    has '1 benchmark did not change.'
    run 0 b c --format markdown --limit 10%
    has '### OK: 2 of 4 benchmarks changed, within the limits'
    printf 'events: Ir\nfn=f\n1 x\n' >c/bad
    echo words >c/up.log
    run 2 b c --format markdown --limit 9%
    has '### FAILED: 1 of 5 benchmarks grew by more than 9%, and 1 could not be read'
    has '| `up` | 1,000 | 1,100 | +100 (+10.00%) | instructions | FAILED: instructions grew by more than 9% |'
    has '- `bad`   ERROR: `c/bad:'
    has '#### `up`'
    has 'such as `c/up.log`'
    rm c/bad c/up.log
}
wide_profile wide-1 900 1
wide_profile wide-2 900 2
run 0 wide-1 wide-2 --format markdown --top 0
has 'Rows were left out'
check 'a long table fits a comment' test "$(wc -c <out)" -lt 65536
suite many1 400 0
suite many2 400 2
run 0 many1 many2 --format markdown
has 'more were left out to keep this comment short'
check 'a large suite fits a comment' test "$(wc -c <out)" -lt 65536
run 0 wide-1 wide-2 --format cachegrind --memory 12K
has "summary: $((900 * 901 / 2))"

# bars: each bar's signed length, in hundredths of the longest.
bars() {
    check_equal "bars of $last" "$* " "$(sed -n 's/.*<rect x="\([0-9]*\)".*<rect x="\([0-9]*\)".* width="\([0-9]*\)".*/\1 \2 \3/p' out |
        awk '{ size[NR] = $2 < $1 ? -$3 : $3; if ($3 > most) most = $3 }
            END { for (n = 1; n <= NR; n++) printf "%d ", size[n] * 100 / most }')"
}
run 1 base cand --format svg --limit 1%
bars 100 -50 25
has '>FAILED: instructions grew by more than 1%<'
run 0 ready --format svg --top 1 --note 'a <note>'
has '>a &lt;note&gt;<'
has '2 more rows'
run 0 base odd --format svg --names full
has '>map&lt;a, &quot;b&quot;&gt;<'
run 0 base base --format svg
has 'No function changed'
report bounds 10000 parse=9950
run 0 bounds bounds --format svg --write markdown:bounds.md
has '>note: a report leaves out'
has 'note: a report leaves out' bounds.md
run 0 b c --format svg
bars 50 -100 0 0
run 1 b c --format svg --limit 9% --top 1
has '>up: FAILED: instructions grew by more than 9%<'
has '>3 more benchmarks<'

# One pass gives what separate runs give.
formats='text json markdown csv svg flame annotations codequality bencher gha-benchmark history'
for operands in 'base cand' 'b c'; do
    set --
    for format in $formats; do set -- "$@" --write "$format:all.$format"; done
    # shellcheck disable=SC2086 # two operands
    run 0 $operands "$@"
    for format in $formats; do
        # shellcheck disable=SC2086
        "$cgdelta" $operands --format "$format" | sed '/"memory"/d' >alone
        check_equal "--write $format for $operands" "$(cat alone)" "$(sed '/"memory"/d' "all.$format")"
    done
done

# A file is replaced only by a whole report, and never when it is an input.
echo old >kept
mkdir none
refused 2 absent base absent --write json:kept
refused 2 'no profiles' none none --write json:kept
refused 2 'no such file' base cand --write json:kept --write csv:absent/x
refused 2 'no such file' b c --write json:kept --write csv:absent/x
refused 2 'two outputs' base cand --write json:kept --write csv:kept
refused 2 'two outputs' b c --write json:-
refused 2 'failed' base cand --write "json:$(printf %05000d 0)"
refused 2 'is a folder' base cand --write json:none
(ulimit -f 8 && exec "$cgdelta" wide-1 wide-2 --top 0 --format history --write json:kept >out 2>err)
check_equal 'status when the file cannot be finished' 2 "$?"
if [ -c /dev/full ]; then
    "$cgdelta" base cand --write json:kept >/dev/full 2>err
    check_equal 'status when standard output is full' 2 "$?"
fi
check_equal 'the old file stays, and no draft' 'old kept' "$(cat kept) $(echo kept*)"
ln cand hard
ln -s cand soft
for path in base ./cand hard soft; do refused 2 'also an input' base cand --write "json:$path"; done
refused 2 'also an input' base - --write json:hard <cand
refused 2 'also an input' b c --write json:c/up
refused 2 'also an input' b c --history all.history --write history:all.history
awk 'BEGIN { for (n = 1; n <= 30; n++) { file = "kept.part-" n "~"; print "other" >file; close(file) } }'
chmod 640 kept
ln -s target link
run 0 base cand --write history:kept --write history:link --write json:/dev/null
check_equal 'the drafts of other runs, and a link, are respected' 'other cand,10305,Ir cand,10305,Ir ' \
    "$(cat kept.part-1~ kept target | tr '\n' ' ')"
check_equal 'a replaced file keeps its mode' kept "$(find kept -perm 640)"

# No output is lost to another.
ln -s . here
ln -s unmade ahead
for other in ./fresh none/../fresh here/fresh "$scratch//fresh"; do
    refused 2 'two outputs' base cand --write json:fresh --write "csv:$other"
    refused 2 'two outputs' base --snapshot fresh --write "history:$other"
done
check 'a refused file is not made' test ! -e fresh
refused 2 'two outputs' base cand --write json:link --write csv:target
check_equal 'nor is one emptied' cand,10305,Ir "$(cat target)"
refused 2 'two outputs' base cand --write json:unmade --write csv:ahead
mkdir saved
run 2 b --snapshot saved --write history:./saved/up
run 0 base cand --write json:fresh --write csv:none/fresh
if [ -e /dev/fd/1 ]; then
    refused 2 'two outputs' base cand --write json:out
    echo earlier >log
    # shellcheck disable=SC2129 # each run opens the log anew
    "$cgdelta" base cand --write history:/dev/stderr 2>>log >out
    "$cgdelta" base cand --write history:/dev/fd/2 2>>log >out
    "$cgdelta" base cand --write history:/dev/fd/3 3>>log >out
    "$cgdelta" base --snapshot fresh --write history:/dev/fd/1 >>log
    "$cgdelta" b c --include up --format history --write history:/dev/stderr >>log 2>&1
    check_equal 'a log is added to' 'earlier cand cand cand base up up ' "$(cut -d, -f1 log | tr '\n' ' ')"
fi
"$cgdelta" base cand --write history:kept >&- 2>err
check_equal 'with standard output closed' '2 cand,10305,Ir' "$? $(cat kept)"
ln -s nowhere c/broken
"$cgdelta" b c --include up --include broken --write history:kept 2>&- >out
check_equal 'with standard error closed' '2 up,1100,Ir' "$? $(cat kept)"

finish outputs
