# Finds the deepest path through a call graph. Reads the table of callbacks, then code.awk's facts.

function fail(reason) {
    print image ": no stack bound: " reason >"/dev/stderr"
    exit 1
}

function add_edge(from, to, is_jump) {
    if (!((from, to) in jumps)) {
        callee[from, ++callees[from]] = to
        jumps[from, to] = is_jump
    } else if (!is_jump) {
        jumps[from, to] = 0
    }
}

# In the table, * stands for any text.
function fits(text, pattern) {
    gsub(/[.]/, "[.]", pattern)
    gsub(/[*]/, ".*", pattern)
    return text ~ ("^" pattern "$")
}

function is_named(callback, list,    patterns, at) {
    for (at = split(list, patterns, " "); at > 0; at--)
        if (fits(callback, patterns[at]))
            return 1
    return 0
}

function add_callbacks(from, file,    caller, list, callback, found, places) {
    if ((from, file) in has_callbacks)
        return
    has_callbacks[from, file] = 1
    for (caller in targets)
        if (fits(file, caller))
            list = list targets[caller]
    if (list == "")
        fail(name[from] " in " file " calls through a pointer; add the file to callbacks.txt")
    for (callback in taken)
        if (callback in addresses && is_named(callback, list))
            for (found = split(addresses[callback], places, " "); found > 0; found--)
                add_edge(from, places[found], 0)
}

# `links` lists the chained sinks that are on the stack already. Gives -1 for a path that the
# table rules out.
function depth(at, links,    state, copy, edge, to, below, total) {
    if (name[at] in most) {
        copy = links
        if (gsub(" " name[at] " ", "", copy) >= most[name[at]])
            return -1
        links = links " " name[at] " "
    }
    state = at links
    if (state in deepest)
        return deepest[state]
    if (state in is_on_path)
        fail(name[at] " is recursive")
    if (has_libc && !(at in has_source))
        return -1
    if (!(at in frame) || at in unbounded)
        fail("the frame of " (name[at] != "" ? name[at] : at) " has no fixed size on record")
    for (edge = 1; edge <= pointers[at]; edge++)
        add_callbacks(at, pointer_file[at, edge])

    is_on_path[state] = 1
    total = frame[at]
    path[state] = name[at] ":" frame[at]
    for (edge = 1; edge <= callees[at]; edge++) {
        to = callee[at, edge]
        below = depth(to, links)
        if (below >= 0 && below + (jumps[at, to] ? 0 : frame[at]) > total) {
            total = below + (jumps[at, to] ? 0 : frame[at])
            path[state] = name[at] ":" (total - below) " " path_of(to, links)
        }
    }
    delete is_on_path[state]
    return deepest[state] = total
}

function path_of(at, links) {
    return path[at links (name[at] in most ? " " name[at] " " : "")]
}

FILENAME != "-" && NR == FNR {
    for (field = 2; field <= NF && $1 !~ /^#/; field++) {
        word = $field
        if (match(word, /[*][0-9]+$/)) {
            word = substr(word, 1, RSTART - 1)
            most[word] = substr($field, RSTART + 1) + 0
        }
        targets[$1] = targets[$1] " " word
        listed = listed " " word
    }
    next
}

$1 == "function" { name[$2] = $3; addresses[$3] = addresses[$3] " " $2 }
$1 == "frame" && $3 + 0 >= frame[$2] + 0 { frame[$2] = $3 + 0 }
$1 == "unbounded" { unbounded[$2] = 1 }
$1 == "source" && $3 ~ /^(src|port)\// { has_source[$2] = 1 }
$1 == "taken" { taken[$2] = 1 }
$1 == "call" || $1 == "jump" { add_edge($2, $3, $1 == "jump") }
$1 == "pointer" { pointer_file[$2, ++pointers[$2]] = $3 }

END {
    for (at in name)
        if (at in frame && name[at] in taken && !is_named(name[at], listed))
            unlisted = unlisted " " name[at]
    if (unlisted != "")
        fail("the address is taken of" unlisted "; add each to callbacks.txt")
    bound = -1
    for (count = split(roots, root, " "); count > 0; count--) {
        if (split(addresses[root[count]], places, " ") != 1)
            fail("there is no one function " root[count])
        if (depth(places[1], "") > bound) {
            bound = depth(places[1], "")
            deepest_path = path_of(places[1], "")
        }
    }
    if (bound < 0)
        fail("the code has no line records")
    print bound, deepest_path
}
