# Turns a flat report without percentages into lines of NAME<TAB>FIGURE..., by the variable `key`:
# function, file-function, or caller. For the last, the report is a --tree=caller one, and a line is
# CALLEE<TAB>CALLER<TAB>CALLS<TAB>FIGURE...

function without_object(name) {
    sub(/ \[([^] ]*\/[^]]*|\?\?\?)?\]$/, "", name)
    return name
}

function without_file(name) {
    sub(/^([A-Z]:|php:internal)/, "", name)
    sub(/^[^:]*<internal:/, "", name)
    sub(/^[^:]*:/, "", name)
    return name
}

{ sub(/\r$/, "") }
/^Events shown:/ { events = NF - 2 }
/ file:function$/ { in_table = 1; getline; next }
/^-----/ { in_table = 0 }
!in_table || NF == 0 { next }

{
    name = $0
    figures = ""
    for (i = 1; i <= events; i++) {
        figures = figures "\t" ($i == "." ? 0 : $i)
        sub(/^ *[^ ]+ +/, "", name)
    }
    gsub(/,/, "", figures)
    gsub(/\r/, "", name)
    name = without_object(name)
    sub(/^:/, "???:", name)
}
key == "file-function" { print name figures }
key == "function" { print without_file(name) figures }
key == "caller" && name ~ /^< / {
    match(name, / \([0-9,]+x\)$/)
    calls = substr(name, RSTART)
    gsub(/[^0-9]/, "", calls)
    callers[++count] = without_file(substr(name, 3, RSTART - 3)) "\t" calls figures
}
key == "caller" && name ~ /^\* / {
    sub(/^\* +/, "", name)
    for (; count > 0; count--) print without_file(name) "\t" callers[count]
}
