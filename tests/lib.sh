# shellcheck shell=sh
# Sourced by the shell tests. Gives a scratch folder, $scratch, a tally, and ways to run a program
# and check what it did.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0

# check WHAT COMMAND...: passes if the command succeeds.
check() {
    what=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAIL $what"
    fi
}

# check_equal WHAT EXPECTED ACTUAL
check_equal() {
    check "$1: expected '$2', got '$3'" test "$2" = "$3"
}

# capture COMMAND...: leaves its output in $scratch/out and $scratch/err, and sets $status. The
# checks below are about the latest captured run.
capture() {
    last="$*"
    "$@" >"$scratch/out" 2>"$scratch/err"
    status=$?
}

# has TEXT [FILE], lacks TEXT [FILE]: about the output, unless a file is given.
has() {
    check "${last-}: '$1' is not in ${2-out}" grep -qF -e "$1" "${2-$scratch/out}"
}

lacks() {
    check_equal "${last-}: lines of ${2-out} with '$1'" 0 "$(grep -cF -e "$1" "${2-$scratch/out}")"
}

# gives LINE...: the output is just these lines.
gives() {
    check_equal "output of $last" "$(printf '%s\n' "$@")" "$(cat "$scratch/out")"
}

# expect_report WHAT FILE: the run succeeded, and wrote just that.
expect_report() {
    check_equal "$1: status and errors" 0 "$status$(cat "$scratch/err")"
    check "$1: report" cmp "$2" "$scratch/out"
}

# expect_error WHAT PATTERN [STATUS]: the run failed, wrote no report, and said why in one line.
expect_error() {
    check_equal "$1: status" "${3-2}" "$status"
    check "$1: writes no report" test ! -s "$scratch/out"
    check "$1: says '$2'" grep -q "^cgdelta: .*$2" "$scratch/err"
    check_equal "$1: error lines, and line ends" '1 1' \
        "$(grep -c '' "$scratch/err") $(($(wc -l <"$scratch/err")))"
}

# run STATUS ARGUMENT...: captures the program $cgdelta, and checks its status.
run() {
    expected=$1
    shift
    capture "${cgdelta:?}" "$@"
    check_equal "status of $last" "$expected" "$status"
}

# refused STATUS TEXT ARGUMENT...: $cgdelta fails with an error that holds TEXT.
refused() {
    refusal=$1 reason=$2
    shift 2
    capture "${cgdelta:?}" "$@"
    expect_error "$last" '' "$refusal"
    has "$reason" "$scratch/err"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || {
        tail -n 30 "$scratch/log"
        return 1
    }
}

# fenced LANGUAGE PAGE [NUMBER]: a Markdown page's blocks in that language, or just one of them.
fenced() {
    awk -v opening="\`\`\`$1" -v wanted="${3-}" '
        /^```/ { is_inside = $0 == opening && (++count == wanted || wanted == ""); next }
        is_inside' "$2"
}

# finish SUITE: prints the closing line, and exits.
finish() {
    echo "$1: $passed passed, $failed failed"
    [ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
    exit
}
