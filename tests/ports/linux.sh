#!/bin/sh
# One Linux port against a system that is awkward or failing. The expected bytes are the host's.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
port=$1
use_port "$port"
cd "$scratch" || exit
program=$scratch/$port host=$BUILD/cgdelta
make_profile 2000 3 >base
make_profile 2000 5 >cand
"$host" --top=0 base cand >expected

# inject CALL ERROR WHEN FILE ARGUMENT...: a run in which some calls on FILE fail with ERROR.
inject() {
    call=$1 error=$2 when=$3 file=$4
    shift 4
    # The parent reads the start of each file too, but not this far.
    capture strace -f --quiet=all -o trace -P "$file" -e "inject=$call:error=$error:when=$when" \
        "$program" "$@"
    check "$error was injected into $call" grep -q INJECTED trace
}

capture "$BUILD/tests/ports/narrow-pipes" "$program" --top=0 - cand <base
expect_report 'short reads and writes on non-blocking pipes' expected

inject read EINTR 1+2 base --top=0 base cand
expect_report 'interrupted reads' expected
inject write EINTR 1+2 "$scratch/out" --top=0 base cand
expect_report 'interrupted writes' expected
inject '/^open(at)?$' EINTR 1 base --top=0 base cand
expect_report 'an interrupted open' expected

# The first read gives the whole of a sound profile, so only the port can know that all is not well.
cp "$old" small
inject read EIO 2 small small "$new"
expect_error 'a failed read where the end would be' 'small: reading or writing failed'
inject read EIO 1 small small "$new"
expect_error 'a failed first read' 'small: reading or writing failed'

# Opened both ways first, so that the writing end opens without a reader.
mkfifo pipe
capture sh -c 'exec 3<>pipe >pipe 3<&- && exec "$@"' sh "$program" base cand
expect_error 'a closed pipe' 'the pipe was closed'

capture sh -c 'exec "$@" >/dev/full' sh "$program" base cand
expect_error 'a full disk' 'the disk is full'

echo earlier >report.json
capture sh -c 'ulimit -f 16 && exec "$@" >/dev/null' sh "$program" --write json:report.json base cand
expect_error 'a disk that fills midway' 'report.json: the disk is full'
check_equal 'the earlier file is kept, and no draft' 'report.json earlier' \
    "$(echo report.json*) $(cat report.json)"

"$host" --format=csv base cand >expected.csv
ln -s target.csv link.csv
: >target.csv
capture "$program" --top=0 --write csv:report.csv --write csv:link.csv base cand
expect_report '--write' expected
check 'a file is written' cmp expected.csv report.csv
check 'a link is written through' cmp expected.csv target.csv

ln -s base alias
capture "$program" --write csv:alias base cand
expect_error 'an input under another name' 'this is also an input'
capture "$program" --write csv:alias - cand <base
expect_error 'standard input under another name' 'this is also an input'
capture "$program" base missing
expect_error 'a missing file' 'no such file'

# More entries than one listing call returns.
mkdir -p before/inner after/inner
for n in $(awk 'BEGIN { for (n = 1; n <= 40; n++) printf "%060d\n", n }') inner/one; do
    cp "$old" "before/$n" && cp "$new" "after/$n"
done
"$host" before after >expected.suite
capture "$program" before after
expect_report 'folders' expected.suite
"$host" --snapshot host.saved before >/dev/null
capture "$program" --snapshot port.saved before
check 'a snapshot of a folder' diff -r host.saved port.saved

# Workers: as many as there are cores, with the bytes of one process.
mkdir large-before large-after
make_profile 20000 3 >large-before/1
make_profile 20000 5 >large-after/1
for n in 2 3 4; do ln large-before/1 "large-before/$n" && ln large-after/1 "large-after/$n"; done
first_cpu=$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//')

# traced COMMAND...: captures a run of the large suite, and counts the processes that it starts.
traced() {
    capture strace -f --quiet=all -o trace -e trace=clone,clone3,fork "$@" --format json
    children=$(grep -c '^[0-9 ]*\(clone.*SIGCHLD\|fork\)' trace)
}
traced taskset -c "$first_cpu" "$program" large-before large-after
check_equal 'workers on one core' 0 "$children"
cp out expected.large
traced "$program" before after
check_equal 'workers for a small suite' 0 "$children"
if [ "$(nproc)" -gt 1 ]; then
    traced "$program" large-before large-after
    check 'workers on several cores' test "$children" -gt 1
    expect_report 'a suite in workers' expected.large

    capture strace -f --quiet=all -o trace -P large-after/2 -e inject=read:signal=KILL:when=8 \
        "$program" large-before large-after --format json
    check_equal 'a worker that dies: status, errors and results' '2 1 3' \
        "$status $(grep -c '"error": "its worker' out) $(grep -c '"total"' out)"
    has 'cgdelta: 2: its worker process died' err
fi

# A folder's snapshot, killed at each of its renames and removals, is the old one or the new.
"$host" --snapshot new.saved large-after --exclude 4
"$host" new.saved --format history >new.totals
for step in '/^rename:1' '/^rename:2' '/^rename:3' '/^unlink:1' '/^unlink:2' '/^unlink:3'; do
    rm -rf half.saved
    "$host" --snapshot half.saved large-before
    capture strace -f --quiet=all -o trace -e "inject=${step%:*}:signal=KILL:when=${step#*:}" \
        "$program" --snapshot half.saved large-after --exclude 4
    check "killed at $step" grep -q 'killed by SIGKILL' trace
    capture "$program" half.saved --format history
    expect_report "a snapshot killed at $step" new.totals
done

# on_terminal VARIABLE=VALUE PROGRAM
on_terminal() {
    env -u NO_COLOR TERM=xterm "$1" script -qec "stty cols 50 && '$2' base cand" /dev/null </dev/null
}
for setting in NO_COLOR=1 NO_COLORS=1; do
    on_terminal "$setting" "$host" >expected.terminal
    capture on_terminal "$setting" "$program"
    expect_report "a terminal, with $setting" expected.terminal
done

capture "$program" --version
check 'the memory cap' grep -q "memory cap $((CGD_MEMORY / 8 * 8)) bytes" out

echo old >private
chmod 600 private
"$program" base cand --write history:private >/dev/null
check_equal 'a replaced file keeps its mode' private "$(find private -perm 600)"
cp private twice
"$program" base cand --write history:/dev/fd/3 3>>twice >/dev/null
check_equal 'an inherited file is added to' "$(cat private private)" "$(cat twice)"
if [ "$port" = static ] || [ "$port" = musl ]; then # an emulator opens files of its own
    capture sh -c 'ulimit -v 16000 && exec "$@"' sh "$program" --top=0 base cand
    expect_report 'little address space' expected
    "$program" base cand --write json:private >&- 2>err
    check_equal 'with standard output closed' "2 $(sed 1q twice)" "$? $(cat private)"
fi

finish "linux-$port"
