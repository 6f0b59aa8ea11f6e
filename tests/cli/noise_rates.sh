#!/bin/sh
# Thresholds on seeded histories: how often a clean run fails, and how often a regression passes.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

# For each kind, 200 histories of 20 totals, and then a base and a clean candidate from the same
# process. Jitter is a sum of four uniform draws, with a deviation of 0.3%; the two values are 1%
# apart; with steps, a third of the commits move the level by 2% to 10%, three in four downwards.
awk 'function draw() { seed = seed * 16807 % 2147483647; return seed / 2147483647 }
    function total(kind) {
        if (kind == "flat") return level
        if (kind == "two-valued") return level * (draw() < 0.5 ? 1 : 1.01)
        return level * (1 + (draw() + draw() + draw() + draw() - 2) * 0.0052)
    }
    BEGIN {
        seed = 2026
        split("flat jittery two-valued", kinds)
        for (k = 1; k <= 3; k++) for (steps = 0; steps <= 1; steps++) for (n = 0; n < 200; n++) {
            name = kinds[k] "/" steps "/" n
            level = 100000000
            for (run = 0; run < 20; run++) {
                if (steps && draw() < 1 / 3) level *= 1 + (0.02 + 0.08 * draw()) * (draw() < 0.75 ? -1 : 1)
                printf "%s,%d\n", name, total(kinds[k]) >"history"
            }
            base = total(kinds[k])
            printf "%s,%d,%d\n", name, base, total(kinds[k]) >"runs"
            printf "%s\tbase\tcand\n", name >"list"
        }
    }'
profile base f=1000
profile cand f=1001
run 0 --pairs list --history history

# Beside each threshold, the one that the formula gives with nothing set aside.
awk -F'[, %]+' 'function size(x) { return x < 0 ? -x : x }
    FILENAME == "history" {
        if ($1 == name) {
            change = size($2 - last) / last * 100
            for (at = count++; at > 0 && sorted[at - 1] > change; at--) sorted[at] = sorted[at - 1]
            sorted[at] = change
            fence = sorted[14] + 3 * (sorted[14] - sorted[4])
            plain[name] = fence > 0.2 ? fence : 0.2
        } else count = 0
        name = $1; last = $2
    }
    FILENAME == "out" && / threshold / { threshold[$2] = $(NF - 1) }
    FILENAME == "runs" {
        kind = $1; sub("/[0-9]*$", "", kind)
        if (!(kind in alarms)) order[++kinds] = kind
        alarms[kind] += ($3 / $2 - 1) * 100 >= threshold[$1]
        misses[kind] += ($3 * 1.05 / $2 - 1) * 100 < threshold[$1]
        plain_misses[kind] += ($3 * 1.05 / $2 - 1) * 100 < plain[$1]
        kept[kind] += size(threshold[$1] - plain[$1]) < 0.001
    }
    END {
        for (k = 1; k <= kinds; k++) {
            kind = label = order[k]; sub("/0", "", label); sub("/1", ", with steps", label)
            printf "| %s | %g%% | %g%% | %g%% | %g%% |\n", label, alarms[kind] / 2, misses[kind] / 2,
                plain_misses[kind] / 2, kept[kind] / 2
        }
    }' history out runs >rates

check_equal 'kinds of history' 6 "$(grep -c '' rates)"
while IFS= read -r row; do has "$row" "$root/docs/command-line.md"; done <rates
check_equal 'kinds with over 5% of false alarms' '' "$(awk -F'|' '$3 + 0 > 5' rates)"
check_equal 'kinds with steps whose misses did not fall by two thirds' '' \
    "$(awk -F'|' '$2 ~ /steps/ && $4 * 3 > $5 + 0' rates)"
check_equal 'kinds with no steps whose thresholds moved' '' "$(awk -F'|' '$2 !~ /steps/ && $6 + 0 < 95' rates)"

finish noise-rates
