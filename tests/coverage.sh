#!/bin/sh
# usage: coverage.sh OBJECT_FOLDER GOAL
# Prints the share of src/'s branches that were taken, for each file and in all, and fails below
# GOAL percent. A function in a header is compiled many times, and its copies count as one.
find "$1/src" -name '*.gcno' -exec gcov --branch-probabilities --branch-counts --stdout {} + 2>/dev/null |
    awk -v goal="$2" '
    /^ *-: *0:Source:/ { file = $0; sub(/.*Source:/, "", file) }
    /^ *[-#=0-9*]+: *[0-9]+:/ { split($0, parts, ":"); line = parts[2] + 0 }
    /^branch/ && file ~ /^src\// { owner[file ":" line ":" $2] = file; taken[file ":" line ":" $2] += $3 == "taken" && $4 > 0 }
    END {
        for (branch in owner) {
            count[owner[branch]]++; hit[owner[branch]] += taken[branch] > 0
            all++; all_hit += taken[branch] > 0
        }
        for (file in count) printf "%5.1f%%  %4d of %4d  %s\n", 100 * hit[file] / count[file], hit[file], count[file], file | "sort -n"
        close("sort -n")
        met = all > 0 && 100 * all_hit >= goal * all
        printf "%d of %d branches: %.1f%%\ncoverage: %d passed, %d failed\n", all_hit, all, all ? 100 * all_hit / all : 0, met, !met
        exit !met
    }'
