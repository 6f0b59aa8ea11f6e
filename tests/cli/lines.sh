#!/bin/sh
# --by line.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# A line is inserted into f, which shifts g. The checkouts differ, and f has inlined code.
cat >base <<'END'
creator: callgrind-3.19.0
positions: instr line
events: Ir Dr
fl=(1) /old/app/src/a.c
fn=(1) f
0x10 10 100 1
+2 +1 200
cfn=(2) g
calls=1 0x90 30
* * 900
+2 +1 300
fi=(2) /old/app/inline.h
+2 5 40
fe=(1)
+2 13 400
fn=(2)
0x90 30 500
+1 -1 400
fl=(3) ???
fn=(3) bare
0x99 0 7
fn=(4) 0x1234
0x99 0 500
totals: 2447 1
END
sed 's|/old/|/new/|; s/^+2 +1 300/+1 +1 5000 3\n+1 +1 300/; s/^+2 13 400/+2 14 470/; s/ 30/ 31/
s/ 310$/ 300/; s/^+2 5 40/+2 5 41/; s/^0x99 0 7/0x99 0 9/; s/0 500$/0 504/; s/31 504/31 500/
s/^totals.*/totals: 7524 4/' base | awk '{ gsub(/n\+1 /, "\n+1 "); print }' >cand

# rows ARGUMENT...: each row's name, change, file, and lines in the base and the candidate.
rows() {
    run 0 --by line --format csv "$@"
    awk -F, 'NR == 1 { for (n = 1; n <= NF; n++) at[$n] = n; next }
        { print $at["name"], $at["delta"], $(NF - 2), $(NF - 1), $NF }' out |
        tr -d '\r' | sed 's/ *$//' >rows && mv rows out
}

rows base cand
gives 'f 5000 /new/app/src/a.c  12' 'f 70 /new/app/src/a.c 13 14' '0x1234 4' 'bare 2' \
    'f 1 /new/app/inline.h 5 5'
run 0 --by line base cand
has 'a.c:14 (was 13) f'
run 0 --by line cand base --format json --top 1 --show Dr,Ir
has '"by": "line"'
has '"function": "f", "file": "/old/app/src/a.c", "line": {"base": 12, "cand": null}, "status": "removed"'
has '"hidden": {"count": 4, "delta": {"Dr": 0, "Ir": -77}}'
run 0 --by line base cand --format csv --top 2
has 'was,object,file,base_line,cand_line'
has ',5000,0,0,,,/new/app/src/a.c,,12'
has ',70,0,0,,,/new/app/src/a.c,13,14'
run 0 --by line base cand --format cachegrind
has '14 70'
run 0 --by line base cand --all
has 'a.c:31 (was 30) g'
run 0 --by line base cand --threshold 1
has '3 more rows'
run 0 --by line base cand --match '^f$'
lacks bare
has '2 more rows'
run 0 --by line base cand --match nothing
has '3 more rows'
run 1 --by line base cand --limit-function 10%
has '+5,071 (+487.60%)'
run 0 --by line base base
has 'No line changed'

# A renamed function keeps its lines.
sed 's/ g$/ h/' cand >renamed
run 0 --by line base renamed --all
has 'a.c:31 (was 30) h (was g)'

refused 2 'the base has no line numbers to compare; build with -g' --by line base cand --match bare
echo 'f 5' >folded
refused 2 'build with -g' --by line folded folded
report cut 100 f=99
refused 2 'the candidate has no line' --by line base cut
run 0 --snapshot stored base
refused 2 'the base has no line' --by line stored cand
refused 2 'neither Calls' --by line --show Calls base cand
refused 2 'neither Calls' --by line --sampled base cand

# Of the files with the same last part, the one with the longest common end, then start, is meant.
files() {
    printf 'events: Ir\nfn=f\n'
    for file; do printf 'fl=%s\n7 %d\n' "${file%=*}" "${file#*=}"; done
}
files v1/net/io.c=10 v1/disk/io.c=20 /dep-1/lib.c=30 gone.c=4 >old
files v2/net/io.c=11 v2/disk/io.c=22 /dep-2/lib.c=33 /other/lib.c=50 /zzz/lib.c=60 xgone.c=4 >new
run 0 --by line old new --format csv
has ',changed,Ir,10,11,1,0,0,,,v2/net/io.c,7,7'
has ',changed,Ir,20,22,2,0,0,,,v2/disk/io.c,7,7'
has ',changed,Ir,30,33,3,0,0,,,/dep-2/lib.c,7,7'
has ',removed,Ir,4,0,-4,0,0,,,gone.c,7,'
printf 'events: Ir\nfn=f\n3 5\nfl=a.c\n0 9\n' >unplaced
run 0 --by line unplaced new
has ' ???:3 f'
has ' a.c f'

# A removed function's lines stay in its own file.
printf 'events: Ir\nfl=net/mod.rs\nfn=send\n10 500\n' >old
printf 'events: Ir\nfl=disk/mod.rs\nfn=store\n10 900\n' >new
rows old new
gives 'store 900 disk/mod.rs  10' 'send -500 net/mod.rs 10'

# With its calls, the line that makes more of them leads, and one that only passes that on is last.
calling() {
    printf 'events: Ir\nfl=a.c\nfn=main\n2 1\ncfn=f\ncalls=1 5\n2 %d\n' $((11 + 10 * $1))
    printf 'fn=f\n6 1\ncfn=g\ncalls=%d 9\n6 %d\ncfn=f\ncalls=1 5\n7 5\n7 10\nfn=g\n9 %d\n10 %d\n' \
        "$1" $((10 * $1)) $((6 * $1)) $((4 * $1))
}
calling 1 >old
calling 11 >new
rows --inclusive old new
gives 'f 100 a.c 6 6' 'g 60 a.c 9 9' 'g 40 a.c 10 10' 'main 100 a.c 2 2'

# py-spy gives each frame's line.
printf 'main (a.py:3);f (a.py:10) 500\nmain (a.py:3);f (a.py:11) 300\n' >old
printf 'main (a.py:4);f (a.py:11) 500\nmain (a.py:4);f (a.py:12) 900\n' >new
rows old new
gives 'f 600 a.py 11 12'

# Too many lines: the costly function keeps its own, and the sums still hold.
many() {
    awk -v step="$1" 'BEGIN {
        print "cmd: x\nevents: Ir\nfl=a.c\nfn=hot\n1 " 1000000 * step
        for (f = 1; f <= 20; f++) {
            print "fn=f" f
            for (n = 1; n <= 40; n++) print n, step
        }
        print "summary:", 1000800 * step
    }'
}
many 1 >few
many 2 >doubled
run 0 --by line few doubled --memory 64K --top 0
has 'a.c:1 hot'
has 'not all lines fit'
check_equal 'sum of the rows' 1000800 "$(tr -d , <out | awk '/^ *\+/ { sum += $1 } END { print sum }')"
refused 3 'not all lines fit' --by line few doubled --memory 64K --exact
run 0 --by line few doubled --memory 64K --match 'f20'
has 'a.c:'
lacks 'not all lines fit'

# Functions that the block gives up take their lines along.
wide_profile few 900 1
wide_profile doubled 900 2
run 0 --by line few doubled --memory 48K --format json --top 1
has 'not all lines fit'
has '"total": {"base": {"Ir": 405450}, "cand": {"Ir": 810900}'

finish lines
