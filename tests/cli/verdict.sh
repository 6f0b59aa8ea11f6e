#!/bin/sh
# The one verdict that people read, and the same on the lines of a request.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# program FILE CALLS [COST]: line 12 calls the library's sprintf CALLS times; line 51 costs COST.
program() {
    mkdir -p "${1%/*}"
    cat >"$1" <<END
events: Ir
ob=/project/bench
fl=/project/src/main.c
fn=main
5 100000
cfi=/project/src/print.c
cfn=print_number
calls=100 10
6 $((2000 + $2 * 100))
cfi=/project/src/print.c
cfn=pad
calls=10 50
7 $((10 + ${3-1000}))
fl=/project/src/print.c
fn=print_number
10 2000
cob=/usr/lib/libc.so.6
cfi=./stdio/sprintf.c
cfn=sprintf
calls=$2 1
12 $(($2 * 100))
fn=pad
50 10
51 ${3-1000}
ob=/usr/lib/libc.so.6
fl=./stdio/sprintf.c
fn=sprintf
1 $(($2 * 100))
END
}

# patch_of LINE...: a diff that changes these lines of src/print.c.
patch_of() {
    printf '%s\n' '--- a/src/print.c' '+++ b/src/print.c'
    for line; do printf '@@ -%d +%d @@\n-old\n+new\n' "$line" "$line"; done
}

# shown: the lines of a comment that are not folded away.
shown() {
    sed '/^<details>/,$d' out
}

for name in print round lex parse walk; do
    program "old/$name.out" 100
    program "new/$name.out" 100
    program "all/$name.out" 300
done
program new/print.out 300
program new/round.out 200
patch_of 12 51 >edits

run 1 old new --limit 1% --diff edits
check_equal 'the verdict' 'FAILED: 2 of 5 benchmarks grew by more than 1%

src/print.c:12, in print_number: now calls sprintf 300 times, was 100 (in print)
    print   +17.7%   +20,000 instructions
    round    +8.8%   +10,000 instructions

3 benchmarks did not change.

== print' "$(sed 9q out)"
run 1 old all --limit 1% --format markdown
check 'one cause in five benchmarks is short' test "$(shown | wc -l)" -le 15
check_equal 'and is given once' 1 "$(shown | grep -c 'src/print.c:10.*print_number')"
run 0 old old --limit 1% --format markdown
check_equal 'a clean run' '### OK: 5 benchmarks did not change' "$(shown)"
run 0 old/lex.out old/lex.out --limit 1% --format markdown
check_equal 'a clean pair' '### OK: no change in instructions' "$(shown)"

# The loader's work is no finding until it is large or fails, and is never in the repository.
for cost in 5000 5500 9000; do
    program "loader$cost/lex.out" 100
    printf '%s\n' ob=/lib64/ld-linux-x86-64.so.2 fl=./elf/rtld.c fn=dl_main "7 $cost" \
        >>"loader$cost/lex.out"
done
run 0 loader5000 loader5500 --format markdown
# shellcheck disable=SC2016 # Markdown's quotes
check_equal 'a small change in the loader' '### `lex` changed

- `lex`    +0.4%   +500 instructions   in system code' "$(shown)"
run 0 loader5000 loader5500 --format annotations
gives
run 0 loader5000 loader9000 --format annotations
has '::notice title=cgdelta::elf/rtld.c:7, in dl_main'
run 1 loader5000 loader5500 --limit 1 --format codequality
has 'in dl_main'
lacks '"begin": 7'

# A benchmark's line says what the headline cannot.
run 1 old new --limit 10%
check 'the one that failed is marked' grep -q '+20,000 instructions   FAILED$' out
cp -R new mixed
program mixed/lex.out 50
run 1 old mixed --limit 1%
check_equal 'a saving needs no telling apart' 1 "$(sed '/^==/,$d' out | grep -c FAILED)"
run 1 old new --limit 1% --limit round.out:2%
has 'FAILED: 2 of 5 benchmarks broke a limit'
has '+10,000 instructions   FAILED: instructions grew by more than 2%'
run 1 old new --limit Calls=0 --include print.out
has 'FAILED: in print, Calls grew by more than 0'
has '+200 Calls'
run 1 new old --limit-drop 1% --root /project --format annotations
has '::error file=src/print.c,line=10,'
run 1 old new --limit-function 100% --include print.out
has 'instructions in sprintf grew by more than 100%'
run 1 old/print.out new/print.out --limit-cause 100 --limit noise
has 'FAILED: instructions caused by print_number grew by more than 100: +20,000'
has 'FAILED: instructions grew by more than the noise, 0.2%'

