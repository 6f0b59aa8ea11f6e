#!/bin/sh
# The docs' commands run and print what the page shows, and their links and make targets exist.
# The scripts of gate.md, installing and the boards need more tools: see tests/packaging, tests/ports.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

mkdir bin
ln -s "$cgdelta" bin/cgdelta
ln -s "$root/vectors" vectors
PATH=$scratch/bin:$PATH

# What the pages call their inputs.
for folder in base profiles; do profile "$folder/sum.out" parse=1000; done
for folder in cand new-profiles; do profile "$folder/sum.out" parse=1001; done
profile callgrind.out.4711 parse=1000

targets=$(cat "$root/Makefile" "$root"/*/*.mk "$root"/*/*/*.mk | sed -n 's/^\([a-z][a-z0-9 -]*\):.*/\1/p')
for table in $(sed -n 's/^BENCH_TABLES := //p' "$root/tests/bench/bench.mk" | tr ' ' '\n'); do
    targets="$targets bench-$table"
done

for page in "$root/README.md" "$root"/docs/*.md; do
    name=${page##*/}

    # A console block is a transcript.
    fenced console "$page" >shown
    sed -n 's/^\$ //p' shown | while IFS= read -r command; do
        printf '$ %s\n' "$command"
        sh -c "$command" 2>&1
    done >actual
    if [ -s shown ]; then check "$name: transcripts" diff shown actual; fi

    fenced sh "$page" | grep '^cgdelta [^$]*$' | grep -v store/ >commands
    while IFS= read -r command; do
        check "$name: $command" quietly sh -c "$command"
    done <commands

    { fenced sh "$page" && tr '`' '\n' <"$page"; } | sed -n 's/^make \([a-z][a-z0-9-]*\).*/\1/p' >named
    while read -r target; do
        check "$name: make $target" test -n "$(echo "$targets" | tr ' ' '\n' | grep -x -e "$target")"
    done <named

    tr ']' '\n' <"$page" | sed -n 's/^(\([a-zA-Z.#][^): ]*\)).*/\1/p' >links
    while IFS='#' read -r file heading; do
        file=${page%/*}/${file:-$name}
        check "$name: a link to $file" test -e "$file"
        [ -n "$heading" ] || continue
        sed -n 's/^##* //p' "$file" | tr 'A-Z ' 'a-z-' >headings
        check "$name: a link to #$heading" grep -qx -e "$heading" headings
    done <links
done

finish docs
