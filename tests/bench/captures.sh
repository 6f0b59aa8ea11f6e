#!/bin/sh
# Each reader beside wc -l on 100 MB, and gzip beside gzip -dc.
. tests/bench/common.sh

cd "$scratch"

# beside NAME FILE PEER...: the file against its first lines, and the peer on that file.
beside() {
    name=$1 file=$2
    shift 2
    measure "$quick_runs" "$@" "$file"
    peer_time=$time
    measure "$quick_runs" "$cgdelta" "$file" small
    row "$name" "$(megabytes_in large)" "$(milliseconds "$time")" "$*" "$(milliseconds "$peer_time")" \
        "$(quotient '%.1f' "$time" "$peer_time")" "$peak KiB"
}

table 'Captures' Input Text Time Peer "Peer's time" Ratio 'Peak RSS'
for format in qemu-steps qemu-blocks perf perf-g folded; do
    awk -v format="$format" -f "$here/capture.awk" >part
    head -n 100 part >small
    # A block is listed only once.
    sed '/^IN:/,/^$/d; /^---/d' part >again
    cp part large
    while [ "$(wc -c <large)" -lt 100000000 ]; do cat again >>large; done
    beside "$format" large wc -l
done
gzip <large >large.gz
quick_runs=$slow_runs
beside 'folded, gzip' large.gz gzip -dc
