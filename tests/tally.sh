#!/bin/sh
# Runs each argument as a shell command, and adds up their "NAME: N passed, N failed" lines.
# A command that fails without saying so, or that tests nothing, counts as one failure.
set -u
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0
for command in "$@"; do
    sh -c "$command" >"$log" 2>&1
    status=$?
    cat "$log"
    counts=$(awk '/^[^ ]+: [0-9]+ passed, [0-9]+ failed/ { p += $2; f += $4 } END { print p + 0, f + 0 }' "$log")
    if [ "${counts#* }" -eq 0 ] && { [ "$status" -ne 0 ] || [ "${counts% *}" -eq 0 ]; }; then
        echo "FAIL $command"
        failed=$((failed + 1))
    fi
    passed=$((passed + ${counts% *}))
    failed=$((failed + ${counts#* }))
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