# A diff need not touch every benchmark, but it should touch one, if any changed.
cp -R old some
sed 's/print\.c/other.c/' new/print.out >some/print.out
cp -R old mixed
sed 's/print\.c/other.c/' old/print.out >mixed/print.out
run 0 mixed some --diff edits
lacks 'touches no'
run 0 mixed some --diff edits --include print.out
check_equal 'it is said once' 1 "$(grep -c '^warning: the diff touches no source file' out)"
run 0 mixed mixed --diff edits --include print.out
lacks 'touches no'

# Lines are missed only where there is a change to explain.
sed '/^fl=/d; /^cfi=/d; s/^[0-9][0-9]* /0 /' old/print.out >mixed/print.out
sed '/^fl=/d; /^cfi=/d; s/^[0-9][0-9]* /0 /' new/print.out >some/print.out
run 0 mixed some --diff edits
has 'build with -g'
run 0 mixed mixed --diff edits
lacks warning

# gungraun's files repeat their folder's name.
program tree/iai/v.long/callgrind.v.long.out.old 100
program tree/iai/v.long/callgrind.v.long.out 300
program tree/iai/v.long/callgrind.other.out 300
run 0 --base-suffix .old tree
has '    iai/v.long              '
has '    iai/v.long/callgrind.other  '
run 1 --base-suffix .old tree --limit iai/v.long:1%

# A second edit, and a saving that does not lead.
program two/print.out 300 11000
run 0 old/print.out two/print.out --diff edits --write json:json --write markdown:md
has '+20,000  src/print.c:12, in print_number: now calls sprintf 300 times, was 100'
has '+10,000  src/print.c:51, in pad: costs 1,101 a call, was 101'
has '{"file": "src/print.c", "first": 51, "last": 51, "functions": ["pad"], "delta": {"Ir": 10000}}' json
has '"edits_rest": {"delta": {"Ir": 0}}' json
has '"file": "src/print.c", "line": 50' json
has ', of +30,000 (+26.55%) in all' md
has 'was 101 (+8.8%, +10,000 instructions)' md
program idle/before 100 31000
program idle/after 300 11000
run 0 idle/before idle/after
check_equal 'the rise leads' +20,000 "$(sed -n '/^Why/{n;s/ *\([^ ]*\).*/\1/p;}' out)"
has 'warning: the total is level'

# What no edit explains keeps its own name.
{
    patch_of 12
    printf '%s\n' '--- a/src/limits.h' '+++ b/src/limits.h' '@@ -3 +3 @@' -old +new
} >other
run 0 old two --include print.out --diff other --write json:json
has 'src/print.c:50, in pad: costs 1,101 a call, was 101 (no edit explains it)'
has 'Suspects for what no edit explains: src/limits.h:3'
has '{"file": "src/limits.h", "first": 3, "last": 3}' json

# Annotations: an error only where a limit failed, and never a second command.
run 1 old new --limit 10% --diff edits --format annotations --write codequality:quality
gives '::error file=src/print.c,line=12,endLine=12,title=cgdelta::src/print.c:12, in print_number: now calls sprintf 300 times, was 100 (+17.7%25, +20,000 instructions in print, and in 1 more benchmark)' \
    '::error title=cgdelta::FAILED: 1 of 5 benchmarks grew by more than 10%25'
has '"severity": "major", "location": {"path": "src/print.c", "lines": {"begin": 12, "end": 12}}}' quality
run 0 old/print.out new/print.out --root /project/ --format annotations --write codequality:quality
has '::notice file=src/print.c,line=10,'
has '"severity": "info"' quality
run 0 old/print.out new/print.out --root /wor --format annotations
has '::notice title=cgdelta::src/print.c:10'
for side in old new; do sed "s|/project|$PWD/old|" "$side/print.out" >"$side.here"; done
for root in old ./old/ "../${PWD##*/}/old"; do
    run 0 old.here new.here --root "$root" --format annotations
    has '::notice file=src/print.c,line=10,'
