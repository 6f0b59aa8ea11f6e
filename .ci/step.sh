#!/bin/sh
# Runs `make TARGET...`. A target that does not count its own checks counts as one.
log=$(mktemp)
trap 'rm -f "$log"' EXIT
start=$(date +%s)
make -s -j2 "$@" >"$log" 2>&1
status=$?
echo "== make $1, $(($(date +%s) - start)) s"
grep -v '^[0-9]* passed, [0-9]* failed$' "$log"
if [ "$status" -eq 0 ] && ! grep -q '^[^ ]*: [0-9]* passed, ' "$log"; then
    echo "$1: 1 passed, 0 failed"
fi
exit "$status"
