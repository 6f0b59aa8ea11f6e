#!/bin/sh
# What the vectors leave untried on one board: odd arguments, and a host whose files fail.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
board=$1
use_port "$board"
cd "$scratch" || exit
program=$scratch/$board
causes=$([ "$board" != microbit ] || echo --no-causes)
"$BUILD/cgdelta" ${causes:+"$causes"} "$old" "$new" >expected

cp "$old" 'a b,c\d'
capture "$program" 'a b,c\d' "$new"
expect_report 'a space, a comma and a backslash in an argument' expected

cp "$old" base
capture sh -c 'cat base | "$@"' sh "$program" - "$new"
expect_report 'a pipe' expected

{ echo 'a line that the shell takes' && cat base; } >longer
capture sh -c 'read -r line && exec "$@"' sh "$program" - "$new" <longer
expect_report 'standard input that was partly read' expected

cc -std=c99 -I"$top/src" -I"$top/port" -I"$top/port/lanes/portable" -DCGD_BOARD_NAME='"host"' \
    "$top/tests/ports/plain_host.c" \
    "$top/port/semihosting/semihosting.c" "$top/src/base/span.c" "$top/src/base/arith.c" -o plain
check_equal 'exits on a host with no extensions' '20026 20023' "$(./plain 0) $(./plain 1)"

check_equal 'no path of the checkout is in the image' 0 \
    "$(grep -cF -e "$top" "$BUILD/$board/cgdelta.elf")"

capture "$program" base missing
expect_error 'a missing file' 'missing: no such file'

capture strace -f --quiet=all -o trace -P base -e inject=read:error=EIO:when=1 "$program" base "$new"
expect_error 'a failed read' 'base: reading or writing failed'

capture sh -c 'exec "$@" >/dev/full' sh "$program" base "$new"
expect_error 'a full disk' 'reading or writing failed'

if [ "$board" = microbit ]; then
    capture "$program" "$(printf '%020000d' 0)"
    expect_error 'more arguments than RAM' 'do not fit' 3
    capture "$program" --limit 1% base "$new"
    expect_error 'a feature that is left out' 'this build' 3
else
    "$BUILD/cgdelta" --format=csv base "$new" >expected.csv
    capture "$program" --write csv:report.csv base "$new"
    expect_report '--write' expected
    check 'a file is written' cmp expected.csv report.csv
fi

finish "semihosting-$board"
