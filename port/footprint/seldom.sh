#!/bin/sh
# Prints port/linux/seldom.ld: the files and larger functions that no plain comparison enters.
# Run it, after make sizes, if a change has moved code and the peak RSS has risen. Needs valgrind.
#   seldom.sh BUILD [REPORT]...   each REPORT has both sides, and is run besides the demo pair
set -eu
build=$1
shift
profile=$(mktemp)
trap 'rm -f "$profile"' EXIT

trace() {
    valgrind -q --tool=callgrind --compress-strings=no --callgrind-out-file="$profile" \
        "$build/static/cgdelta.debug" "$@" >/dev/null
    cat "$profile"
}

cat <<'END'
/* Linux maps a program's pages in batches, so code that never runs still counts as resident if it
 * lies near code that does. A batch stops at the end of a segment, so what a plain comparison does
 * not use has one of its own. That changes nothing else. port/footprint/seldom.sh writes this. */
SECTIONS {
    /* The gap is in addresses only, and takes no room in the file. */
    .text.seldom . + 2 * CONSTANT(MAXPAGESIZE) : {
END
{
    trace vectors/demo/old.callgrind vectors/demo/new.callgrind --limit 50%
    for report; do trace "$report"; done
    (cd "$build/static/obj" && find src port -name '*.c.o' | LC_ALL=C sort | xargs size -A)
} | awk '
    function end_file() {
        if (has_code && !is_used) {
            print "*/" object "(.text*)"
            constants = constants " */" object "(.rodata*)"
        } else if (unused != "") print "*/" object "(" substr(unused, 2) ")"
    }
    /^fn=/ { name = substr($0, 4); sub(/\047.*/, "", name); has_run[".text." name] }
    /\.c\.o +:$/ { end_file(); object = $1; unused = ""; has_code = is_used = 0 }
    /^\.text\./ && $1 in has_run { is_used = 1; next }
    /^\.text\./ { has_code = 1; if ($2 >= 100) unused = unused " " $1 }
    END { end_file(); print "}\n.rodata.seldom : {\n" substr(constants, 2) }' |
    fold -s -w 88 | sed 's/ $//; s/^\.text/    &/; /[{}]$/!s/^/    /; s/^/    /'
cat <<'END'
    }
}
INSERT AFTER .rodata;
END
