#!/bin/sh
# Profiles cgdelta under callgrind on generated inputs, one file for each scenario.
# Usage: profile_self.sh CGDELTA GENERATE FOLDER, all absolute
set -eu
generate=$2 folder=$3
valgrind=$(command -v valgrind) || {
    echo 'profile_self.sh: valgrind is missing' >&2
    exit 2
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf "$folder"
mkdir -p "$folder"

# Relative names keep the checkout's path out of both the counts and the baseline.
cp "$1" "$scratch/cgdelta"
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

generate_pair -p 130
profile cachegrind
profile full-table --memory 12K
generate_pair -p 130 -f callgrind -l 28
profile callgrind
generate_pair -p 130 -f instr -l 190
profile callgrind-instr
generate_pair
"$generate" -n 5000 -c -m >cand
profile renames-as-json --format json
