#!/bin/sh
# Refactors programs in C, C++ and Rust, profiles them, and scores the pairs. It prints the manual's
# figures for renames. Needs g++, rustc and GNU sed.
#
# A refactoring is a sed script for the source, and one that says what then becomes of each name.
# Every candidate also has one function replaced by another, which must not be paired with it.
# shellcheck disable=SC2317 # the build_ functions are called by a made-up name
root=$PWD
. tests/corpus/common.sh

profile() {
    out=$1
    shift
    valgrind -q --tool=callgrind "--callgrind-out-file=$out.out" "$@" >/dev/null
    "$cgdelta" --format json --all "$out.out" "$out.out" |
        jq -r '.rows[] | select(.object == null) | "\(.name)\t\(.base.Ir)"' >"$out.costs"
}

# score LANGUAGE NAME_SCRIPT: adds a line of true, missed and wrong pairs for each way of comparing.
score() {
    # Where the new name had the same cost in the base, no row can show a pair.
    sed -E "s/$tab.*//; $2" base.costs | paste base.costs - |
        awk -F "$tab" 'FILENAME == "base.costs" { base[$1] = $2; next }
                       FILENAME == "cand.costs" { cand[$1]; next }
                       $3 in cand && base[$3] != $2 { print $1 "\t" $3 }' base.costs cand.costs - |
        sort >true.tsv
    for calls in calls --no-causes; do
        # shellcheck disable=SC2086 # it may be empty
        "$cgdelta" --format json --all ${calls#calls} base.out cand.out |
            jq -r '.rows[] | select(.was and .object == null) | .was + "\t" + .name' | sort >found.tsv
        comm -23 true.tsv found.tsv >missed.tsv
        comm -13 true.tsv found.tsv >wrong.tsv
        echo "$1 $calls $(wc -l <true.tsv) $(wc -l <missed.tsv) $(wc -l <wrong.tsv)" >>scores
        [ -z "${VERBOSE:-}" ] || { tail -n 1 scores && echo "$2" && grep '' missed.tsv wrong.tsv; }
    done
}

# refactor LANGUAGE SOURCE_SCRIPT [NAME_SCRIPT]
refactor() {
    rm -rf program.d
    cp -R original.d program.d
    printf '%s\n' '/^#include/b' "$2" "$replacement" >edits.sed
    find original.d -type f | while read -r file; do
        sed -E -f edits.sed "$file" >"program.d/${file#*/}"
    done
    "build_$1" cand
    score "$1" "${3:-$2}"
}

# start LANGUAGE SOURCE...
start() {
    language=$1
    shift
    rm -rf original.d program.d
    mkdir original.d
    cp -R "$@" original.d
    cp -R original.d program.d
    "build_$language" base
}

# ---- C: this library, comparing two profiles ----

build_c() {
    "${CC:-cc}" "$level" -w -DCGD_INTERNAL=extern program.d/*.c -o program || exit
    profile "$1" ./program "$root/vectors/demo/old.callgrind" "$root/vectors/demo/new.callgrind"
}

replacement='/replaced/s/checksum/count_lines/'
for level in -O0 -O1; do
    start c "$build"/amalgamation/cgdelta.[ch] "$here/refactorings/driver.c"
    # A macro may paste cgd_ before a word, and sed cannot change the name that this makes.
    { echo count_lines && grep -rohE '[a-z_]+' original.d | sort -u | sed 's/^/cgd_/'; } >fixed
    nm program | awk '$2 ~ /^[tT]$/ && $3 ~ /^[a-z]+_[a-z_]+$/ && $3 !~ /tm_clones|frame_dummy/ { print $3 }' |
        grep -vxF -f fixed | sort -u >functions
    # A tenth of the functions, and then a third, get names that have nothing of the old ones.
    for share in 10 3; do
        refactor c "$(awk -v share=$share 'NR % share == 0 {
            printf "s/\\b%s\\b/job%dx/g;", $0, NR }' functions) s/^$//"
    done
    refactor c 's/cgd_(put|map|records)_/delta_\1_/g'
done

# ---- C++ ----

build_cpp() {
    g++ "$level" program.d/depot.cpp -o program || exit
    profile "$1" ./program
}

replacement='/replaced/s/checksum/parity/'
for level in -O0 -O2; do
    start cpp "$here/refactorings/depot.cpp"
    refactor cpp 's/depot/warehouse/g'
    refactor cpp 's/Parcel/Crate/g; s/Shelf/Rack/g; s/Banded/Tiered/g; s/dispatch\(/send_off(/g; s/is_bare/empty/g'
    refactor cpp 's/(is_bare)\(\) \{/\1() const {/; s/receive\(int count/&, bool = true/; s/^namespace depot \{/& inline namespace v2 {/; s|^\} // namespace|} &|' \
        's/(is_bare)\(\)$/& const/; s/receive\(int/&, bool/; s/depot::/&v2::/g'
    refactor cpp 's|// ranking|std::is_sorted(parcels.begin(), parcels.end(), [](const Parcel \&a, const Parcel \&b) { return a.zone > b.zone; });|; s|// hooks|hooks.push_back([\&](const Parcel \&p) { sum += p.label.size() * p.zone; });|' \
        's/(const&\)#)3/\14/g; s/(const&\)#)2/\13/g; s/(const&\)#)1/\12/g'
done

# ---- Rust ----

build_rust() {
    # shellcheck disable=SC2086 # it has several words
    rustc --edition 2021 -C codegen-units=1 $level program.d/diary.rs -o program || exit
    profile "$1" ./program
}

replacement='/replaced/s/checksum/vowels/'
for level in '-Copt-level=0' '-Copt-level=0 -Csymbol-mangling-version=v0' '-Copt-level=2 -Csymbol-mangling-version=v0'; do
    start rust "$here/refactorings/diary.rs"
    refactor rust 's/model/records/g; s/digest/report/g'
    refactor rust 's/Memo/Entry/g; s/Pager/PageCursor/g; s/arrange/put_in_order/g; s/compose/draft/g'
    refactor rust 's|// arranging|sum += memos.iter().map(\|memo\| memo.tags.len()).sum::<usize>();|' \
        's/(arrange::\{closure#)3/\14/g; s/(arrange::\{closure#)2/\13/g; s/(arrange::\{closure#)1/\12/g; s/(arrange::\{closure#)0/\11/g'
done

awk '{ for (at = 3; at <= 5; at++) { sums[$1 " " $2, at] += $at; sums["all " $2, at] += $at }
       kinds[$1 " " $2]; kinds["all " $2] }
     END { for (kind in kinds) print kind, sums[kind, 3], sums[kind, 4], sums[kind, 5] }' scores |
    sort | tee totals
read -r _ _ pairs missed wrong <<END
$(grep '^all calls' totals)
END
check "there are over 1,000 true pairs" test "$pairs" -gt 1000
check "at most 2% are missed" test $((missed * 50)) -le "$pairs"
check "at most 1 in 1,000 is wrong" test $((wrong * 1000)) -le "$pairs"

finish_corpus refactorings
