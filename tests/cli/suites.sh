#!/bin/sh
# Suites: how files become benchmarks, and what happens to those that go wrong.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"
# shellcheck source=tests/support/suite.sh
. "$root/tests/support/suite.sh"

profile b/same f=1000
profile c/same f=1000
profile b/tiny f=100000
profile c/tiny f=100001
profile b/deep/er/up f=1000
profile c/deep/er/up f=1100
profile b/down f=1000
profile c/down f=500
profile b/old f=7
profile c/young f=9
echo '==1== Callgrind, a call-graph generating cache profiler' >c/same.log
: >b/empty
ln -s .. c/deep/loop
mkfifo c/pipe

ends 0 'more:deep/er/up less:down same:same noise:tiny gone:old new:young' b c/
has 'skipped 2 files with no profile'
run 0 b c --all
has '== same'
run 0 b c --color always
has "$(printf '\033[31m')"

# A benchmark that crashed leaves no file, or an empty one.
run 1 b c --limit 50%
run 0 b c --limit 50% --allow-missing
run 0 b c --limit 50% --exclude old
: >c/old
profile b/older f=7
run 1 b c --limit 50% --format json
has '"only_base": ["old", "older"]'
has '{"scenario": "older", "scope": "missing", "verdict": "exceeded"}'
rm b/older
: >b/young
run 0 b c --format history --include young
gives young,9,Ir

# One bad scenario stops no other. 2 outranks 3, which outranks 1.
profile b/cut f=1000
printf 'events: Ir\nfl=a.c\nfn=f\n1 x\n' >c/cut
ends 2 'error:cut more:deep/er/up' b c --limit 1% --include cut --include 'deep/*'
has 'cgdelta: c/cut:4: ' err
run 2 b c --format json
has '"error": "c/cut:4: '
has '"name": "down"'
report b/bounds 10000 f=9950
report c/bounds 10000 f=9960
run 2 b c --exact --limit 1%
run 3 b c --exact --limit 1% --exclude cut
ln -s nowhere c/dangling
run 2 b c --include dangling
has 'c/dangling: no such file' err
rm b/cut c/cut b/bounds c/bounds c/dangling

mkdir none1 none2
refused 2 'no profiles' none1 none2
refused 2 'no profiles' b c --include zzz --format json
refused 2 'no profiles' b c --include '*.log'
refused 2 'not a folder' b c/same
refused 2 'is a folder' b/same c
refused 2 'no such file' b absent
refused 2 'give folders' b/same c/same --include x
refused 2 'bad limit' b c --limit x
refused 2 'one pair' b c --format cachegrind
refused 2 'do not mix' --pairs list --base-suffix .old
refused 2 'one operand' --base-suffix .old b c
refused 2 'one operand' --pairs list b

# Globs. chooses GLOB NAME...
for name in a1 a2 b1 'a*' 'a[' 'a]' a- x/a1; do profile "g/$name" f=1; done
chooses() {
    run 0 g g --format history --include "$1"
    shift
    check_equal "$last" "$* " "$(sed 's/,1,Ir$//' out | tr '\n' ' ')"
}
chooses a1 a1
chooses '*1' a1 b1 x/a1
chooses '?1' a1 b1
chooses '**a*1*' a1 x/a1
chooses '[a-b][1]' a1 b1
chooses '[!a]?' b1
chooses 'a[^0-9]' 'a*' a- 'a[' 'a]'
chooses 'a[]-]' a- 'a]'
chooses 'a\*' 'a*'
chooses 'a[' 'a['

# The files of one run are summed; numbers that tell benchmarks apart are kept.
for name in cg.out.71-01 cg.out.71-02 cg.out.71.2-01 cg.out.72 x.t1.p1.out x.t2.p1.out \
    y.callgrind-01 y.callgrind-02 size-1 size-2 v.1 z.p1.out; do
    profile "runs/$name" f=10
done
: >runs/cg.out.71
run 0 runs runs --format history
gives cg.out,40,Ir size-1,10,Ir size-2,10,Ir v.1,10,Ir x.out,20,Ir y.callgrind,20,Ir z.p1.out,10,Ir

profile tree/a/x.t1.p1.out.old f=100
profile tree/a/x.t2.p1.out.old f=100
profile tree/a/x.t1.p1.out f=300
profile tree/y.out.old f=1
profile tree/z.out f=1
ends 0 'more:a/x.out gone:y.out new:z.out' --base-suffix .old tree
has '{"base": {"Ir": 200}, "cand": {"Ir": 300}'

