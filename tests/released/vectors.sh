#!/bin/sh
# The released vectors give both programs the same answers.
. tests/released/common.sh

for vector in "$tree"/vectors/*/; do
    cd "$vector" || exit
    name=${PWD##*/}
    input=/dev/null
    if [ -f stdin ]; then input=stdin; fi
    set --
    while IFS= read -r argument; do set -- "$@" "$argument"; done <args
    same_answers "$name" "$@"
    for options in --all '--by file-function' '--show all --limit 1% --limit-function 1%'; do
        # shellcheck disable=SC2086 # several words
        same_answers "$name $options" "$@" $options
    done
done

cd "$tree/vectors" || exit
input=/dev/null
same_stored demo/old.callgrind demo/new.callgrind
same_stored stored-history/base.out stored-history/cand.out
same_stored suite-folders/base suite-folders/cand

finish_released
