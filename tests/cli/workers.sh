#!/bin/sh
# A large suite runs in workers where there are cores for them. Nothing in its output shows that.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"
# shellcheck source=tests/support/suite.sh
. "$root/tests/support/suite.sh"

wide_profile base 3000 2
wide_profile cand 3000 3
mkdir b c
for name in 1 2 3 4; do
    cp base "b/$name"
    cp cand "c/$name"
done
cp base c/2
cp base b/damaged
sed '9s/.*/1 x/' cand >c/damaged
profile b/gone f=1
profile c/new f=1
printf '3,%s\n' 100 103 99 104 100 102 98 103 101 100 >history

# The port starts no worker in less than two shares of 11 MiB.
one_process=--memory=20M

# everything FOLDER ARGUMENT...: all that a run gives, but for the memory that it was allowed.
everything() {
    folder=$1
    shift
    mkdir "$folder"
    "$cgdelta" "$@" --write "markdown:$folder/markdown" --write "csv:$folder/csv" \
        --write "json:$folder/json" >"$folder/text" 2>"$folder/errors"
    echo "$?" >"$folder/status"
    sed 's/"cap": [0-9]*//' "$folder/json" >"$folder/rest"
    rm "$folder/json"
}

everything one b c --limit noise --history history "$one_process"
everything many b c --limit noise --history history
check 'the same bytes from workers' diff -r one many
has 'c/damaged:9: ' many/errors
run 0 b c --exclude damaged --top 1 --format json --memory 64M
check_equal 'the cap is that of all together' 4 "$(grep -c '"cap": 67108864,' out)"

# An answer too large for its part of a share is made again, by one process.
set -- --exclude damaged --all --show Ir,A,B,C,D,E --define A=Ir --define B=Ir --define C=Ir \
    --define D=Ir --define E=Ir
everything whole b c "$@" "$one_process"
everything shared b c "$@" --memory 22M
check 'the same bytes after running short' diff -r whole shared

run 0 --snapshot saved-by-one b "$one_process"
run 0 --snapshot saved-by-many b
check 'the same snapshots from workers' diff -r saved-by-one saved-by-many

# A pipe is read once, so a suite that has one is not shared out.
printf '1\tb/1\tc/1\n2\tb/2\tc/2\n3\tb/3\tc/3\n4\tb/4\t-\n' >list
ends 0 'more:1 same:2 more:3 more:4' --pairs list <cand

finish workers
