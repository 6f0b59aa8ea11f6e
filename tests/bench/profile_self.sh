#!/bin/sh
# Profiles cgdelta under callgrind on generated inputs, one file for each scenario.
# Usage: profile_self.sh CGDELTA AARCH64_CGDELTA GENERATE FOLDER, all absolute
set -eu
generate=$3 folder=$4
valgrind=$(command -v valgrind) || {
    echo 'profile_self.sh: valgrind is missing' >&2
    exit 2
}
qemu=$(command -v qemu-aarch64) || {
    echo 'profile_self.sh: qemu-aarch64 is missing' >&2
    exit 2
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf "$folder"
mkdir -p "$folder"

# Relative names keep the checkout's path out of both the counts and the baseline.
cp "$1" "$scratch/cgdelta"
cp "$2" "$scratch/cgdelta-aarch64"
cd "$scratch"

generate_pair() {
    "$generate" -n 5000 "$@" >base
    "$generate" -n 5000 "$@" -c >cand
}

# profile SCENARIO OPTION...
# Counting starts in cgd_main, and pauses while the port searches the environment.
profile() {
    scenario=$1
    shift
    env -i "$valgrind" -q --tool=callgrind --callgrind-out-file=profile \
        --toggle-collect=cgd_main --toggle-collect=cgd_port_variable \
        ./cgdelta "$@" base cand >/dev/null
    mv profile "$folder/$scenario"
}

# The log has a line for each block that runs, so this pair is a small one.
profile_on_aarch64() {
    env -i "$qemu" -d in_asm,exec,nochain -D log ./cgdelta-aarch64 base cand >/dev/null
    ./cgdelta --snapshot "$folder/$1" log
}

generate_pair -p 130
profile cachegrind
profile full-table --memory 12K
generate_pair -p 130 -f callgrind -l 28
profile callgrind --no-causes
profile callgrind-causes
generate_pair -p 130 -f callgrind -l 28 -n 500
profile_on_aarch64 callgrind-causes-aarch64
generate_pair -p 130 -f instr -l 190
profile callgrind-instr --no-causes
generate_pair -p 130 -e
profile nine-events --show all
generate_pair
"$generate" -n 5000 -c -m >cand
profile renames-as-json --format json
