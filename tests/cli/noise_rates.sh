#!/bin/sh
# Thresholds on seeded histories: how often a clean run fails, and how often a regression passes.
# With SHOW=1, it prints the rates.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# For each kind, 200 histories of 20 totals, and then a base and a clean candidate from the same
# process. Jitter is a sum of four uniform draws, with a deviation of 0.3%. With steps, a third of
# the commits move the level by 2% to 10%, three in four downwards. With reverts, a fifth of them
# cost 5% to 20% more, for that commit alone.
awk 'function draw() { seed = seed * 16807 % 2147483647; return seed / 2147483647 }
    function total(kind) {
        return kind == "flat" ? level : level * (1 + (draw() + draw() + draw() + draw() - 2) * 0.0052)
    }
    BEGIN {
        seed = 2026
        split("flat jittery", kinds)
        split("level steps reverts", moves)
        for (k = 1; k <= 2; k++) for (m = 1; m <= 3; m++) for (n = 0; n < 200; n++) {
            name = kinds[k] "-" moves[m] "/" n
            level = 100000000
            for (run = 0; run < 20; run++) {
                if (m == 2 && draw() < 1 / 3) level *= 1 + (0.02 + 0.08 * draw()) * (draw() < 0.75 ? -1 : 1)
                rise = m == 3 && draw() < 0.2 ? 1.05 + 0.15 * draw() : 1
                printf "%s,%d\n", name, total(kinds[k]) * rise >"history"
            }
            base = total(kinds[k])
            printf "%s %d %d\n", name, base, total(kinds[k]) >"runs"
            printf "%s\tbase\tcand\n", name >"list"
        }
    }'
profile base f=1000
profile cand f=1001
run 0 --pairs list --history history --format json

# A false alarm is a clean run that fails; a miss is a growth of 5% that passes. Both are in percent.
awk -F'[", ]+' '
    FILENAME == "out" && /^  "name"/ { name = $4 }
    FILENAME == "out" && /^  "noise"/ { threshold[name] = $4 + 0 }
    FILENAME == "runs" && $1 in threshold {
        kind = $1
        sub("/.*", "", kind)
        alarms[kind] += ($3 / $2 - 1) * 100 >= threshold[$1]
        misses[kind] += ($3 * 1.05 / $2 - 1) * 100 < threshold[$1]
    }
    END { for (kind in alarms) print kind, alarms[kind] / 2, misses[kind] / 2 }' out runs | sort >rates
[ -z "${SHOW-}" ] || cat rates

check_equal 'kinds of history' 6 "$(grep -c '' rates)"
check_equal 'kinds with over 2% of false alarms' '' "$(awk '$2 > 2' rates)"
check_equal 'kinds with over 10% of misses' '' "$(awk '$3 > 10' rates)"
check_equal 'flat kinds with any' '' "$(awk '/^flat/ && $2 + $3 > 0' rates)"

finish noise-rates
