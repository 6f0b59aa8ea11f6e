#!/bin/sh
# --series: each operand against the one before.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

profile v1 parse=6000 hash=4000
profile v2 parse=6001 hash=4000
profile v3 parse=6001 hash=6000
profile v4 parse=5001 hash=6000
"$cgdelta" --snapshot v5 v4

run 0 --series v1 v2 v3 v4 v5
ranks noise:v2 more:v3 less:v4 same:v5
has 'more   v3  Ir  10,001 -> 12,001  +2,000 (+20.00%)  threshold 0.2%  ++++++++++  +2,000 hash'
has ' -----       -1,000 parse'
has '4 steps: 2 changed significantly'
check_equal 'details' '=== v2 -> v3,=== v3 -> v4,' "$(grep '^==' out | tr '\n' ,)"
run 1 v1 v2 v3 v4 --series --limit 15%
ranks noise:v2 FAILED:v3 less:v4
run 0 --series v1 v2 v3 --limit 1% --limit v3:50%
run 1 --series v1 v2 v3 v4 --limit 15% --format markdown --write svg:svg --write json:json
has '### Failed. 3 steps'
has "$(printf '\342\226\201\342\226\201\342\226\210\342\226\204')"
# shellcheck disable=SC2016 # the backticks are Markdown
has '| 0.2% | ++++++++++ | `+2,000 hash` |'
has '<summary><code>v2 -&gt; v3</code>'
has 'points="242,129 462,129 682,41 902,85 "' svg
has '>v3: +2,000 hash<' svg
has '{"schema": 1, "steps": [{' json

# A step's members are those of its pair.
members() { grep '^  ' | grep -v '^  "\(schema\|from\|to\|significant\|memory\)"'; }
check_equal 'JSON' "$(for pair in 'v1 v2' 'v2 v3' 'v3 v4'; do
    "$cgdelta" "${pair% *}" "${pair#* }" --limit 15% --format json
done | members)" "$(members <json)"
check_equal 'from and to' 'v1 v2 v2 v3 v3 v4 ' "$(awk -F'"' '/^  "(from|to)"/ { printf "%s ", $4 }' json)"

# One bad operand spoils two steps, and no more.
echo words >bad
run 2 --series v1 bad v2 v3 --write markdown:md --write svg:svg --write json:json
ranks ERROR:bad ERROR:v2 more:v3
has '"error": "bad: ' json
has ': ??' md
run 0 --series - v2 v3 <v1
run 0 --series v1 v2 - <v3
ranks noise:v2 more:-
mkfifo pipe
refused 2 'must not be a pipe' --series v1 pipe v3
refused 2 'must not be a pipe' --series v1 - v3
refused 2 'must not be a pipe' --series - v2 -
refused 2 'or use --series' v1 v2 v3
refused 2 'two operands or more' --series v1
refused 2 'absent: no such file' --series v1 v2 absent
refused 2 'all files or all folders' --series v1 v2 .
refused 2 'no such format' --series v1 v2 --format csv
refused 2 'do not mix' --series v1 v2 --snapshot x
refused 2 'give folders' --series v1 v2 --include x
refused 2 'also an input' --series v1 v2 v3 --write json:v2
refused 2 'bad limit' --series v1 v2 v3 --limit x

# Folders: a step is a suite.
for folder in 1 2 3 4 5; do
    profile "$folder/big" f=100000
    profile "$folder/small" g=1000
done
profile 2/big f=100150
profile 2/small g=1100
profile 3/big f=101150
profile 3/small g=100
rm 5/small
mkdir none other
profile other/else f=1
run 0 --series 1 2 3 4 5
ranks more:2 moved:3 less:4 same:5
has '101,000 -> 101,250'
has '+100 g in small'
has '== small'
has 'only in the base'
run 1 --series 4 5 5 --limit 1% --format markdown --write json:json
has '### Failed. 2 steps'
check_equal 'one heading' 1 "$(grep -c '^###' out)"
has '"only_base": ["small"]' json
has '"to": "5", "scenarios": [{' json
run 0 --series 1 2 --include big
ranks noise:2
run 0 --series 1 other --limit 1% --allow-missing --format markdown
has '### Nothing was compared'
run 2 --series none none 1 2 --write json:json
ranks ERROR:none new:1 more:2
has '"error": "no profiles' json
echo 'events: Ir' >2/small
echo 'x' >>2/small
run 2 --series 1 2 --all
ranks ERROR:2

# Totals of different events are not summed, and bounds leave a step undecided.
printf 'events: Bytes\nfn=f\n1 7\n' | tee 3/words >4/words
run 0 --series 3 4 --format svg --write text:text
has '101,250 -> 101,000' text
report low 10000 f=9950
run 0 --series low low --limit-function 10 --format markdown
has '### Undecided. 1 step'
run 2 --series bad bad --format svg
has 'points=""'
profile zero f=0
run 0 --series zero v1 --format svg
has '>v1: +6,000 parse<'
refused 2 'no such file' --series v1 v2 --write json:absent/x
cat v3 >pipe &
run 0 --series v1 v2 pipe
ranks noise:v2 more:pipe
wait

finish series
