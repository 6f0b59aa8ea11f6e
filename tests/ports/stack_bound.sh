#!/bin/sh
# The stack bound on small programs whose answer is known, for each instruction set.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
cd "$scratch" || exit
mkdir src obj
cat >src/sample.c <<'END'
#define FRAME(size) volatile char frame[size]; frame[count] = 1
#define APART __attribute__((noinline))
void (*volatile hook)(void);
volatile int count;
APART void leaf(void) { FRAME(1000); }
APART void middle(void) { FRAME(2000); leaf(); frame[0] = 2; }
APART void by_tail_call(void) { middle(); }
APART void link(void) { FRAME(4000); hook(); frame[0] = 2; }
APART void by_pointer(void) { hook = count ? link : middle; hook(); }
APART void pong(void);
APART void ping(void) { if (count) pong(); count++; }
APART void pong(void) { ping(); count++; }
APART void itself(void) { if (count) itself(); count++; }
APART void elastic(void) { FRAME(count); }
END

# bound TABLE ROOT: prints the bound in whole thousands, or else the reason that there is none.
bound() {
    echo "$1" >table
    CALLBACKS=table sh "$top/port/footprint/stack.sh" ./image "$2" 2>&1 |
        awk '{ print $1 ~ /^[0-9]+$/ ? int($1 / 1000) : $0 }'
}

# shellcheck disable=SC2317 # called through check
is_refused() {
    bound "$2" "$3" | grep -q "no stack bound: .*$1"
}

chained='src/sample.c middle link*2'
for compiler in gcc 'arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb' 'arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb' \
    'clang --target=aarch64-linux-gnu' 'clang --target=armv7a-linux-gnueabi' 'clang --target=powerpc-linux-gnu' \
    'clang --target=riscv64-linux-gnu -mno-relax' 'clang --target=riscv32-unknown-elf -mno-relax'; do
    case $compiler in
    gcc) if [ "$(uname -m)" = x86_64 ]; then compiler='gcc -mno-red-zone'; fi ;;
    clang*) compiler="$compiler -fuse-ld=lld -w" ;;
    esac
    $compiler -Os -g1 -ffreestanding -ffunction-sections -fomit-frame-pointer -fno-pie \
        -fno-stack-protector -fno-asynchronous-unwind-tables -fno-unwind-tables \
        -fdebug-prefix-map="$PWD"=. -c src/sample.c -o obj/sample.o
    rm -f image
    $compiler -static -nostdlib -Wl,-e,leaf obj/sample.o -o image

    check_equal "$compiler: calls" 3 "$(bound "$chained" middle)"
    check_equal "$compiler: a tail call" 3 "$(bound "$chained" by_tail_call)"
    check_equal "$compiler: a chain of callbacks" 11 "$(bound "$chained" by_pointer)"
    check_equal "$compiler: patterns" 11 "$(bound 'src/* mid* link*2' by_pointer)"
    check "$compiler: an endless chain" is_refused recursive 'src/sample.c middle link' by_pointer
    check "$compiler: an unlisted callback" is_refused 'taken of link' 'src/sample.c middle' leaf
    check "$compiler: an unlisted caller" is_refused 'a pointer' '- middle link' by_pointer
    check "$compiler: recursion" is_refused recursive "$chained" itself
    check "$compiler: mutual recursion" is_refused recursive "$chained" ping
    check "$compiler: a variable frame" is_refused 'no fixed size' "$chained" elastic
done

finish stack-bound
