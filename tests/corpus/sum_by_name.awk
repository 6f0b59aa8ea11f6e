# Adds up the lines of NAME<TAB>FIGURE... that share a name, and drops those that come to zero.
BEGIN { FS = "\t" }
{
    names[$1] = NF
    for (i = 2; i <= NF; i++) sum[$1, i] += $i
}
END {
    for (name in names) {
        line = name
        has_cost = 0
        for (i = 2; i <= names[name]; i++) {
            line = line sprintf("\t%.0f", sum[name, i])
            if (sum[name, i] != 0) has_cost = 1
        }
        if (has_cost) print line
    }
}
