#!/bin/sh
# Significance: --noise, and the thresholds that a history file gives.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"
# shellcheck source=tests/support/suite.sh
. "$root/tests/support/suite.sh"

profile b/bench f=1000000/1000

# judges WORD TOTAL ARGUMENT...: how a move from 1,000,000 to TOTAL is ranked.
judges() {
    word=$1
    profile c/bench "f=$2/1000"
    shift 2
    ends 0 "$word:bench" b c "$@"
}

# threshold_is COUNT ARGUMENT...: a growth of COUNT is significant, and one less is not.
threshold_is() {
    least=$1
    shift
    judges more $((1000000 + least)) "$@"
    judges noise $((999999 + least)) "$@"
}

threshold_is 2000
judges less 998000
judges noise 998001
threshold_is 15000 --noise 1.5
judges more 1000001 --noise 0
judges same 1000000 --noise 0

# Of the nine changes, Q1, at place 2, is 1% and Q3, at place 6, is 4%, so the threshold is
# 4 + 3 * 3 = 13%.
totals='10000000000 10100000000 9999000000 10398960000 10606939200 10182661632 10284488248
9770263836 9867966474 10459044462'
history_as() {
    # shellcheck disable=SC2059,SC2086 # a format, used once for each total
    printf "$1" $totals
}
history_as 'bench,%s\n' >plain
threshold_is 130000 --history plain
has '"noise": 13,'
threshold_is 200000 --history plain --noise 20
sed 1d plain >nine
threshold_is 2000 --history nine
history_as 'other,%s\n' >others
ends 0 noise:bench b c --history others
check 'a history of no use is pointed out' grep -q '^cgdelta: others: no line is for' err
history_as 'a,1\nbench,%s,Ir\nbench,5,Dr\nz,9\n' >mixed
threshold_is 130000 --history mixed
history_as 'bench,1000%.0s\n' >steady
threshold_is 2000 --history steady
history_as 'bench,0\nbench,%s\n' >zeros
threshold_is 130000 --history zeros
: >empty
threshold_is 2000 --history empty

history_as 'bench,%s,instructions\n' >named-like-a-heading
run 0 b c --history named-like-a-heading
has 'no line is for' err

# Steps that stayed are no noise, be they few or all, and whichever way they go.
printf 'bench,%s\n' 1000 1000 950 930 930 880 881 700 700 700 701 >optimised
threshold_is 6000 --history optimised --noise 0.6
printf 'bench,%s\n' 1000 970 950 900 880 850 800 790 750 700 >falling
threshold_is 2000 --history falling
printf 'bench,%s\n' 1000 1000 900 900 950 950 800 800 850 850 1100 >wandering
threshold_is 2000 --history wandering
{ echo bench,90000000000 && cat plain; } >stepped
threshold_is 130000 --history stepped

# Nor are regressions that were reverted, or runs that measured nothing.
for history in '100 100 110 100 100 100 110 100 100 100' '100 100 0 100 100 100 0 100 100 0 100 100 100' \
    '100 110 100 110 100 110 100 100 100 100' '100 110 100 130 100 107 100 150 100 121' '100 100 101 101 100 100 101 101 100 100 101' \
    '10000 10001 12000 10002 10000 13000 13001 10001 10003 3 10001 10002 10000'; do
    # shellcheck disable=SC2086 # a line for each total
    printf 'bench,%s\n' $history >reverted
    threshold_is 2000 --history reverted
done

# But two values that take turns are: each flip is 10% up or 9.09% down.
for history in '100 110 100 110 100 110 100 110 100 110' '100 110 110 100 110 100 100 110 100 110 110'; do
    # shellcheck disable=SC2086 # a line for each total
    printf 'bench,%s\n' $history >flipping
    threshold_is 127273 --history flipping
done

# Only the latest 64 totals count.
{ for _ in 1 2 3 4 5 6 7 8; do cat plain; done; for _ in 1 2 3 4 5 6 7; do cat steady; done; } >calmed
threshold_is 2000 --history calmed

# Each benchmark of a suite finds its own lines.
for name in calm1 calm2 wild1 wild2; do
    profile "b/$name" f=1000
    profile "c/$name" f=1100
