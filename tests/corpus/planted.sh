#!/bin/sh
# From source to verdict: a regression planted in a program that is profiled here comes first.
. tests/corpus/common.sh

# Valgrind 3.19 cannot read clang's DWARF 5.
${CC:-cc} -O0 -gdwarf-4 "$here/planted.c" -o old
${CC:-cc} -O0 -gdwarf-4 -DREGRESSED "$here/planted.c" -o new

for tool in callgrind cachegrind; do
    for side in old new; do
        valgrind -q --tool="$tool" "--$tool-out-file=$side.$tool" "./$side" 2>valgrind.log ||
            cat valgrind.log
    done
    compare "old.$tool" "new.$tool"
    expect '.rows[0] | [.name, .status, .delta.Ir > 0] | join(" ")' 'find_slot changed true'
    expect '[named("scramble")] | length' 0
    "$cgdelta" --limit 2% "old.$tool" "new.$tool" >/dev/null
    check_equal "$tool: the regression fails the gate" 1 $?
    "$cgdelta" --limit 2% "new.$tool" "old.$tool" >/dev/null
    check_equal "$tool: its fix passes the gate" 0 $?
done

finish_corpus planted