done
run 1 old new --limit 1%,5
has 'more than 1% and 5'
run 0 old old --format annotations --write codequality:quality
check_equal 'nothing to say' '[]' "$(cat out quality | tr -d '\n')"
for side in old new; do
    sed -e 's|src/print.c|a,line=1::b%0A.c|' -e 's|print_number|::stop-commands::x ##[error]y%0A"|' \
        "$side/print.out" >"odd.$side"
done
run 0 odd.old odd.new --root /project --format annotations --write codequality:quality
has '::notice file=a%2Cline=1%3A%3Ab%250A.c,line=10,'
lacks '##['
check_equal 'one command' 1 "$(grep -c '' out)"
has 'y%0A\"' quality
for side in 1 2; do
    awk -v side="$side" 'BEGIN { for (n = 10; n < 40; n++) {
        printf "events: Ir\nfl=/elsewhere/f.c\nfn=f%d\n1 %d\n", n, side >"many" side "." n
        close("many" side "." n)
        if (side == 2) printf "b%d\tmany1.%d\tmany2.%d\n", n, n, n >"list"
    } }'
done
run 1 --pairs list --limit 1% --format annotations --write markdown:md
check_equal "GitHub's limit for a step" 10 "$(grep -c '^::error title=' out)"
has '- and 17 more' md

# Bounds stay bounds, and a doubt has its remedy.
mkdir cut1 cut2
report cut1/run 10000 work=7000 setup=2000
report cut2/run 12500 work=9500 setup=2000
run 3 cut1 cut2 --ignore '^setup' --limit 30% --write markdown:md
has 'UNDECIDED: in run, the limit of 30% on instructions cannot be judged, as a report leaves out'
has '+1,500..+3,500'
has '| 7,000..8,000 | 9,500..10,500 | +1,500..+3,500 |' md

# Notes and warnings stand beside the verdict, once.
run 0 old new --note 'accepted by @someone' --ignore nothing --write markdown:md --write json:json
check_equal 'beside the verdict' 'accepted by @someone

warning: no function matches the pattern nothing' "$(sed -n 3,5p out)"
# shellcheck disable=SC2016 # the backticks are Markdown
has '`accepted by @someone`' md
check_equal 'in JSON' 1 "$(grep -c 'accepted by' json)"
run 0 old new --ignore '@lex.out:nothing' --ignore '@walk.out:nothing'
has 'warning: in lex and 1 more, no function'

# One profile alone, and budgets.
run 1 new/print.out --budget 120000 --write json:json --write csv:csv --write markdown:md
gives 'FAILED: instructions went over the budget of 120000' 'instructions  133,010' '' \
    'instructions      %               function' \
    '     100,000  75.2%       |#####  main' '      30,000  22.6%       |##     sprintf' \
    '       2,000   1.5%       |#      print_number' '       1,010   0.8%       |#      pad'
has '"total": {"base": null, "cand": {"Ir": 133010}' json
has 'print.out,main,added,Ir,,100000,' csv
has '133,010 instructions' md
run 1 old new --budget 130000
has '+20,000 instructions, now 133,010'
program new/fresh.out 900
run 1 old new --budget 140000 --write json:json
has 'went over the budget of 140000'
has 'fresh  193,010 instructions   FAILED'
has '"scope": "budget", "limit": "140000", "verdict": "exceeded"' json
run 0 old --budget 140000
has 'OK: no budget was exceeded'
run 0 old --format markdown
has '### 5 benchmarks'
has ' | | 113,010 | | instructions |'
mkdir none
run 1 none new --limit 1% --format codequality
has '"FAILED: nothing was compared'
has '"path": "."'

# Shortening a name makes no command of it.
profile joined.old 'ns::#<int>#[error]x()=1'
profile joined.new 'ns::#<int>#[error]x()=2'
run 0 joined.old joined.new
lacks '##['

# Events in words, and an empty name.
sed 's/sprintf$/malloc/' old/print.out >alloc.old
sed 's/sprintf$/malloc/' new/print.out >alloc.new
run 1 alloc.old alloc.new --limit Allocs=0 --format markdown
has '### FAILED: allocations grew by more than 0'
has '+200 (+200.00%) allocations'
profile nameless.old =1
profile nameless.new =2
run 0 nameless.old nameless.new --write markdown:md --write csv:csv --write svg:svg --write json:json
lacks '``' md

finish verdict
