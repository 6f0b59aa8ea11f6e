#!/bin/sh
# Prints the most stack, in bytes, that a call of any ROOT can use, and then the deepest path.
# It reads the linked code, so it sees what the compiler inlined and the helpers that it added:
# calls come from the disassembly, and frame sizes from DWARF. A tail call replaces its caller's frame.
# A call through a pointer may reach what callbacks.txt lists for its file, which is taken on trust.
# Recursion, a frame of unknown size, or a pointer or callback that is not listed is an error.
#   stack.sh IMAGE ROOT...
#   CALLBACKS   a table to use instead of callbacks.txt
#   HAS_LIBC    if set, code that has no line records is a C library's, and is not counted
# The image's objects must be in the folder obj beside it.
set -eu
here=$(dirname "$0")
image=$1
shift
{
    echo '== frames'
    llvm-dwarfdump --debug-frame "$image"
    echo '== relocations'
    find "$(dirname "$image")/obj" -name '*.o' -exec llvm-readelf --relocations {} +
    echo '== code'
    llvm-objdump --disassemble --line-numbers --no-show-raw-insn "$image"
} | LC_ALL=C awk -f "$here/code.awk" |
    LC_ALL=C awk -v roots="$*" -v image="$image" -v has_libc="${HAS_LIBC-}" -f "$here/stack.awk" \
        "${CALLBACKS-$here/callbacks.txt}" -