done
{ history_as 'wild1,%s\ncalm1,7\n' && history_as 'calm2,7\nwild2,%s\n'; } >several
ends 0 'more:calm1 more:calm2 noise:wild1 noise:wild2' b c --history several --exclude bench
rm ./?/calm? ./?/wild?

# --limit noise, with each event's own history. A pair is named after its candidate's file.
profile c/bench f=1129999/1010
run 1 b c --limit noise
run 0 b c --limit noise --history plain
run 0 b/bench c/bench --limit noise --history - <plain
run 1 b c --limit Dr=noise --history plain
history_as 'bench,%s,Dr\n' >reads
run 0 b c --limit Dr=noise --history reads
profile c/bench f=1130000/1000
run 1 b c --limit noise --history plain

# The same history, as editors and spreadsheets save it.
{ printf '\357\273\277scenario,count,event\r\n' && history_as 'bench,%s,Ir\r\n'; } >saved-windows
history_as 'bench,%s\r' >saved-mac
history_as '\033[1;31mbench\033[m,%s\n' >saved-by-grep
history_as '"bench";"%s";"Ir";;\n;;;;\n' >saved-semicolons
history_as 'bench\t%s.00\n' >saved-tabs
history_as '# run\n  bench , +%s \n\n' >saved-by-hand
{ printf 'sep=,\nNightly totals\nBenchmark,Instructions\n' && cat plain; } >saved-title
history_as 'Scenario,Count\nbench,%s\n' >saved-joined
printf '%s' "$(cat plain)" >saved-unended
sed 's/,\(.*\)\(...\)\(...\)\(...\)$/,"\1,\2,\3,\4"/' plain >saved-groups
{ printf '\377\376' && sed 's/./&@/g' plain | awk '{ printf "%s\n@", $0 }' | tr @ '\000'; } >saved-utf16
{ echo event,count,scenario && history_as 'Ir,%s,bench\nDr,5,bench\n'; } >saved-reordered
{ echo Date,Name,Scenario,Subject,Count && history_as '2026-01-02,Ann,bench,Fix; tidy,%s\n'; } >saved-wider
{ echo Scenario,Ir && cat plain; } >saved-event-heading
{ echo scenario,name,count && history_as 'bench,Ann,%s\n'; } >saved-two-names
{ echo scenario,count,commit && history_as 'bench,%s,1f3a\n'; } >saved-commits
{ echo scenario,count && history_as 'bench,%s,Ir\nbench,5,Dr\n'; } >saved-appended
for file in saved-*; do threshold_is 130000 --history "$file"; done

# What --format history writes is read back, whatever the name.
for name in '=a,"b"' '#c' "'d" 'e;f'; do
    : >own
    for total in $totals; do
        profile "$name" "f=$total"
        "$cgdelta" b/bench "$name" --format history >>own
    done
    profile "$name" f=1129999
    run 0 b/bench "$name" --limit noise --history own
    run 1 b/bench "$name" --limit noise
done

for line in bench,1.5 bench,1,234 'bench,"1,23"' bench,1E+07 bench,n/a bench ,5 bench,5,Ir,x \
    bench,9223372036854775808 'bench,"9,223,372,036,854,775,807,000"'; do
    printf 'bench,1\n%s\n' "$line" >bad
    refused 2 'bad:2: this is not scenario,count' b c --history bad
done
{ echo event,size,scenario && history_as 'Ir,%s,bench\n'; } >bad
refused 2 'bad:1: this is not scenario,count' b c --history bad
for count in n/a NaN ''; do
    { echo "bench,$count,Ir" && cat plain; } >bad
    refused 2 'bad:1: this is not scenario,count' b c --history bad
done
echo 'only words' >bad
refused 2 'bad:1: ' b c --history bad
refused 2 'b/bench:' b c --history b/bench
printf '\037\213\010\000\000\000\000\000' >bad
refused 2 'bad: ' b c --history bad
awk 'BEGIN { for (n = 0; n < 9000; n++) printf "x" }' >bad
refused 3 'over 8K' b c --history bad
refused 2 'no such file' b c --history absent

finish noise
