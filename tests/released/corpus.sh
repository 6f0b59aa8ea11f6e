#!/bin/sh
# Real inputs give both programs the same answers.
. tests/released/common.sh
corpus=${2:?give the corpus folder}

# One tree with every input unpacked, so that a case has a short name.
for folder in profiles profiles/reports causes names; do
    sh tests/corpus/unpack.sh "$corpus/$folder" "$build/released/corpus/$folder" || exit
done
cd "$build/released/corpus" || exit
for folder in public reports cases faults; do ln -sfn "$corpus/$folder" "$folder"; done
for file in "$corpus"/names/*.base "$corpus"/names/*.cand; do ln -sf "$file" names; done

# with OPTIONS INPUT...
with() {
    options=$1
    shift
    # shellcheck disable=SC2086 # several words
    same_answers "$*${options:+ }$options" $options "$@"
}

briefly() {
    with '' "$@"
    with '--all --show all' "$@"
}

thoroughly() {
    briefly "$@"
    for choice in '--all --by file-function' '--all --by file' '--all --by object' \
        '--all --inclusive' '--all --callers alloc|^walk$ --show Calls,Ir' '--no-normalize --no-renames' \
        '--limit 1% --limit-function 5%,1000 --limit-drop 1%' '--top 3 --threshold 1 --match e'; do
        with "$choice" "$@"
    done
    # A corrected figure for "(below main)" would hide a difference in any later row.
    with '--all --inclusive --match ^[^(]' "$@"
}

cand_of() {
    echo "${1%.base*}.cand${1##*.base}"
}

for base in profiles/*-small*.base.* cases/*.base names/*.base faults/*.base; do
    thoroughly "$base" "$(cand_of "$base")"
    same_stored "$base" "$(cand_of "$base")"
done
for base in profiles/large*.base.*; do
    with '' "$base" "$(cand_of "$base")"
done
for file in profiles/odd-* public/*grind cases/*.in faults/*.in; do
    thoroughly "$file" "$file"
    same_stored "$file" "$file"
done
for base in profiles/reports/*.base.*; do
    if [ -f "$(cand_of "$base")" ]; then briefly "$base" "$(cand_of "$base")"; fi
done
for file in profiles/reports/*diff* reports/*.txt public/*diff*.txt public/compare-*.txt; do
    briefly "$file"
    with '--limit 0.1% --limit-function 100' "$file"
done
for file in public/*.txt; do
    with --all "$file" "$file"
done
thoroughly public/ftls-macos-a.callgrind public/ftls-macos-b.callgrind
thoroughly public/mango-a.cachegrind public/mango-b.cachegrind

for base in causes/*.base.callgrind; do
    for cand in "${base%.base.*}"-*; do
        if [ ! -f "$cand" ]; then continue; fi
        with '' "$base" "$cand"
        with '--inclusive' "$base" "$cand"
        with '--no-renames --limit 1% --limit-function 5%,1000' "$base" "$cand"
        with '--limit 1% --limit-function 5%,1000 --top 1' "$base" "$cand"
    done
done

for base in faults/*/base; do
    briefly "$base" "${base%/base}/cand"
    with '--limit 1%' "$base" "${base%/base}/cand"
    same_stored "$base" "${base%/base}/cand"
done
with '--history faults/steps-in-history/history.csv --limit noise' \
    faults/steps-in-history/base faults/steps-in-history/cand
for folder in faults/child-processes faults/massif-beside; do
    with '--base-suffix .old --limit 1%' "$folder"
done

finish_released
