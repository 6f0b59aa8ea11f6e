# Checks that includes point one way. Reads the table, then every file of src/, from the top folder.

function complain(message) {
    print message
    has_failed = 1
}

function part_of(path) {
    sub(/^src\//, "", path)
    sub(/\/.*/, "", path)
    return path
}

# A C file and its header count as one.
function module_of(path) {
    sub(/\.[ch]$/, "", path)
    return path
}

function is_allowed(part, header,    words, count, at, is_refusal, verdict) {
    count = split(part " cgdelta.h config.h base " allowed[part], words, " ")
    for (at = 1; at <= count; at++) {
        is_refusal = sub(/^!/, "", words[at])
        if (words[at] == header || index(header, words[at] "/") == 1)
            verdict = !is_refusal
    }
    return verdict
}

function find_circle(file, path,    headers, at) {
    if (file in is_open)
        complain("a circle of includes:" substr(path, index(path " ", " " file " ")) " " file)
    if (file in is_visited)
        return
    is_visited[file] = is_open[file] = 1
    for (at = split(includes[file], headers, " "); at > 0; at--)
        find_circle(headers[at], path " " file)
    delete is_open[file]
}

NR == FNR {
    table = FILENAME
    for (field = 2; field <= NF && $1 !~ /^#/; field++) {
        if (!(part_of($field) in allowed) && $field !~ /^(!|[a-z]*\.h$)/)
            complain(table ":" FNR ": " $field " has no row above this one")
        allowed[$1] = allowed[$1] " " $field
    }
    allowed[$1] = allowed[$1] ""
    next
}

FNR == 1 && !(part_of(FILENAME) in allowed) && FILENAME !~ /^src\/(cgdelta|config|edits)\.h$/ {
    complain(FILENAME ": " part_of(FILENAME) " has no row in " table)
}

/^ *# *include *"/ {
    split($0, quoted, "\"")
    module = files[++file_count] = module_of(FILENAME)
    if (module != module_of("src/" quoted[2]) && quoted[2] !~ /^(cgdelta|edits)\.h$/)
        includes[module] = includes[module] " " module_of("src/" quoted[2])
    if (quoted[2] ~ /\.\.\// || !is_allowed(part_of(FILENAME), quoted[2]))
        complain(FILENAME ":" FNR ": " part_of(FILENAME) " may not include " quoted[2] "; see " table)
}

END {
    for (file = 1; file <= file_count; file++)
        find_circle(files[file], "")
    exit has_failed
}
