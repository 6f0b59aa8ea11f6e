#!/bin/sh
# The released examples, tests and port, on today's library and headers.
. tests/released/common.sh
cd "$scratch" || exit

# shellcheck disable=SC2086,SC2317 # each may hold several words; called through check
compile() {
    rm -f program
    ${CC:-cc} -std=c99 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types \
        ${CFLAGS-} -O0 ${LDFLAGS-} -I"$top/src" -I"$tree/tests" "$1" "$build/libcgdelta.a" -o program
}

fenced c "$tree/docs/porting.md" >example.c
fenced text "$tree/docs/porting.md" >expected
check "porting.md's example compiles" compile example.c
check "porting.md's example runs" sh -c './program >actual'
agrees "porting.md's example" diff expected actual

check 'embed.c compiles' compile "$tree/tests/packaging/embed.c"
check_equal 'embed.c' "$("$today" --version | cut -d ' ' -f 2) 42" "$(./program)"

# Private functions and the text's layout are no promise. All of regex_test.c is private.
unpromised='wide_arithmetic_is_exact the_hash_does_not_depend_on_cuts
    text_fits_a_terminal_and_is_never_cut_otherwise'
for name in $unpromised; do
    printf '/^static void %s(/,/^}/d\n/RUN(%s)/d\n' "$name" "$name"
done >promised.sed

for source in "$tree"/tests/unit/*_test.c "$tree"/tests/property/*_test.c; do
    name=${source##*/}
    if [ "$name" = regex_test.c ]; then continue; fi
    sed -e '/^#include "base\//d' -f promised.sed "$source" >"$name"
    check "$name compiles" compile "$name"
    ./program >log 2>&1
    check "$name runs to its end" grep -q '^[^ ]*: [0-9]* passed, [0-9]* failed$' log
    sed -n 's/^FAIL //p' log >failures
    failed_before=$failed
    while IFS= read -r failure; do differs "$name: $failure"; done <failures
    if [ "$failed" -gt "$failed_before" ]; then head -n 20 log | cut -c 1-300; fi
done

check "the released port passes today's vectors" \
    quietly sh "$top/tests/vectors.sh" "$build/released/cgdelta-old-port"

# The vectors write no files.
set -- "$top/vectors/demo/old.callgrind" "$top/vectors/demo/new.callgrind"
"$today" --format csv "$@" >expected
"$build/released/cgdelta-old-port" --write csv:written "$@" >/dev/null
check 'the released port writes a file' cmp expected written

finish_released
