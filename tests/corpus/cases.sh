#!/bin/sh
# Inputs that other tools got wrong, against the answers in cases/README.md.
. tests/corpus/common.sh

pair() {
    name=$corpus/cases/$1
    shift
    compare "$@" "$name.base" "$name.cand"
}

lone() {
    name=$corpus/cases/$1.in
    shift
    compare --all "$@" "$name" "$name"
}

pair llvm-suffix
expect '.total | sides' '540 570'
expect '.rows[] | .name + " " + sides' 'kiln::fire 500 530'

pair temp-dir
expect '.total | sides' '1000 1025'
expect '.rows | briefs' 'glaze::mix changed 25'
pair temp-dir --by file-function
expect '.rows[] | .delta.Ir' 25

pair mangled-names
expect '.total | sides' '950 960'
expect '.rows[] | .name + " " + sides' 'kiln::oven::preheat 900 910'

for rule in 's#/toolchain/[^/]*/##' 's/\/toolchain\/[^\/]*\///'; do
    pair regex-delimiter --by file-function --mod-filename "$rule"
    expect '.total | sides' '500 480'
    expect '.rows | briefs' 'lib/vec.rs:grow changed -20'
done

pair event-lists --show all
expect '.events | join(" ")' Ir
expect '.total | sides' '1200 1290'
expect '.rows | briefs' 'fire changed 100, cool changed -10'

lone summary-zero
expect '.total | sides' '100 100'
expect costs 'cool 30, fire 70'

lone percent-and-source
expect '.total | sides' '10000 10000'
expect costs 'fire 9500, main 500'

lone id-defined-twice
expect '.total | sides' '42 42'
expect '.rows | length' 2

lone compressed-names
expect .total.base.Time 100
expect costs 'price 75, {main} 25'

lone same-name-two-files
expect costs 'setup 100'
lone same-name-two-files --by file-function
expect '[named(":setup") | .base | lead] | sort | @sh' '30 70'

lone recursion
expect 'named("descend") | sides' '90 90'
lone recursion --inclusive
expect 'named("descend") | sides' '90 90'

refused 2 'cut short' "$corpus/cases/truncated.in" "$corpus/cases/truncated.in"

lone gzip-input
expect .total.base.Time 60
expect costs 'price 45, {main} 15'

finish_corpus cases
