#!/bin/sh
# The example of docs/embedding.md compiles without a warning, and prints what the page says.
set -u
top=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/lib.sh
. "$top/tests/lib.sh"

fenced c "$top/docs/embedding.md" >"$scratch/example.c"
fenced text "$top/docs/embedding.md" 1 >"$scratch/expected"
check 'the page gives the output' test -s "$scratch/expected"

# shellcheck disable=SC2086 # each may hold several words
check 'the example compiles' ${CC:-cc} -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror \
    ${CFLAGS-} ${LDFLAGS-} -I"$top/src" "$scratch/example.c" "$(dirname "$1")/libcgdelta.a" \
    -o "$scratch/example"
"$scratch/example" >"$scratch/actual"
check_equal 'its status' 0 $?
check 'its output' diff "$scratch/expected" "$scratch/actual"

# It gives only records, so it links no reader. Not every linker has this flag, and a sanitizer's or
# a profiler's tables keep all code. Without optimisation, gcc keeps all strings.
# shellcheck disable=SC2086
case "${CFLAGS--O2} ${LDFLAGS-}" in
*-fsanitize* | *--coverage* | *-fprofile*) ;;
*-O[123sz]*) if ${CC:-cc} ${CFLAGS-} ${LDFLAGS-} -Wl,--gc-sections -I"$top/src" "$scratch/example.c" \
    "$(dirname "$1")/libcgdelta.a" -o "$scratch/example" 2>/dev/null; then
    has 'calls are out of order' "$scratch/example"
    for message in 'the input is empty' 'must follow calls=' 'gzip -dc' 'perf script'; do
        has "$message" "$1"
        lacks "$message" "$scratch/example"
    done
fi ;;
esac

finish embedding
