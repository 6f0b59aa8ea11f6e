# shellcheck shell=sh
# Sourced by the shell tests. Gives a scratch folder, $scratch, and a tally.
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
