#!/bin/sh
# Called as cg_diff, the program takes that script's flags and writes its format.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

ln -s "$cgdelta" cg_diff
cgdelta=$scratch/cg_diff

# rows ROW...: the diff's "file:function figures", sorted.
rows() {
    check_equal "rows of $last" "$(printf '%s\n' "$@")" "$(awk '
        /^fl=/ { file = substr($0, 4) }
        /^fn=/ { name = substr($0, 4) }
        /^0 / { print file ":" name substr($0, 2) }' out | sort)"
}

profile base f.part.1=100/10 same=5/5 net::tls::handshake_client=70/7
profile cand f.part.2=130/9 same=5/5 net::ssl::handshake_client=70/7

# Every event, unchanged rows too, and neither noise removal nor renames.
run 0 base cand
rows 'bench.c:f.part.1 -100 -10' 'bench.c:f.part.2 130 9' 'bench.c:net::ssl::handshake_client 70 7' \
    'bench.c:net::tls::handshake_client -70 -7' 'bench.c:same 0 0'
check_equal 'the header and the summary' \
    'desc: Files compared:   base; cand|cmd: base; cand|events: Ir Dr|summary: 30 -1|' \
    "$(sed -n '1,3p;$p' out | tr '\n' '|')"

sed 's,^fl=,fl=v1/,' base >base1
sed 's,^fl=,fl=v2/,' cand >cand2
run 0 '--mod-filename=s/v[0-9]/vN/' '--mod-funcname=s/\.part\.\d+|::(tls|ssl)//' base1 cand2
rows 'vN/bench.c:f 30 -1' 'vN/bench.c:net::handshake_client 0 0' 'vN/bench.c:same 0 0'

# A callgrind file: the cost of a call is the callee's, and inlined code keeps its file.
cat >calls <<'END'
events: Ir Dr
fl=(1) bench.c
fn=(1) same
1 6 5
cfn=(2) leaf
calls=1 1
2 40 4
fi=(2) inline.h
3 2 0
fl=(1)
fn=(2)
1 40 4
totals: 48 9
END
profile small same=5/5
run 0 small calls
rows 'bench.c:leaf 40 4' 'bench.c:same 1 0' 'inline.h:same 2 0'

for flag in -h --help; do
    run 0 "$flag"
    has 'usage: cg_diff'
done
run 0 -v
has cgdelta
refused 2 'no such file' base absent
refused 2 'unknown option' --frobnicate base cand
wide_profile wide 500 1
refused 3 'the diff' wide wide --memory 12K

# Like cg_diff, it pairs no files.
printf 'events: Ir\nfl=old/src/a.c\nfn=f\n1 5000\n' >old
printf 'events: Ir\nfl=new/src/a.c\nfn=f\n1 5000\n' >new
run 0 old new
has '0 -5000'
has '0 5000'

finish cg_diff
