#!/bin/sh
# inputs.sh GENERATE FOLDER: writes the pairs that the benchmarks of .cgdelta compare.
set -eu
generate=$1 folder=$2
mkdir -p "$folder"

# pair NAME OPTION...
pair() {
    name=$1
    shift
    "$generate" -n 5000 "$@" >"$folder/$name.base"
    "$generate" -n 5000 "$@" -c >"$folder/$name.cand"
}

pair cachegrind -p 130
pair events -p 130 -e
pair callgrind -p 130 -f callgrind -l 28
pair instr -p 130 -f instr -l 190
pair small -p 130 -f callgrind -l 28 -n 500 # QEMU's log has a line for each block that runs
pair moved
"$generate" -n 5000 -c -m >"$folder/moved.cand"
