#!/bin/sh
# The action's one step. Inputs come from the environment, and are never run as shell text.
set -eu
work=$(mktemp -d "$RUNNER_TEMP/cgdelta.XXXXXX")
report=$work/report.md

program=$INPUT_PROGRAM
if [ -z "$program" ]; then
    make -s -j2 -C "$GITHUB_ACTION_PATH/../../.." BUILD="$RUNNER_TEMP/cgdelta-build"
    program=$RUNNER_TEMP/cgdelta-build/cgdelta
fi

set -- --write "markdown:$report"
if [ "$INPUT_ANNOTATIONS" = true ]; then set -- "$@" --write "annotations:$work/annotations"; fi
while read -r line; do
    if [ -n "$line" ]; then set -- "$@" "$line"; fi
done <<END
$(printf '%s\n' "$INPUT_LIMIT" | sed 's/^ *\([^ ]\)/--limit=\1/')
$INPUT_ARGUMENTS
END

# With no profile named, git cgdelta makes them.
if [ -n "$INPUT_BASE$INPUT_CANDIDATE" ] || [ ! -f .cgdelta ] ||
    printf '%s\n' "$@" | grep -Eq '^--(pairs|base-suffix|series)'; then
    set -- "$program" "$@" -- ${INPUT_BASE:+"$INPUT_BASE"} ${INPUT_CANDIDATE:+"$INPUT_CANDIDATE"}
else
    target=${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}
    # The token is for the comment, and not for the build.
    set -- env -u INPUT_TOKEN CGDELTA="$program" sh "$GITHUB_ACTION_PATH/../git-cgdelta" "${INPUT_REVISION:-${target:-HEAD^}}" "$@"
fi

# Names in a profile are other people's text, so the runner must not take them for its commands.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
status=0
"$@" </dev/null 2>&1 || status=$?
echo "::$resume::"
if [ -f "$work/annotations" ]; then cat "$work/annotations"; fi

# An older comment that says "OK" must not outlive a run that could not compare.
if [ ! -f "$report" ]; then
    echo "### ERROR: cgdelta could not compare (status $status); see the job's log." >"$report"
fi
cat "$report" >>"$GITHUB_STEP_SUMMARY"
printf 'status=%s\nreport=%s\n' "$status" "$report" >>"$GITHUB_OUTPUT"

comment() (
    # On GitHub Enterprise Server, gh needs the host, and takes its token from another variable.
    server=${GITHUB_SERVER_URL:-https://github.com}
    server=${server#*://}
    export GH_HOST="${server%%/*}" GH_TOKEN="$INPUT_TOKEN" GH_ENTERPRISE_TOKEN="$INPUT_TOKEN"
    export MARK="<!-- cgdelta $INPUT_COMMENT_KEY -->"
    issues=repos/$GITHUB_REPOSITORY/issues
    { printf '%s\n\n' "$MARK" && cat "$report"; } >"$work/comment.md" || exit
    own=$(gh api --paginate "$issues/$PULL_REQUEST/comments" \
        --jq '.[] | select(.user.type == "Bot" and (.body | startswith(env.MARK))) | .id') || exit
    if [ -n "$own" ]; then
        set -- PATCH "$issues/comments/$(echo "$own" | sed 1q)"
    else
        set -- POST "$issues/$PULL_REQUEST/comments"
    fi
    gh api --method "$@" --field "body=@$work/comment.md" --silent
)

if [ "$INPUT_COMMENT" = true ] && [ -n "$PULL_REQUEST" ] && ! comment; then
    echo "::warning::cgdelta could not comment; that needs pull-requests: write, which forks lack"
fi
exit "$status"
