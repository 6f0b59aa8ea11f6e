#!/bin/sh
# --diff, and the places of causes.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# costs FILE WORD...: writes a callgrind file. A word is "@FILE", "FUNCTION:", "+FILE" for inlined
# code, "%OBJECT", "LINE=COST", or "LINE=COST/CALLEE/COUNT" for calls.
costs() {
    file=$1
    shift
    printf '%s\n' "$@" | awk -F '[=/]' '
        BEGIN { print "creator: callgrind-3.19.0\nevents: Ir Dr" }
        /^@/ { print "fl=" substr($0, 2); next }
        /^\+/ { print "fi=" substr($0, 2); next }
        /^%/ { print "ob=" substr($0, 2); next }
        /:$/ { print "fn=" substr($0, 1, length($0) - 1); next }
        NF == 4 { print "cfn=" $3 "\ncalls=" $4 " 0" }
        NF == 2 { total += $2 }
        { print $1, $2, 2 * $2 }
        END { print "totals:", total, 2 * total }' >"$file"
}

# patch_of WORD...: writes the file "changes". A word is a path, or "BASE,COUNT/CAND,COUNT", which may
# end in "#" for a macro.
patch_of() {
    printf '%s\n' "$@" | awk -F '[,/#]' '
        !/^[0-9]/ { print "--- a/" $0 "\n+++ b/" $0; next }
        { print "@@ -" $1 "," $2 " +" $3 "," $4 " @@"; text = /#/ ? "#define N " : "x = " }
        { for (n = 0; n < $2; n++) print "-" text "1"; for (n = 0; n < $4; n++) print "+" text "2" }' >changes
}

# names EXPECTED [ARGUMENT...]: the edits, the rest after "|", and the suspects after "?".
names() {
    wanted=$1
    shift
    [ $# -gt 0 ] || set -- base cand
    run 0 --diff changes --format json "$@"
    check_equal "edits of $last, with $(tr '\n' ' ' <changes | cut -c 1-80)" "$wanted" "$(sed -n '
        s/.*"edits_rest": {"delta": {"Ir": \([-0-9]*\).*/|\1/p
        s/.*"file": "\(.*\)", "first": \([0-9]*\), "last": \([0-9]*\), .*"Ir": \([-0-9]*\).*/\1:\2-\3=\4/p
        s/.*"file": "\(.*\)", "first": \([0-9]*\), "last": [0-9]*}.*/?\1:\2/p' out | tr '\n' ' ' | sed 's/ $//')"
}

# unlined PROFILE SNAPSHOT: as an earlier release stored it.
unlined() {
    sed '/^f[li]=/d; s/^[0-9]* /0 /; s/^creator: .*/creator: cgdelta snapshot 1 of ???\ndesc: Calls: counted/' "$1" |
        awk '{ gsub(/\?ndesc/, "?\ndesc"); print }' >"$2"
}

# ---- Which edit ----

# An inserted line, among hunks that only shift the code, cost what they did, or never ran.
costs base @/old/src/a.c main: 3=10 4=700/f/1 f: 20=100 30=100 40=500
costs cand @/new/src/a.c main: 5=10 6=1700/f/1 f: 22=100 32=100 33=1000 43=500
patch_of README.md 1,1/1,1 src/a.c 0,0/1,2 20,1/22,1 30,0/33,1 90,1/93,1
names 'src/a.c:33-33=1000 |0'
has '"functions": ["f"]'
names 'src/a.c:33-33=1000 |0' --show Ir,Dr base cand
has '"delta": {"Ir": 1000, "Dr": 2000}}'
names 'src/a.c:33-33=1000 |0' --no-causes base cand
has '"file": "src/a.c"'
run 1 --diff changes --limit 1% base cand

# A snapshot gives the same, and one of an earlier release what it can.
run 0 --snapshot stored base
names 'src/a.c:33-33=1000 |0' stored cand
run 0 --no-causes --snapshot stored base
names 'src/a.c:33-33=1000 |0' stored cand
unlined base early
names 'src/a.c:22-33=1000 |0' early cand
has 'snapshot without lines'

# A deletion has the line before it.
patch_of src/a.c 1,2/0,0 33,1/30,0
names 'src/a.c:30-30=-1000 |0' cand base

# One edit in two hosts; and two edits in one function, with their own signs.
costs base @a.c f: 10=50 +a.h 5=100 @a.c g: 40=50 60=900 80=10 +a.h 5=100
costs cand @a.c f: 10=50 +a.h 5=400 @a.c g: 40=50 60=500 80=1010 +a.h 5=200
patch_of a.c 60,1/60,1 80,1/80,1 a.h 5,1/5,1
names 'a.c:80-80=1000 a.c:60-60=-400 a.h:5-5=400 |0'
has '"functions": ["f", "g"]'

# Code that moved within a function is not a large saving and a large cost.
costs base @a.c f: 10=9000 30=10
costs cand @a.c f: 29=10 30=9100
patch_of a.c 10,1/9,0 30,0/30,1
names 'a.c:30-30=100 |0'

# An early return saves elsewhere. Beside another edit that may be behind it, both are named.
costs base @a.c f: 10=100 22=40 30=9000
costs cand @a.c f: 10=100 11=200 24=4 32=1000
patch_of a.c 10,0/11,1 40,0/42,1
names 'a.c:11-11=-7836 |0'
patch_of a.c 10,0/11,1 20,0/22,1
names 'a.c:11-22=-7836 |0'
costs base @a.c f: 10=100 122=40 130=9000
costs cand @a.c f: 10=100 11=200 124=4 132=1000
patch_of a.c 10,0/11,1 120,0/122,1
names '|-7836 ?a.c:11 ?a.c:122'

# ---- Through calls ----

library() {
    echo "%/usr/lib/libc.so.6 @./stdio/printf.c printf: 9=10 10=$1/format/2 format: 50=$1"
}
# shellcheck disable=SC2046 # the library is several words
{
    costs base @/p/a.c main: 3=5 4=105/printf/1 20=105/printf/1 $(library 200)
    costs cand @/p/a.c main: 3=5 4=905/printf/1 20=305/printf/1 $(library 1200)
}
patch_of a.c 4,1/4,1
names 'a.c:4-4=800 |200'
run 0 --diff changes base cand
has 'spends more in printf'
run 0 --format json base cand
has 'stdio/printf.c", "line": 50'
has '"caller": {"name": "main"'

# Against an earlier release's snapshot, a call on a changed line is evidence enough.
unlined base early
names 'a.c:4-4=905 |95' early cand

# The C library's file is not the project's.
patch_of printf.c 50,1/50,1
names '|1000'
has 'touches no source file'

# Other arguments make the user's own function cost more, unless a macro may have.
costs base @a.c main: 3=5 4=100/f/1 f: 40=100
costs cand @a.c main: 3=5 4=900/f/1 f: 40=900
patch_of a.c 4,1/4,1
names 'a.c:4-4=800 |0'
unlined base early
names '|800 ?a.c:4' early cand
patch_of a.c 4,1/4,1 20,1/20,1 a.h 1,1/1,1 20,1/20,1# Makefile 3,0/4,1
names '|800 ?a.h:20 ?a.c:4 ?a.h:1 ?a.c:20 ?Makefile:4'

# A new call answers for a new function.
costs base @a.c main: 3=5
costs cand @a.c main: 3=5 4=1 4=900/f/30 f: 41=900
patch_of a.c 3,0/4,1 39,0/41,1
names 'a.c:4-4=901 |0'
run 0 --diff changes base cand
has 'now calls f 30 times'

# So does one that a library's header makes, if the text shows a new call and nothing else explains it.
costs base @a.c f: 10=50 12=50
costs cand @a.c f: 10=50 12=50 +/usr/include/stdlib.h 300=900/strtol/30 %/lib/libc.so @strtol.c strtol: 41=900
calling() {
    printf -- '--- a/a.c\n+++ b/a.c\n@@ -11 +11 @@\n-n = field(text, "a");\n+%s\n' "$1" >changes
    names "$2"
}
calling 'n = atol(text);' 'a.c:11-11=900 |0'
run 0 --diff changes base cand
has 'now calls strtol'
calling 'n = field(text, "b(");' '|900 ?a.c:11'
costs cand @a.c f: 10=50 12=50 30=900/g/30 g: 41=900
calling 'n = atol(text);' '|900 ?a.c:11'

# It does not for an edited function that was inlined, or that a wrapper now calls as often.
costs base @a.c main: 3=5 40=100
costs cand @a.c main: 3=5 6=1000/f/30 f: 40=1000
patch_of a.c 40,1/40,1
names 'a.c:40-40=900 |0'
costs base @a.c main: 3=5 4=100/f/3 f: 40=100
costs cand @a.c main: 3=5 4=1003/wrap/3 wrap: 20=3 20=1000/f/3 f: 41=1000
patch_of a.c 4,1/4,1 19,0/20,1 40,1/41,1
names 'a.c:41-41=900 a.c:4-4=3 |0'

# With --ignore, the edits add up to what is judged.
costs base @a.c main: 3=5 4=100/setup/1 5=100/f/1 setup: 20=100 f: 40=100
costs cand @a.c main: 3=5 4=900/setup/1 5=150/f/1 setup: 20=900 f: 40=150
patch_of a.c 20,1/20,1 40,1/40,1
names 'a.c:40-40=50 |0' --ignore setup base cand
run 0 --diff changes --show Calls --format json base cand
has '"edits": []'

# ---- Innocent hunks ----

# A line that costs what it did is not blamed for those beside it, nor a slight change for a great.
costs base @a.c f: 10=10 11=5000 30=90000
costs cand @a.c f: 10=10 11=9000 30=90000
patch_of a.c 10,1/10,1
names '|4000 ?a.c:10'
costs cand @a.c f: 10=12 11=5000 30=190000
names 'a.c:10-10=2 |100000 ?a.c:10'

# Beside an edit that is named, one that never ran is no suspect, unless it shares the cause's file.
costs old @a.c f: 10=100 g: 40=100 60=100 @b.c h: 70=100
costs new @a.c f: 10=900 g: 40=100 60=100 @b.c h: 70=500
patch_of a.c 10,1/10,1 41,1/41,1 60,1/60,1
names 'a.c:10-10=800 |400 ?a.c:60' old new
patch_of a.c 10,1/10,1

# Weak evidence counts only without a rival.
costs cand @a.c f: 10=210 11=5000 30=190000
names 'a.c:10-10=100200 |0'
unlined base early
names '|100200 ?a.c:10' early cand
patch_of a.c 2,1/2,1# 10,1/10,1
names 'a.c:10-10=200 |100000 ?a.c:2 ?a.c:10'

# A script or a page defines nothing, whatever its lines look like.
patch_of run.sh 2,1/2,1# notes.md 2,1/2,1# a.c 10,1/10,1
names 'a.c:10-10=100200 |0'
patch_of start.S 2,1/2,1# a.c 10,1/10,1
names 'a.c:10-10=200 |100000 ?start.S:2 ?a.c:10'

# A renamed variable is not blamed for a constant that makes its line run more often.
costs cand @a.c f: 10=9010 11=5000 30=90000
rewritten() {
    patch_of a.c 2,1/2,1#
    printf '@@ -10 +10 @@\n-%s\n+%s\n' "$1" "$2" >>changes
    names "$3"
}
rewritten 'int at = g(at2 + p->n);' 'int slot_1 = g(other + q->n);' '|9000 ?a.c:2 ?a.c:10'
printf -- '--- a/a.c\n+++ b/a.c\n@@ -10 +10 @@\n-x = y;\n+x = z;\n' >changes
names 'a.c:10-10=9000 |0'
printf '@@ -30 +30 @@\n-x = 1;\n+x = 2;\n' >>changes
names '|9000 ?a.c:10 ?a.c:30'
for other in 'long x = g(y, "a", N, 1);' 'int x = h(y, "a", N, 1);' 'int x = g(y, "b", N, 1);' \
    'int x = g(y, "a", M, 1);' 'int x = g(y, "a", N, 2);'; do
    rewritten 'int x = g(y, "a", N, 1);' "$other" 'a.c:10-10=9000 |0'
done

# Nor a line that runs more often along with its neighbours, unless it may be what makes them.
costs base @a.c f: 10=1000 11=5000
costs cand @a.c f: 10=3000 11=15000
rewritten 'n++;' 'n += 1;' '|12000 ?a.c:2 ?a.c:10'
for other in 'n += 3;' 'n += a | b;' 'if (a) n++;' 'n = more'; do
    rewritten 'n = less' "$other" 'a.c:10-10=12000 |0'
done

# ---- Which file ----

# dependent ROOT DEPENDENCY COST OWN_COST: a program whose dependency also has a src/lib.rs.
dependent() {
    echo "@$1/src/main.rs app::main: 2=5 @$2/src/lib.rs dep::f: 10=$3 @$1/src/lib.rs app::g: 10=$4"
}
patch_of src/lib.rs 10,1/10,1
# shellcheck disable=SC2046
for dependency in /home/u/.cargo/registry/src/dep-1.0 /d ROOT/vendor/dep ROOT/crates/dep; do
    costs base $(dependent /w/old "$dependency" 100 100 | sed 's|ROOT|/w/old|')
    costs cand $(dependent /w/new "$dependency" 900 150 | sed 's|ROOT|/w/new|')
    names 'src/lib.rs:10-10=50 |800 ?src/lib.rs:10'
done
costs base @/p/src/main.rs main: 2=5 @/p/vendor/dep/src/lib.rs f: 10=100
costs cand @/p/src/main.rs main: 2=5 @/p/vendor/dep/src/lib.rs f: 10=900
names '|800'

# A container may build anywhere, with the benchmark beside the project; the base may lie elsewhere.
for home in /usr/src /usr/local/src /usr/local/lib /usr/lib /lib /opt /opt/vendor /var/lib/deps; do
    costs cand "%$home/bench/run" "@$home/bench/main.rs" main: 2=5 "@$home/app/src/lib.rs" f: 10=900
    for old in "$home/old" /w/old /srv/vendor/old; do
        costs base "%$old/run" "@$old/main.rs" main: 2=5 "@$old/src/lib.rs" f: 10=100
        names 'src/lib.rs:10-10=800 |0'
    done
    run 0 --format json base cand
    lacks '"caller": {'
done

# Of two programs' mains, either may be meant; and a recursion's cost counts once.
costs base @/p/src/main.rs a::main: 2=5 @/p/b/main.rs b::main: 2=5 @/p/src/lib.rs f: 10=50 "10=50/f'2/1" "f'2:" 10=50
costs cand @/p/src/main.rs a::main: 2=5 @/p/b/main.rs b::main: 2=5 @/p/src/lib.rs f: 10=50 "10=90/f'2/1" "f'2:" 10=90
names 'src/lib.rs:10-10=40 |0'

# Paths may be relative or roundabout, and a benchmark may lie outside the project.
for cand in ./src/lib.rs /p/out/../src/lib.rs lib.rs; do
    costs base @/bench/main.rs main: 2=5 @/q/src/lib.rs f: 10=100
    costs cand @/bench/main.rs main: 2=5 "@$cand" f: 10=900
    names 'src/lib.rs:10-10=800 |0'
done

# ---- Firmware, whose functions have only a file and a first line ----

# firmware FILE COUNT: main calls f, whose loop runs COUNT times.
firmware() {
    printf -- '----------------\nIN: main\n0x00000100:  f000 f87e  bl       #0x200\n\n'
    echo 'Trace 0: 0x7e00 [00800400/00000100/00000110/ff020200] main'
    printf -- '----------------\nIN: f\n0x00000200:  3801       subs     r0, #1\n'
    printf '0x00000202:  d1fd       bne      #0x200\n\n'
    yes 'Trace 0: 0x7f00 [00800400/00000200/00000110/ff020200] f' | head -n "$1"
}
firmware 10 >base.log
firmware 60 >cand.log
printf '00000100 T main\t/old/a.c:3\n00000200 T f\t/old/a.c:20\n00000300 T g\t/old/a.c:60\n' >base.nm
sed 's|/old/|/new/|; s/:60/:61/' base.nm >cand.nm
patch_of a.c 5,1/5,1 25,1/25,1 45,0/46,1 55,1/56,1# 58,4/59,4 70,1/71,1
names '|100 ?a.c:56 ?a.c:25 ?a.c:46 ?a.c:71 ?a.c:5' --symbols base.nm --symbols cand.nm base.log cand.log
patch_of a.c 5,1/5,1 25,1/25,1 45,0/46,1 58,4/59,4 70,1/71,1
names 'a.c:25-46=100 |0' --symbols base.nm --symbols cand.nm base.log cand.log
patch_of a.c 18,3/18,3 b.c 1,1/1,1
names 'a.c:18-20=100 |0' --symbols base.nm --symbols cand.nm base.log cand.log
run 0 --symbols base.nm --snapshot stored base.log
names 'a.c:18-20=100 |0' --symbols cand.nm stored cand.log

# ---- The user's function above a library's cause ----

# called CALLER MIDDLE OTHER: the base and the candidate, without line numbers. The library's sort
# costs more under CALLER, and by OTHER under another function.
called() {
    costs base '@???' "$1:" 0=1 "0=101/$2/1" "$2:" 0=1 0=100/std::sort/1 "0=100/$2/1" \
        other: 0=1 0=100/std::sort/1 third: 0=1 0=100/std::sort/1 std::sort: 0=300
    costs cand '@???' "$1:" 0=1 "0=901/$2/1" "$2:" 0=1 0=900/std::sort/1 "0=900/$2/1" \
        other: 0=1 "0=$((100 + $3))/std::sort/1" third: 0=1 "0=$((100 + $3))/std::sort/1" \
        std::sort: "0=$((1100 + 2 * $3))"
    run 0 --format json base cand
}
called app::run '<core::Map>::next' 0
has '"caller": {"name": "app::run"'
called app::run '<core::Map>::next' 800
lacks '"caller": {'
called __start 'void std::f()' 0
lacks '"caller": {'

# A function that starts with inlined code of the standard library is still the user's. So its cost
# does not climb to an edit that calls it.
starts_inlined() {
    costs base @/p/a.rs main: 2=5 "3=100/$1/1" "@$2" "$1:" 900=100
    costs cand @/p/a.rs main: 2=5 "3=900/$1/1" "@$2" "$1:" 900=900
    patch_of a.rs 3,1/3,1 20,1/20,1#
    names "$3"
}
for own in app::f '<app::Key as core::hash::Hash>::hash' 'f(int, std::string)'; do
    starts_inlined "$own" /rustc/1/library/core/src/ptr.rs '|800 ?a.rs:20 ?a.rs:3'
    lacks ptr.rs
done
for other in '<u8 as core::fmt::Debug>::fmt' 'bool std::less<Key>(Key)'; do
    starts_inlined "$other" /usr/include/c++/12/less.h 'a.rs:3-3=800 |0'
done

# Its place is the first line that it has in a file of the user's, with or without a diff.
for cost in 100 900; do
    costs "with-$cost" @/rustc/1/library/ptr.rs app::f: 900=1 +/rustc/1/library/vec.rs 70=1 +/p/a.rs 0=1 \
        "12=$cost" 14=1 +/rustc/1/library/ptr.rs 901=1 core::swap: 50=1 +/p/a.rs 30=1
done
run 0 --snapshot stored with-900
for cand in with-900 stored; do
    for flag in --all --diff=changes; do
        run 0 --format json "$flag" with-100 "$cand"
        has 'a.rs", "line": 12'
    done
done

# Cachegrind's file for a function may be one that it inlined.
printf 'cmd: x\nevents: Ir\nfl=/p/a.c\nfn=f\n3 1\nfl=/usr/include/v.h\nfn=f\n9 50\nsummary: 51\n' >base
sed 's/ 50/ 90/; s/^3 1/3 11/; s/ 51/ 101/' base >cand
patch_of a.c 3,1/3,1
names 'a.c:3-3=50 |0'
patch_of a.c 3,1/3,1 b.c 1,1/1,1
sed 's/^3 11/3 1/; s/ 101/ 91/' cand >inlined
run 0 --diff changes base inlined
lacks v.h

costs base @/bench/main.rs main: 2=5 @/q/src/lib.rs f: 10=100
costs cand @/bench/main.rs main: 2=5 @/q/src/lib.rs f: 10=900

# A deleted file goes by its old path.
printf -- '--- a/src/lib.rs\n+++ /dev/null\n@@ -10 +0,0 @@\n-f()\n' >changes
costs gone @/bench/main.rs main: 2=5
names 'src/lib.rs:1-1=-100 |0' base gone
patch_of src/lib.rs 10,1/10,1

# ---- What is said instead ----

costs bare '@???' f: 0=100
names '|805' bare cand
has 'the base has no line numbers'
: >changes
names '|800'
lacks 'touches no'
echo 'no diff' >changes
refused 2 'changes:1: this is not a unified diff' --diff changes base cand

# A diff too large for its block.
awk 'BEGIN { print "--- a/src/lib.rs\n+++ b/src/lib.rs"; for (n = 1; n < 2000; n++) print "@@ -" n "0 +" n "0 @@\n-a\n+b" }' >changes
names 'src/lib.rs:10-19990=800 |0' --memory 512K base cand
has 'whole file'

# A block too small for the lines loses the edits, and keeps the verdict.
wide() {
    awk -v step="$1" 'BEGIN { print "events: Ir\nfl=a.c"; for (f = 0; f < 300; f++) print "fn=f" f "\n1 " step }'
}
wide 10 >base
wide 20 >cand
patch_of a.c 1,1/1,1
names 'a.c:1-1=3000 |0'
names '|3000' --memory 64K base cand
has 'raise --memory'
run 1 --diff changes --memory 64K --limit-function 50% base cand

# ---- Snapshots ----

# Nothing in one is obeyed by a terminal or a runner, and no name is lost.
printf 'events: Ir\nfl=\033[2J.c\nfn=##[error]x\n1 10\nfn=a\033[2Jb\n2 5\n' >hostile
run 0 --snapshot - hostile
lacks '##['
lacks "$(printf '\033')"
mv out stored
run 0 --format json --no-renames stored hostile
has '"rows": []'

# Fewer calls are not given as the reason for a rise.
costs base %/p @a.c main: 3=5 4=1000/sort/10 %/usr/lib/libc.so.6 @sort.c sort: 9=1000
costs cand %/p @a.c main: 3=5 4=4500/sort/9 %/usr/lib/libc.so.6 @sort.c sort: 9=4500
patch_of a.c 4,1/4,1
run 0 --diff changes base cand
has 'a.c:4, in main: spends more in sort'

finish edits
