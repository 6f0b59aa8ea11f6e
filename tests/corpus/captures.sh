#!/bin/sh
# Real captures, against the answers in rigs/README.md.
. tests/corpus/common.sh

for file in "$corpus"/rigs/*.xz "$corpus"/rigs/public/*.xz; do
    name=${file##*/}
    xz -dc "$file" >"${name%.xz}"
done

for kind in m0 m0-blocks; do
    gzip "$kind.cand.trace"
    compare "$kind.base.trace" "$kind.cand.trace.gz"
    expect '.total | sides' '92199 130684'
    expect '.rows | briefs' '__aeabi_idiv added 37717, fir changed 768'
done

compare json.base.perf json.cand.perf
expect '.total | sides' '1572786000 3021009750'
expect 'named("parse_string") | sides' "$((130 * 500250)) $((1074 * 500250))"

while read -r name event total function cost; do
    compare --all "perf-$name.txt" "perf-$name.txt"
    expect '.events[0]' "$event"
    expect '.total | sides' "$total $total"
    expect "named(\"$function\") | sides" "$cost $cost"
done <<'END'
cycles-instructions-01 instructions 333 main 274
dd-stacks-01 cpu-clock 111111110 __srcu_read_unlock 30303030
funcab-pid-01 cpu-clock 228 func_b 116
java-stacks-02 cycles 2 native_write_msr_safe 2
js-stacks-01 cpu-clock 2 RegExp:[&<>\\\"\\'] 1
rust-Yamakaky-dcpu cycles:u 6850637 _dl_relocate_object 113074
dd-stacks-01-collapsed-all Count 101010100 __srcu_read_unlock 30303030
rust-Yamakaky-dcpu-collapsed-all Count 6850637 _dl_relocate_object 113074
END

# Every line of these is known.
for file in "$corpus"/rigs/public/more/perf-*.txt.xz; do
    xz -dc "$file" >more.txt
    compare more.txt more.txt
done

finish_corpus captures
