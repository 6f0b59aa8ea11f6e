#!/bin/sh
# The sentence that tells what a cause does differently, and the lines under it.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# graph FILE WORD...: F=COST is a function's own cost, and F,G,CALLS=COST its calls to G. A name
# that starts with lib is the system's.
graph() {
    file=$1
    shift
    printf '%s\n' "$@" | awk -F'[,=]' '
        function home(name) { return name ~ /^lib/ ? "/usr/include/lib.h" : "app.c" }
        BEGIN { print "events: Ir" }
        { printf "fl=%s\nfn=%s\n", home($1), $1 }
        NF > 2 { printf "cfi=%s\ncfn=%s\ncalls=%d 1\n", home($2), $2, $3 }
        { print 1, $NF }' >"$file"
}

# why ARGUMENT...: runs old against new, and keeps only Why, without its alignment.
why() {
    run 0 old new "$@"
    awk '/^Why/ { on = 1; next } NF == 0 { on = 0 } on { $1 = $1; print }' out >kept
    mv kept out
}

graph old main=10 main,f,10=1000 f=1000
graph new main=10 main,f,10=3000 f=3000
why
gives '+2,000 app.c:1, in f: costs 300 a call, was 100' 'from main'
graph new main=10 main,f,10=3000 f=1500 f,g,1=1500 g=1500
why
gives '+2,000 app.c:1, in f: now calls g once' \
    '+1,500 g 0 -> 1 calls, 1,500 each (new, or no longer inlined)' '+500 its own code' 'from main'
mv old swap && mv new old && mv swap new
why
has '-2,000 app.c:1, in f: no longer calls g'
has '-1,500 g 1 -> 0 calls, 1,500 each (inlined or removed)'

# The price of a call is not told where recursion makes it say too much.
graph old main=10 main,f,1=1000 f=1000 f,f,9=9000
graph new main=10 main,f,1=2000 f=2000 f,f,9=90000
why
has 'in f: costs more'

# Three callees are named, and the lines add up.
graph old main=10 main,a,1=450 a=450
graph new main=10 main,a,3=1350 a=1350 main,b,2=800 b=800 main,c,2=700 c=700 main,d,2=600 d=600
why
has '+700 c'
has '+600 the rest'

# A library's causes are one finding, under the user's function and what it calls.
graph old main=10 main,rank,1=2020 rank=10 rank,libsort,1=2010 libsort=10 \
    libsort,libmerge,1=1000 libmerge=500 libmerge,libcopy,5=500 libcopy=500 \
    libsort,libsmall,1=1000 libsmall=1000
graph new main=10 main,rank,1=6520 rank=10 rank,libsort,1=6510 libsort=10 \
    libsort,libmerge,1=5000 libmerge=500 libmerge,libcopy,45=4500 libcopy=4500 \
    libsort,libsmall,1=1500 libsmall=1500
why --write json:json
gives '+4,500 app.c:1, in rank: spends more in libsort, where libmerge now calls libcopy 45 times, was 5' \
    '+4,000 libcopy 5 -> 45 calls, 100 each' '+500 the rest' 'from main'
has '"caller": {"name": "rank", "file": "app.c", "line": 1}' json
graph old main=10 main,libsort,1=1000 libsort=500 libsort,libcopy,5=500 libcopy=500
graph new main=10 main,libsort,1=5000 libsort=500 libsort,libcopy,45=4500 libcopy=4500
why
has 'in main: spends more in libsort, which now calls libcopy 45 times, was 5'
graph old main=10 main,libsort,1=10500 libsort=500 libsort,libcopy,100=10000 libcopy=10000
graph new main=10 main,libsort,1=10400 libsort=500 libsort,libcopy,99=9900 libcopy=9900
why
has 'in main: spends less in libsort'
lacks which

# A path has the nearest callers, and no start-up frames; nor have inclusive rows.
deep() {
    graph "$1" "0x1,_start,1=$2" "_start,main,1=$2" "main,std::rt::lang_start,1=$2" \
        "std::rt::lang_start,app::main,1=$2" "app::main,_started,1=$2" "_started,b,1=$2" \
        "b,c,1=$2" "c,d,1=$2" "d=$2"
}
deep old 100
deep new 200
why --write json:json
has 'from ... > _started > b > c'
has '"path": ["app::main", "_started", "b", "c"]' json
run 0 old new --inclusive --no-causes
has _started
lacks lang_start
run 0 old new --inclusive --no-causes --all
has lang_start

# Of many causes in the event that failed, the largest leads; and many suspects are counted.
many() {
    awk -v extra="$1" 'BEGIN {
        print "events: Ir Dr\nfl=app.c"
        for (n = 1; n <= 40; n++) {
            costs = 1000 + extra * (100 - n) " " 10 + extra * (n == 40 ? 500 : n % 30 + 1)
            printf "fn=main\ncfn=f%d\ncalls=1 %d\n1 %s\nfn=f%d\n%d %s\n", n, n + 100, costs, n, n + 100, costs
        } }'
}
many 0 >old
many 1 >new
for n in 1 2 3 4 5; do printf '%s\n' "--- a/h$n.h" "+++ b/h$n.h" '@@ -1 +1 @@' -x +y; done >headers
run 1 old new --limit Dr=1% --diff headers --format markdown
# shellcheck disable=SC2016 # the backticks are Markdown
check_equal 'the first finding' 1 "$(sed '/^<details>/,$d' out | grep -c '^`app.c:140`, in `f40`')"
has ' and 2 more.'
run 0 old new --noise 50 --format markdown
has ', within the noise of 50%'

finish stories
