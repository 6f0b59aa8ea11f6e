#!/bin/sh
# Runs each vector through COMMAND..., which gets the vector's arguments in the vector's folder.
#   LACKS   words of `needs` that this build does not have
#   SUITE   the name on the closing line
#   RECORD  a vector (or a glob) whose expected files are to be written instead
set -u
vectors=$(cd "$(dirname "$0")/../vectors" && pwd)
case $1 in
/*) command=$1 ;;
*/*) command=$PWD/$1 ;;
*) command=$1 ;;
esac
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0 skipped=0

is_supported() {
    for lack in ${LACKS-}; do
        if [ -f "$1/needs" ] && grep -qx "$lack" "$1/needs"; then return 1; fi
    done
}

run() (
    cd "$1" || exit
    shift
    while IFS= read -r argument; do set -- "$@" "$argument"; done <args
    input=/dev/null
    if [ -f stdin ]; then input=stdin; fi
    "$command" "$@" <"$input" >"$scratch/raw" 2>"$scratch/stderr"
    status=$?
    if [ "$status" -ne 0 ]; then echo "$status"; fi >"$scratch/status"
    LC_ALL=C sed '/^  "memory": /d' "$scratch/raw" >"$scratch/stdout"
)

for vector in "$vectors"/${RECORD-*}/; do
    if ! is_supported "$vector"; then
        skipped=$((skipped + 1))
        continue
    fi
    run "$vector" "$@"
    faults=0
    for part in stdout stderr status; do
        expected=$vector$part
        if [ -n "${RECORD-}" ]; then
            rm -f "$expected"
            if [ -s "$scratch/$part" ]; then cp "$scratch/$part" "$expected"; fi
        fi
        if [ ! -f "$expected" ]; then expected=/dev/null; fi
        if ! cmp -s "$expected" "$scratch/$part"; then
            echo "FAIL $(basename "$vector"): $part"
            diff "$expected" "$scratch/$part" | head -n 12
            faults=1
        fi
    done
    failed=$((failed + faults))
    passed=$((passed + 1 - faults))
done
echo "${SUITE-vectors}: $passed passed, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
