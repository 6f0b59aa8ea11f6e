#!/bin/sh
# --format flame.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# frames: each frame as "name base cand", from its tooltip.
frames() {
    awk '/^<g><title>/ { name = substr($0, 11); getline; print name, $1, $3 }' out | sort | tr '\n' ';'
}

printf 'main;parse;lex 100\nmain;parse;old 60\nmain;lex 50\nmain;a;a;<b> 30\n' >base
printf 'main;parse;lex 180\nmain;parse;new 20\nmain;lex 30\nmain;a;a;<b> 30\n' >cand
run 0 --format flame base cand
check_equal 'stacks are exact' '&lt;b&gt; 30 30;a 30 30;a 30 30;gone old 60 0;lex 100 180;lex 50 30;main 240 260;new new 0 20;parse 160 200;' "$(frames)"
has 'width="143" height="17" class="l3 x"'
lacks proportion
lacks '<script'

# A callee of two callers, one of which is in a cycle with main.
calls() {
    printf 'events: Ir\nfn=start\ncfn=main\ncalls=1 1\n1 %d\n' $((300 + $1))
    printf 'fn=main\n1 100\ncfn=left\ncalls=1 1\n1 %d\ncfn=right\ncalls=1 1\n1 150\n' $((100 + $1))
    printf 'fn=left\ncfn=shared\ncalls=1 1\n1 %d\n' $((100 + $1))
    printf 'fn=right\ncfn=shared\ncalls=1 1\n1 100\ncfn=main\ncalls=1 1\n1 50\n'
    printf 'fn=shared\n1 %d\ncfn=leaf\ncalls=2 1\n1 100\nfn=leaf\n1 100\n' $((100 + $1))
}
calls 0 >before
calls 200 >after
run 0 --format flame before after --no-causes
check_equal 'calls are shared' 'leaf 50 25;leaf 50 75;left 100 300;main 300 500;right 100 100;shared 100 100;shared 100 300;start 300 500;' "$(frames)"
has 'in proportion'

profile flat f=10 g=30
profile other f=40 g=30
run 0 --format flame flat other --names full
check_equal 'no calls' 'f 10 40;g 30 30;' "$(frames)"

# Many deep stacks stay a small picture, and a full tree says so.
awk 'BEGIN { for (n = 0; n < 100; n++) {
    line = "main;f" n
    for (depth = 0; depth < 70; depth++) line = line ";d" depth
    print line, 100 + n
} }' >deep
run 0 --format flame deep deep
check 'at most 2,400 frames' test "$(grep -c '^<g>' out)" -le 2400
has '>main<'
lacks unknown
run 0 --format flame deep deep --memory 256K
has 'Some paths are unknown'

refused 2 'needs profiles by function' --format flame --by file flat other
refused 2 'needs profiles by function' --format flame --inclusive before after
mkdir one two
cp flat one/same
cp flat two/same
cp before one/calls.out
cp after two/calls.out
cp flat one/flat
cp other two/flat

# A suite's graphs are those of its pairs that changed, the worst first, one under the other.
run 0 --format flame one two
check_equal 'the graphs of a suite' '2 of 3 benchmarks changed;flat;calls;' \
    "$(sed -n 's/.*"bold">\([^:<]*\).*/\1/p' out | tr '\n' ';')"
check_equal 'their places' '368 52+122 174+194 ' \
    "$(sed -n -e 's/^<svg xmlns="[^"]*" height="\([0-9]*\).*/\1/p' \
        -e 's/^<svg y="\([0-9]*\)"><svg xmlns="[^"]*" height="\([0-9]*\).*/\1+\2/p' out | tr '\n' ' ')"
check_equal 'their frames' 10 "$(grep -c '^<g>' out)"
run 0 --format flame cand
has '<title>parse'
lacks Orange

finish flame
