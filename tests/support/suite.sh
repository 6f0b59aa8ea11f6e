# shellcheck shell=sh
# For the tests of suites, after tests/packaging/common.sh.

# ends STATUS OUTCOMES ARGUMENT...: how each benchmark ends, as WORD:NAME, by the suite's JSON.
ends() {
    ending=$1 outcomes=$2
    shift 2
    run "$ending" "$@" --format json
    check_equal "benchmarks of ${last:?}" "$outcomes " "$(awk -F'"' '
        /^  "name"/ { name = $4 }
        /^  "error"/ { printf "error:%s ", name }
        /^  "significant"/ { is_significant = /true/ }
        /^  "total"/ {
            sub(/.*"delta": [^:]*: /, "")
            word = $0 + 0 == 0 ? "same" : !is_significant ? "noise" : $0 + 0 > 0 ? "more" : "less"
            printf "%s:%s ", word, name
        }
        /^"only_/ { for (at = 4; at < NF; at += 2) printf "%s:%s ", ($2 == "only_base" ? "gone" : "new"), $at }' out)"
}

# process FILE PID COST [COMMAND]: one process's callgrind file.
process() {
    [ -d "${1%/*}" ] || mkdir -p "${1%/*}"
    printf '# callgrind format\npid: %s\ncmd: %s\nevents: Ir\nfn=f\n1 %s\ntotals: %s\n' \
        "$2" "${4-mill}" "$3" "$3" >"$1"
}
