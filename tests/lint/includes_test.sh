#!/bin/sh
# The check of the include direction fails on each kind of fault.
set -u
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/lib.sh
. "$here/../lib.sh"
cd "$scratch" || exit
table=$here/includes.txt

# judge STATUS FILE:HEADER...: checks a tree in which each file includes that header.
judge() {
    expected=$1
    shift
    rm -rf src
    for pair; do
        mkdir -p "$(dirname "src/${pair%:*}")"
        echo "#include \"${pair#*:}\"" >>"src/${pair%:*}"
    done
    # shellcheck disable=SC2046 # the names have no blanks
    capture awk -f "$here/includes.awk" "$table" $(find src -type f)
    check_equal "status for $*" "$expected" "$status"
}

judge 0 read/a/a.c:store/records/records.h read/a/a.c:read/b.h read/b.h:base/span.h cli/a.c:report/text.h
judge 1 base/a.c:report/text.h
has 'src/base/a.c:1: base may not include report/text.h'
judge 1 read/a.c:analyse/rows.h
judge 1 report/a.c:store/table.h
judge 1 read/a.c:read/../analyse/rows.h
judge 1 cli/a.c:analyse/checks.h
judge 1 novel/a.c:cgdelta.h
has 'novel has no row'
judge 1 base/a.h:base/b.h base/b.h:base/c.h base/c.h:base/a.h
has 'a circle of includes'
judge 1 base/a.c:base/b.h base/b.c:base/a.h
judge 0 base/a.c:base/a.h base/b.c:base/a.h

table=$scratch/table
printf 'text write\nwrite text\n' >"$table"
judge 1 text/a.c:cgdelta.h
has 'write has no row above'

finish includes
