#!/bin/sh
# Runs a board's image under QEMU as if it were the program itself.
#   qemu.sh BOARD IMAGE [ARGUMENT]...
set -u
export LC_ALL=C
board=$1 image=$2
shift 2

# The board splits its command line at spaces, and QEMU splits its option at commas.
config=enable=on,target=native,arg=cgdelta
for argument; do
    case $argument in
    *[\\\ ,]*) argument=$(printf '%s\n' "$argument" | sed 's/[\\ ]/\\&/g; s/,/,,/g') ;;
    esac
    config=$config,arg=$argument
done

case $board in
rv32-virt) set -- qemu-system-riscv32 -M virt -m 8M -bios none ;;
*) set -- qemu-system-arm -M "$board" ;;
esac
{
    errors=$("$@" -nodefaults -nic none -display none -monitor none -serial none \
        -semihosting-config "$config" -kernel "$image" 2>&1 >&3)
    status=$?
} 3>&1

# QEMU remarks on two devices of the lm3s6965evb that nothing here uses.
if [ -n "$errors" ]; then
    printf '%s\n' "$errors" | sed '/nic stellaris_enet.* has no peer/d; /^Timer with period zero/d' >&2
fi
exit "$status"
