#!/bin/sh
# Has the board on a serial line compare the two sides on standard input, and passes on its
# report, errors and exit status.
#   send.sh LINE [OPTION]... <both-sides
# LINE is a terminal device in raw mode, or the name given to QEMU's `-serial pipe:LINE`.
set -eu
export LC_ALL=C
end=$(printf '\004') ready=$(printf '\006') quote=$(printf '\020') error_line=$(printf '\025')

if [ -p "$1.out" ]; then exec 3<"$1.out" 4>"$1.in"; else exec 3<>"$1" 4>&3; fi
shift

give_up() {
    echo "send.sh: $1; reset the board" >&2
    exit 2
}

put_line() {
    case $1 in
    *"$quote"*) printf '%s\n' "$1" | sed "s/${quote}D/$end/g; s/${quote}U/$error_line/g; s/${quote}P/$quote/g" ;;
    *) printf '%s\n' "$1" ;;
    esac
}

[ "$(dd bs=1 count=1 <&3 2>/dev/null)" = "$ready" ] || give_up "no ready byte came"

{
    printf '%s\n' cgdelta "$@" | sed 's/[\\ ]/\\&/g' | paste -s -d ' ' -
    cat
} | sed "s/$quote/${quote}P/g; s/$end/${quote}D/g" >&4
printf %s "$end" >&4

while IFS= read -r line <&3; do
    case $line in
    *"$end"[0-9]) exit "${line#*"$end"}" ;;
    "$error_line"*) put_line "${line#?}" >&2 ;;
    *) put_line "$line" ;;
    esac
done
give_up "the line closed before the status came"
