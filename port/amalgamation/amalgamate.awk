# Joins the library's C files, given as arguments, into one that needs only cgdelta.h beside it.
#
# Each header is copied once, before the first file that includes it. A C file's macros end with it,
# and a name that two files declare gets a suffix wherever one of them is in sight.
# Declarations are recognised by the layout that clang-format gives them.
#   -v with_lines=1   says which source file and line each line came from

function fail(reason) {
    print "amalgamate.awk: " reason >"/dev/stderr"
    exit 1
}

function exists(path,    line, status) {
    status = (getline line <path)
    close(path)
    return status >= 0
}

function find_header(name) {
    if (("src/" name) in line_count || exists("src/" name))
        return "src/" name
    if (("port/lanes/portable/" name) in line_count || exists("port/lanes/portable/" name))
        return "port/lanes/portable/" name
    fail("there is no header " name)
}

function declare(file, name) {
    if (!((file, name) in is_declared)) {
        is_declared[file, name] = 1
        names[file] = names[file] " " name
        suffix[file, name] = ++owners[name]
    }
}

function declare_last_word(file, code) {
    if (match(code, /[A-Za-z_][A-Za-z0-9_]* *$/)) {
        code = substr(code, RSTART)
        sub(/ +$/, "", code)
        declare(file, code)
    }
}

function declare_constants(file, code,    items, count) {
    sub(/.*[{]/, "", code)
    sub(/[}].*/, "", code)
    for (count = split(code, items, ","); count > 0; count--) {
        sub(/=.*/, "", items[count])
        if (items[count] ~ /^ *[A-Z][A-Z0-9_]* *$/)
            declare_last_word(file, items[count])
    }
}

# The name, if the line starts the prototype or the definition of a function that files share.
function exported(line) {
    if (line ~ /^(static|typedef|extern) / || !match(line, /^[a-z][^(=]*[ *]cgd_[a-z0-9_]*[(]/))
        return ""
    line = substr(line, 1, RLENGTH - 1)
    sub(/.*[ *]/, "", line)
    return line
}

# Notes what a line, less its comments, declares at file scope.
function scan(file, code) {
    if (code ~ /^(typedef )?enum .*[{]/)
        is_in_enum = 1
    if (is_in_enum)
        declare_constants(file, code)
    if (code ~ /[}]/)
        is_in_enum = 0
    if (code ~ /^(typedef )?(struct|union|enum) [a-z_0-9]+ [{]/ && code !~ / cgd[a-z_0-9]* [{]/)
        declare_last_word(file, substr(code, 1, index(code, "{") - 1))
    if (file ~ /\.c$/ && exported(code) != "" && code !~ /;$/)
        definer[exported(code)] = file
    if (code ~ /^(static|typedef|[}]) /) {
        sub(/^(typedef [^=]*|static const struct [^=]*)?[}]/, "", code)
        sub(/[(][*]/, "", code)
        if (sub(/[][();=].*/, "", code))
            declare_last_word(file, code)
    }
}

function load(file,    line, count, code, is_in_comment, at, parts) {
    if (file in line_count)
        return
    while ((getline line <file) > 0) {
        text[file, ++count] = code = line
        if (is_in_comment && !sub(/.*[*]\//, "", code))
            continue
        gsub(/"[^"]*"|\/[*]([^*]|[*][^\/])*[*]\//, "", code)
        is_in_comment = sub(/\/[*].*/, "", code)
        scan(file, code)
    }
    close(file)
    if (count == 0)
        fail(file " is missing or empty")
    line_count[file] = count
    for (at = 1; at <= count; at++)
        if (split(text[file, at], parts, "\"") > 1 && parts[1] == "#include ")
            load(header[file, at] = find_header(parts[2]))
}

# Whether the file is of no use to a minimal build, and may assume a 32-bit int.
function needs_32_bits(file) {
    return file ~ /^src\/(input|read|edits|snapshot|names\/(regex|short|family|rust_v0)|store\/(lines|edits)|analyse\/(pairing|edits|line_))/
}

# Renames the clashing names of `seen` and its headers for the length of `file`.
function rename_clashes(file, seen,    list, at) {
    if ((file, seen) in is_in_sight)
        return
    is_in_sight[file, seen] = 1
    for (at = split(names[seen], list, " "); at > 0; at--)
        if (owners[list[at]] > 1 || list[at] in definer) {
            print "#define " list[at] " " list[at] "_" suffix[seen, list[at]] "_of_" owners[list[at]]
            ending[file] = ending[file] "#undef " list[at] "\n"
        }
    for (at = 1; at <= line_count[seen]; at++)
        if ((seen, at) in header)
            rename_clashes(file, header[seen, at])
}

function copy(file,    at, line) {
    if (file in is_copied)
        return
    is_copied[file] = 1
    for (at = 1; at <= line_count[file]; at++)
        if ((file, at) in header)
            copy(header[file, at])
    print "\n/* ======== " file " ======== */\n"
    rename_clashes(file, file)
    if (with_lines)
        print "#line 1 \"" file "\""
    for (at = 1; at <= line_count[file]; at++) {
        line = text[file, at]
        if (file ~ /\.c$/ && match(line, /^#define [A-Za-z0-9_]+/))
            ending[file] = ending[file] "#undef " substr(line, 9, RLENGTH - 8) "\n"
        if (file ~ /\.h$/ && exported(line) in definer)
            line = (needs_32_bits(definer[exported(line)]) ? "CGD_INTERNAL_32 " : "CGD_INTERNAL ") line
        if (text[file, at - 1] ~ /^#define CGD_DECLARE_/)
            sub(/[a-z]/, "CGD_INTERNAL &", line)
        if (!((file, at) in header))
            print line
        else if (with_lines)
            print ""
    }
    printf "%s", ending[file]
}

# Of all the switches, only that for limits works with a 16-bit int.
function refuse_switches(config,    at, words) {
    for (at = 1; at <= line_count[config]; at++)
        if (split(text[config, at], words, " ") == 2 && words[1] == "#ifndef" &&
            words[2] ~ /^CGD_WITH_/ && words[2] != "CGD_WITH_LIMITS")
            print "#if " words[2] " && UINT_MAX < 0xFFFFFFFF\n#error \"" words[2] \
                " needs a 32-bit int; build with -DCGD_MINIMAL=1 alone\"\n#endif"
}

function copy_files(wide,    at) {
    for (at = 1; at < ARGC; at++)
        if (needs_32_bits(ARGV[at]) == wide)
            copy(ARGV[at])
}

BEGIN {
    for (argument = 1; argument < ARGC; argument++)
        load(ARGV[argument])
    while ((getline preface <"port/amalgamation/preface.txt") > 0)
        print preface
    is_copied["src/cgdelta.h"] = 1
    copy("src/config.h")
    refuse_switches("src/config.h")
    copy_files(0)
    print "\n#if UINT_MAX >= 0xFFFFFFFF"
    copy_files(1)
    print "\n#endif /* a 32-bit int */"
}
