#!/bin/sh
# Runs an image under QEMU, and shows what it prints up to the line "done".
#   qemu.sh lm3s6965evb|mega2560 IMAGE
set -u
board=$1 image=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkfifo "$work/line"

case $board in
mega2560) set -- qemu-system-avr -bios "$image" ;;
*) set -- qemu-system-arm -kernel "$image" ;;
esac
timeout 60 "$@" -M "$board" -nodefaults -nic none -display none -monitor none -serial stdio \
    </dev/null >"$work/line" 2>"$work/errors" &
while IFS= read -r line; do
    printf '%s\n' "$line"
    if [ "$line" = 'done' ]; then
        kill "$!"
        exit 0
    fi
done <"$work/line"
cat "$work/errors" >&2
exit 1
