#!/bin/sh
# Real logs of QEMU, against the answers in firmware/.
. tests/corpus/common.sh

logs=$corpus/firmware
for file in "$logs"/*.log.xz; do
    name=${file##*/}
    xz -dc "$file" >"${name%.xz}"
done

# pair NAME OPTION...
pair() {
    stem=$1
    shift
    compare "$stem.base.log" "$stem.cand.log" "$@"
}

sed 1d "$logs/ANSWERS.tsv" >answers
while IFS=$tab read -r name base cand cause _; do
    if [ "$cand" = - ]; then
        compare "$name.log" "$name.log"
        expect '.total | sides' "$base $base"
        continue
    fi
    pair "$name" --symbols "$logs/$name.base.nm" --symbols "$logs/$name.cand.nm"
    expect '.total | sides' "$base $cand"
    expect '.causes[0].name // "-"' "$cause"
    expect '.exact' true
done <answers

sed 1d "$logs/CALLS.tsv" >calls
while IFS=$tab read -r name caller callee base cand; do
    pair "$name" --callers "^$callee\$" --show Calls --all
    expect "named(\"$caller\") | sides" "$base $cand"
done <calls

pair irq-m3 --inclusive --all
expect 'named("main") | .delta.Ir' 0
pair div-m3 --show Taken,Divs
expect '.total | "\(.base.Taken) \(.cand.Taken) \(.base.Divs) \(.cand.Divs)"' '2062 2062 0 1000'

finish_corpus firmware
