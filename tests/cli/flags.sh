#!/bin/sh
# How arguments are read, and how each kind of bad usage is refused.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
cgdelta=$1
cd "$scratch" || exit
printf 'events: Ir Dr\nfn=f\n1 100 1\nfn=g\n1 50 9\n' >a
printf 'events: Ir Dr\nfn=f\n1 130 1\nfn=g\n1 55 1\n' >b
cp b ./--b

# rows ARGUMENT...: the names in the report, in order.
rows() {
    "$cgdelta" --format=json "$@" | sed -n 's/^    {"name": "\([^"]*\)".*/\1/p' | tr '\n' ' '
}

# refused_like STATUS WORDS ARGUMENT...
refused_like() {
    refusal=$1 pattern=$2
    shift 2
    capture "$cgdelta" "$@" </dev/null
    expect_error "$*" "$pattern" "$refusal"
}

check_equal "two files" "f g " "$(rows a b)"
check_equal "a piped base" "f g " "$(rows - b <a)"
check_equal "a piped candidate" "f g " "$(rows a - <b)"
check_equal "one stream" "f g " "$(cat a b | rows)"
check_equal "one profile alone" "f g " "$(rows a)"
check_equal "-- ends the options" "f g " "$(rows -- a --b)"
check_equal "flags after operands" "f " "$(rows a b --top 1)"
check_equal "the last flag wins" "f g " "$(rows a b --top=1 --top=0)"
check_equal "--top past any count" "f g " "$(rows a b --top=99999999999)"
check_equal "--sort" "g f " "$(rows --sort Dr a b)"
check_equal "--show" "g " "$(rows --show Dr a b)"
check_equal "--threshold" "f " "$(rows --threshold 14.3% a b)"
check_equal "--threshold, just met" "f g " "$(rows --threshold 14.28 a b)"
check_equal "--all" "f g " "$(rows --all --exact --no-normalize --no-renames a a)"
check_equal "--match" "g " "$(rows --match '^g' a b)"
check_equal "--by" "??? " "$(rows --by=object a b)"
for size in 12K=12288 12k=12288 1M=1048576 1MiB=1048576 8192=8192; do
    check_equal "--memory ${size%=*}" "${size#*=}" \
        "$("$cgdelta" --format json --memory "${size%=*}" a b | sed -n 's/.*"cap": \([0-9]*\).*/\1/p')"
done

# A diff may be a pipe, and serves a whole suite. Symbols serve all sides, or one each.
printf 'events: Ir\nfl=m.c\nfn=f\n1 5\n20 100\ntotals: 105\n' >before
printf 'events: Ir\nfl=m.c\nfn=f\n1 5\n20 300\ntotals: 305\n' >after
printf -- '--- a/m.c\n+++ b/m.c\n@@ -20 +20 @@\n-quick();\n+slow();\n' >change
printf 'one before after\ntwo before after\n' >list
run 0 --pairs list --diff - --format json <change
check_equal 'benchmarks with the edit' 2 "$(grep -c '"first": 20' out)"
run 0 before after --diff change --by line
has 'no edits are shown' err
printf 'Trace 0: 0x7f00 [00000000/00001004/00000000/ff000201] \n' >log
for name in one two three; do echo "00001000 00000010 T $name" >"$name.nm"; done
check_equal '--symbols once' 'one ' "$(rows --all --symbols one.nm log log)"
check_equal '--symbols twice' 'one two ' "$(rows --no-causes --no-renames --symbols one.nm --symbols two.nm log log)"
check_equal '--symbols in a series' 'one two three two ' \
    "$(rows --no-causes --no-renames --symbols one.nm --symbols two.nm --symbols three.nm --series log log log)"
run 0 a b --note 'as agreed' --note 'twice' --format json
has 'as agreed'
has twice

# An undecided limit names a memory that is accepted, and is enough.
awk 'BEGIN { print "events: Ir"; for (n = 1; n <= 2000; n++) print "fn=function_" n "\n1 " 1000 + n }' >wide
run 3 wide wide --limit-function 1 --memory 12K
run 0 wide wide --limit-function 1 --memory "$(sed 's/.*--memory \([0-9]*[KM]\) .*/\1/' err)"

escapes() { "$@" a b | tr -cd '\033' | wc -c | tr -d ' '; }
check_equal "no colour in a pipe" 0 "$(escapes "$cgdelta")"
check "--color always outranks NO_COLOR" test "$(escapes env NO_COLOR=1 "$cgdelta" --color always)" -gt 0
check_equal "--help" "usage:" "$("$cgdelta" --help | sed -n '1s/ .*//p')"
"$cgdelta" --version >out
check "--version gives the port and the cap" grep -q '^cgdelta [0-9.]* (port [a-z-]*, memory cap [0-9]* bytes)$' out

refused_like 2 "unknown option '--fromat'" --fromat json a b
refused_like 2 "unknown option '--topp'" --topp 1 a b
refused_like 2 "unknown option '-x'" -x a b
refused_like 2 "takes no value" --all=yes a b
refused_like 2 "needs a value" a b --top
refused_like 2 "empty value" --show= a b
refused_like 2 "no format in 'xml'" --format xml a b
refused_like 2 "no path" --write json a b
refused_like 2 "bad --by" --by column a b
refused_like 2 "bad --color" --color sometimes a b
refused_like 2 "not a count" --top -1 a b
refused_like 2 "not a count" --top 2x a b
refused_like 2 "not a percentage" --threshold x a b
refused_like 2 "not a percentage" --threshold 99999999999 a b
refused_like 2 "bad --memory" --memory 1K a b
refused_like 2 "bad --memory" --memory 12Q a b
refused_like 2 "above this build's cap" --memory 99999999999999999G a b
refused_like 2 "bad --memory" --memory x a b
refused_like 2 "not a percentage" --noise 1x a b
refused_like 2 "gone: no such file" --symbols gone a b
refused_like 2 "explains one change" --diff a --snapshot saved a
refused_like 2 "third operand" a b a
refused_like 2 "standard input is named twice" --diff - - b
refused_like 2 "no event 'IR'" --show IR a b
refused_like 2 "at position" --match '(' a b
refused_like 2 "bad --color" --color sometimes a b
refused_like 2 "empty value" --show= a b
refused_like 2 "no --callers" --inclusive --callers f a b
refused_like 2 "gone: no such file" a gone
refused_like 2 "this is a folder" a .
refused_like 2 "(standard input): the input is empty"
refused_like 2 "base" a --limit 1%
refused_like 2 "bad limit" --limit x --version
refused_like 2 "once for each side" --symbols a --symbols a --symbols a a b
refused_like 2 "a:1: " --symbols a a b
refused_like 2 "a:" --diff a a b
refused_like 2 "gone: no such file" --diff gone a b
refused_like 2 "explains one change" --diff a --series a b
refused_like 2 "also an input" --diff ./--b a b --write json:./--b
# shellcheck disable=SC2046
refused_like 3 "too many options" $(awk 'BEGIN { for (n = 0; n < 5000; n++) print "--limit=1" }') a b
finish flags
