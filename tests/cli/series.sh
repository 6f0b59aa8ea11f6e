#!/bin/sh
# --series: each operand against the one before.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# steps LINE...: the list under the headline, without its alignment.
steps() {
    check_equal "steps of $last" "$(printf '%s\n' "$@")" \
        "$(awk 'NR > 2 && NF == 0 { exit } NR > 2 { $1 = $1; print }' out)"
}

profile v1 parse=6000 hash=4000
profile v2 parse=6001 hash=4000
profile v3 parse=6001 hash=6000
profile v4 parse=5001 hash=6000
"$cgdelta" --snapshot v5 v4

run 0 --series v1 v2 v3 v4 v5
has '2 of 4 steps changed'
steps 'v2 +0.0% +1 instructions' 'v3 +20.0% +2,000 instructions bench.c:1, in hash' \
    'v4 -8.3% -1,000 instructions bench.c:1, in parse' 'v5 no change in instructions'
check_equal 'details' '== v2 -> v3,== v3 -> v4,' "$(grep '^==' out | tr '\n' ,)"
run 1 v1 v2 v3 v4 --series --limit 15%
has '+2,000 instructions   FAILED: instructions grew by more than 15%'
run 0 --series v1 v2 v3 --limit 1% --limit v3:50%
run 1 --series v1 v2 v3 v4 --limit 15% --format markdown --write svg:svg --write json:json
has '### FAILED: 1 of 3 steps grew by more than 15%'
has "$(printf '\342\226\201\342\226\201\342\226\210\342\226\204')"
# shellcheck disable=SC2016 # the backticks are Markdown
has '-1,000 instructions   `bench.c:1`, in `parse`'
# shellcheck disable=SC2016
has '#### `v2` -> `v3`'
has 'points="242,129 462,129 682,41 902,85 "' svg
has '>v4: bench.c:1, in parse<' svg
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
has 'ERROR: 2 of 3 steps could not be read'
has '+2,000 instructions'
has '"error": "bad: ' json
has ': ??' md
run 0 --series - v2 v3 <v1
run 0 --series v1 v2 - <v3
has '== v2 -> -'
mkfifo pipe
refused 2 'must not be a pipe' --series v1 pipe v3
refused 2 'must not be a pipe' --series v1 - v3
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
steps '2 (small) +10.0% +100 instructions bench.c:1, in g' \
    '3 (big) +1.0% +1,000 instructions bench.c:1, in f' \
    '4 (small) +900.0% +900 instructions bench.c:1, in g' '5 (small) gone'
has '-90.9%   -1,000 instructions'
run 1 --series 4 5 5 --limit 1% --format markdown --write json:json
has '### FAILED: in 1 of 2 steps, the candidate is missing'
check_equal 'one heading' 1 "$(grep -c '^### ' out)"
has '"only_base": ["small"]' json
has '"to": "5", "scenarios": [{' json
run 0 --series 1 2 --include big
has '1 step did not change beyond noise'
run 0 --series 1 other --limit 1% --allow-missing --format markdown
has '### nothing was compared'
run 1 --series other 1 --limit 1% --include big
has 'FAILED: nothing was compared'
run 2 --series none none 1 2 --write json:json
has 'ERROR: 1 of 3 steps could not be read'
has '"error": "no profiles' json
echo 'events: Ir' >2/small
echo 'x' >>2/small
run 2 --series 1 2 --all
has 'small  ERROR: 2/small:'

# Totals of different events are not summed, and bounds leave a step undecided.
printf 'events: Bytes\nfn=f\n1 7\n' | tee 3/words >4/words
run 0 --series 3 4 --format svg
has '>101,250<'
has '>101,000<'
report low 10000 f=9950
run 0 --series low low --limit-function 10 --format markdown
has '### UNDECIDED: '
run 2 --series bad bad --format svg
has 'points=""'
profile zero f=0
run 0 --series zero v1 --format svg
has '>v1: bench.c:1, in parse<'
refused 2 'no such file' --series v1 v2 --write json:absent/x
cat v3 >pipe &
run 0 --series v1 v2 pipe
has '== v2 -> pipe'
wait

finish series
