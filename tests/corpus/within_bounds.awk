# Fails unless every row of the second file holds against the true rows of the first. Both come from
# `bounds` in answer.jq, and the first is sorted by base cost. A row without a name must fit some
# true row. The variables `base_extra` and `cand_extra` widen every slack.
BEGIN { FS = "\t" }

function fits(base, cand) {
    return base >= $4 && base <= $4 + $6 + base_extra && cand >= $5 && cand <= $5 + $7 + cand_extra
}

function fits_some_row(    low, high, middle) {
    if (($1, $4, $5) in exists) return 1
    low = 1
    for (high = count + 1; low < high;) {
        middle = int((low + high) / 2)
        if (bases[middle] < $4 + 0) low = middle + 1
        else high = middle
    }
    for (; low <= count && bases[low] <= $4 + $6; low++) {
        if (events[low] == $1 && fits(bases[low], cands[low])) return 1
    }
    return 0
}

function complain(why) {
    if (++wrong <= 3) print "  " why ": " substr($0, 1, 240)
}

FILENAME == ARGV[1] {
    events[++count] = $1
    bases[count] = $4 + 0
    cands[count] = $5 + 0
    statuses[count] = $3
    place[$1, $2] = count
    exists[$1, $4, $5] = 1
    next
}
{ rows++ }
$3 != "uncertain" && $6 + $7 > 0 { complain("has slack, yet is not uncertain") }
$2 == "" { if (!fits_some_row()) complain("fits no true row"); next }
{ at = place[$1, $2] }
seen[$1, $2]++ { complain("listed twice") }
!fits(bases[at] + 0, cands[at] + 0) { complain(sprintf("truly %.0f %.0f", bases[at], cands[at])) }
$3 != "uncertain" && base_extra + cand_extra == 0 && $3 != statuses[at] {
    complain("truly " statuses[at])
}
END { exit wrong > 0 || count == 0 || rows < least_rows }
