#!/bin/sh
# Profiles with known changes, against profiles/TOTALS.tsv and the answers in profiles/README.md.
. tests/corpus/common.sh

sed 1d "$corpus/profiles/TOTALS.tsv" >totals
while IFS=$tab read -r file total functions; do
    file=$profiles/${file%.xz}
    compare --all --no-normalize "$file" "$file"
    # One address in two objects is two rows, but one name as written.
    expect '[.exact, (.total | sides), ([.rows[].base | lead] | add),
             (.rows | map(.name) | unique | length)] | join(" ")' \
        "true $total $total $total $functions"
done <totals

total_of() {
    awk -v file="${1##*/}.xz" '$1 == file { print $2 }' totals
}

pair() {
    compare "$1" "$2"
    expect '.total | sides' "$(total_of "$1") $(total_of "$2")"
    expect balanced true
}

for base in "$profiles"/rust-small*.base.*; do
    pair "$base" "$(cand_of "$base")"
    case ${base##*/} in
    *-319.*) expect .total.delta.Ir 280028 ;;
    *) expect .total.delta.Ir 282265 ;;
    esac
    expect 'renamed | map(select(.delta.Ir != 0)) | length' 0
    case ${base##*/} in
    *-v0-mangled.*) continue ;;
    *.callgrind) expect 'renamed | map(select(is_address)) | length' 5 ;;
    *) expect 'renamed | map(select(is_address)) | length' 0 ;;
    esac
    expect '.rows[:2] | briefs' \
        'demo::hashing::checksum changed 982296, demo::legacy_audit removed -700025'
    expect 'renamed[] | select(is_address | not) | .was + " is " + .name' "\
<demo::shapes::Circle as core::fmt::Display>::fmt is <demo::shapes::Disc as core::fmt::Display>::fmt
<demo::shapes::Circle as demo::shapes::Shape>::area is <demo::shapes::Disc as demo::shapes::Shape>::area
demo::codec::decode is demo::wire::codec::decode
demo::codec::encode is demo::wire::codec::encode"
done

# One build, with its names demangled by Valgrind and by cgdelta. Its standard library has v0 names,
# which cgdelta leaves alone.
compare "$profiles/rust-small.base.callgrind" "$profiles/rust-small-legacy-mangled.base.callgrind"
expect '[.rows[] | select(.status != "removed" and (.name | startswith("_R") | not))] | briefs' ''

for base in "$profiles"/cpp-small*.base.*; do
    pair "$base" "$(cand_of "$base")"
    expect '.rows | briefs | sub("\\(.*\\)"; "")' 'ledger::interest changed 560000'
done

# Both sides of these ran the same compiler, so any rename is a wrong one.
pair "$profiles/large.base.callgrind" "$profiles/large.cand.callgrind"
expect .total.delta.Ir -24409797
expect '.rows[0] | brief' 'llvm::MCAssembler::layout() changed 1238129'
expect 'renamed | briefs' ''
for base in large.base.cachegrind large-instr.base.callgrind; do
    pair "$profiles/$base" "$profiles/$(cand_of "$base")"
    expect 'renamed | briefs' ''
done
pair "$profiles/large.base.callgrind" "$profiles/large.base-rerun.callgrind"
expect 'renamed | briefs' ''

cat "$profiles"/odd-threads.callgrind-0[12] >threads
compare threads "$profiles/odd-threads-combined.callgrind"
expect '.total | sides' '847894 847894'
expect '.rows | briefs' ''

# One run, written down in other ways.
for other in odd-events odd-parts odd-recs12; do
    compare "$profiles/odd-uncompressed.callgrind" "$profiles/$other.callgrind"
    expect '.rows | briefs' ''
done
compare "$profiles/odd-plain.callgrind" "$profiles/odd-instr-only.callgrind"
expect '.rows | briefs' ''

finish_corpus profiles
