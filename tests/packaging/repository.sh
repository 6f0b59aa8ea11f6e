# shellcheck shell=sh
# Sourced after common.sh by the tests of git cgdelta.
: "${scratch:?}" "${cgdelta:?}"
unset MAKEFLAGS MFLAGS
mkdir "$scratch/temp"
export PATH="${cgdelta%/*}:$PATH" TMPDIR="$scratch/temp" GIT_CONFIG_GLOBAL=/dev/null
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid

# start_repository NAME: makes it, and goes there.
start_repository() {
    git init -q -b main "$scratch/$1" && cd "$scratch/$1" || exit
}

# commit SUBJECT [TRAILER]...
commit() {
    git add -A && { printf '%s\n\n' "$1" && shift && printf '%s\n' "$@"; } | git commit -q --allow-empty -F -
}

# gate STATUS [ARGUMENT]...
gate() {
    expected=$1
    shift
    capture git cgdelta "$@"
    check_equal "status of git cgdelta $*, in $PWD" "$expected" "${status:?}"
    if [ "$expected" != "$status" ]; then cat "$scratch/out" "$scratch/err"; fi
}

# All that a run must leave alone.
state() {
    find . "$TMPDIR" -path ./.git/cgdelta -prune -o -type f -exec cksum {} + | sort
    ls -A "$TMPDIR"
}