# Lists of pairs, as people save them.
cp b/down 'b/with space'
lists() {
    # shellcheck disable=SC2059 # the argument is a format
    printf "$1" >list
    run 0 --pairs list --format csv
    gives "$(printf '%s\r\n' scenario,name,status,event,base,cand,delta,base_slack,cand_slack,was,object \
        one,f,changed,Ir,2000,1600,-400,0,0,,)"
}
lists 'one\tb/with space\tc/down\none\tb/same\tc/deep/er/up\n'
lists '\357\273\277Name\tBase\tCand\r\none\tb/down\tc/down\t\r\n\r\none\tb/same\tc/deep/er/up'
lists '# pairs\none   b/down  c/down\n one "b/with space" c/deep/er/up\n'
lists 'scenario;base;cand\r"one";b/down;c/down\r;;\rone;b/same;c/deep/er/up\r'
lists 'one, b/down, c/down\none,b/same,\none,,c/deep/er/up\n'
lists 'Candidate\tNotes\tName\tBase\nc/down\tslow\tone\tb/down\nc/deep/er/up\t\tone\tb/same\n'
lists 'after,base,name\nc/down,b/down,one\nc/deep/er/up,b/same,one\n'
printf 'lost\tb/same\t\nfresh\t\tc/same\n' >list
ends 1 'gone:lost new:fresh' --pairs - --limit 1% <list
printf 'a\tb/same\tc/absent\nb\tb/same\tc/same.log\nc\tb/same\tc/same\n' >list
ends 2 'error:a error:b same:c' --pairs list
for line in 'lonely' 'a\tb\tc\td' '\tb/same\tc/same'; do
    printf 'ok\tb/same\tc/same\n%b\n' "$line" >list
    refused 2 'list:2: this is not a name' --pairs list
done
refused 2 'no such file' --pairs absent
refused 2 'also an input' --pairs list --write json:list
printf 'base\tname\nb/same\tone\tc/same\n' >list
ends 0 same:one --pairs list

# An error too long to quote is still told, and counted.
awk 'BEGIN { printf "long\t%02000d\tc/same\n", 0 }' >list
ends 2 error:long --pairs list
has 'see standard error'
has "$(printf '%02000d: ' 0)" err

# Nothing compared is no pass, but a new benchmark beside old ones is.
run 1 none1 c --limit 1%
run 1 none1 c --limit-function 1%
run 0 none1 c --limit 1% --allow-missing
run 0 none1 c
run 0 b c --limit 50% --include same --include young

# A budget needs no base.
run 0 c --budget 100001
run 1 c --budget 100000
run 0 c --budget 1100 --budget tiny:100001
run 0 none1 c --budget 100001
run 1 b c --budget 'young:8' --limit 1% --include same --include young --allow-missing
run 1 b c --budget 100001
refused 2 'needs a base' c --limit 1%

# Patterns with a GLOB replace the plain ones, for the benchmarks that they name.
for name in one.out two.out 'a:b'; do
    printf 'events: Ir\nfn=main\n1 1\ncfn=f\ncalls=1 1\n1 100\ncfn=g\ncalls=1 1\n1 100\nfn=f\n1 100\nfn=g\n1 100\n' >"none1/$name"
    printf 'events: Ir\nfn=main\n1 1\ncfn=f\ncalls=1 1\n1 100\ncfn=g\ncalls=1 1\n1 200\nfn=f\n1 100\nfn=g\n1 200\n' >"none2/$name"
done
# failing NAMES ARGUMENT...
failing() {
    names=$1
    shift
    capture "$cgdelta" none1 none2 --limit 1% --format json "$@"
    check_equal "failures of $last" "$names" "$(awk -F'"' '/^  "name"/ { name = $4 } /"exceeded"/ { printf "%s ", name }' out)"
}
failing '' --focus '^f$'
failing 'two.out ' --focus '^f$' --focus '@two:^g$'
failing 'a:b two.out ' --focus '@one.out:^f$' --focus '^g$'
failing 'one.out ' --focus '@one:^g$' --focus '^f$' --focus '@o*:^f$'
failing 'one.out two.out ' --ignore '@a\:b:^g$'
failing 'a:b one.out two.out ' --ignore '@three:^g$'
has 'no benchmark matches'
run 0 none1 none2 --ignore '@two:^g$' --exclude two
lacks 'no benchmark matches'
run 0 none1/one.out none2/one.out --limit 1% --focus '@one:^f$'
run 1 none1/two.out none2/two.out --limit 1% --focus '@one:^f$'
refused 2 'at position' none1 none2 --focus '@three:('

# The report's room grows with the suite.
awk 'BEGIN { for (n = 0; n < 60000; n++) printf "b%d\tlist.long\n", n }' >list.long
run 1 --pairs list.long --limit 1% --format markdown
has 'and 59992 more'

finish suites
