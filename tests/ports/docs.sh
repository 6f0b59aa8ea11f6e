#!/bin/sh
# The shell blocks of docs/embedding.md and docs/figures.md, as written.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
cd "$scratch" || exit
ln -s "$BUILD" build
ln -s "$top/port" "$top/vectors" .

cp build/amalgamation/cgdelta.[ch] .
check 'the flags for a firmware' quietly sh -c "$(fenced sh "$top/docs/embedding.md" 1)"
check 'they link with no C library' quietly arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -ffreestanding \
    -nostdlib -I"$top/src" -Wl,--entry=cgd_init cgdelta.o port/runtime/mem_small.c

fenced text "$top/docs/embedding.md" 2 >expected
capture sh -c "$(fenced sh "$top/docs/embedding.md" 2)"
expect_report 'the example' expected

"$BUILD/cgdelta" --no-causes --top 3 "$old" "$new" >expected
capture sh -c "$(fenced sh "$top/docs/embedding.md" 3)"
expect_report semihosting expected

# The block leaves its emulator running.
"$BUILD/cgdelta" --top 3 "$old" "$new" >expected
capture sh -c "$(fenced sh "$top/docs/embedding.md" 4); status=\$?; kill -KILL \$!; exit \$status"
check_equal 'a serial line: status' 0 "$status"
check 'a serial line: report' cmp expected out

capture sh -c "$(fenced sh "$top/docs/figures.md" 1)"
check 'the stack bound, and its path' grep -q '^[0-9][0-9]* .*cgd_main' out

finish ports-docs
