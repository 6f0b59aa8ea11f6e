#!/bin/sh
# The two files build alone under each compiler, and do all that the library does.
# shellcheck disable=SC2086 # a compiler and a set of flags are several words each
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
cd "$scratch" || exit
cp "$BUILD/amalgamation/cgdelta.c" "$BUILD/amalgamation/cgdelta.h" .
strict='-std=c99 -pedantic -Wall -Wextra -Werror'
avr='avr-gcc -mmcu=atmega2560'
public=$(sed -n 's/^[a-z].*[ *]\(cgd_[a-z_]*\)(.*/\1/p' cgdelta.h | sort | xargs)

for compiler in gcc clang 'arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb'; do
    for flags in -O0 '-O0 -DCGD_MINIMAL=1' '-Os -DCGD_MINIMAL=1' '-Os -DCGD_FULL=0' \
        '-Os -DCGD_MINIMAL=1 -DCGD_WITH_VALGRIND=1'; do
        rm -f cgdelta.o
        check "$compiler $flags" quietly $compiler $strict -Wconversion $flags -fno-stack-protector -c cgdelta.c
        check_equal "$compiler $flags: what it exports" "$public" \
            "$(nm -gP --defined-only cgdelta.o | cut -d ' ' -f 1 | sort | xargs)"
        check_equal "$compiler $flags: what it needs" '' \
            "$(nm -uP cgdelta.o | grep -vE '^(mem(cpy|move|set|cmp)|bcmp|_GLOBAL_OFFSET_TABLE_) ')"
    done
done

for flags in -O0 -Os '-Os -DCGD_WITH_LIMITS=1'; do
    check "$avr $flags" quietly $avr $strict -DCGD_MINIMAL=1 $flags -c cgdelta.c
done
for switch in $(sed -n 's/^#ifndef \(CGD_WITH_.*\)/\1/p' "$top/src/config.h" | grep -v LIMITS) CGD_FULL; do
    capture $avr -DCGD_MINIMAL=1 "-D$switch=1" -E cgdelta.c
    check_equal "$switch with a 16-bit int: status" 1 "$status"
    has '32-bit int' err
done
capture $avr -DCGD_MINIMAL=1 -I"$top/src" -I"$top/port/lanes/portable" -E "$top/src/cgdelta.c"
check_equal 'separate files with a 16-bit int: status' 1 "$status"
has 'build the amalgamation' err

# The command line calls some inner functions too, so here they are exported.
for compiler in 'gcc -O2' 'clang -O0'; do
    rm -f program
    check "$compiler: the program" quietly $compiler -std=c99 -DCGD_INTERNAL=extern -I"$top/src" \
        -I"$top/port" -I"$top/port/lanes/portable" -D_XOPEN_SOURCE=700 -DCGD_MEMORY=16777216 cgdelta.c \
        -I"$top/src" "$top/port/posix/posix.c" "$top"/port/host/*.c "$BUILD"/obj/src/cli/*.o -o program
    check "$compiler: the vectors" quietly sh "$top/tests/vectors.sh" ./program
done

finish amalgamation
