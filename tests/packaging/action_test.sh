#!/bin/sh
# The GitHub action: its metadata, and its script with a stand-in for gh.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

unset MAKEFLAGS MFLAGS
action=$root/port/packaging/action

mkdir -p repo/.github/workflows repo/tools/cgdelta/port/packaging
git -C repo init -q
cp -R "$action" repo/tools/cgdelta/port/packaging
recipe .github/workflows/cost.yml >repo/.github/workflows/cost.yml
check 'actionlint accepts the workflow' sh -c 'cd repo && actionlint'
recipe .github/workflows/cost.yml | sed 's/comment:/misspelt:/' >repo/.github/workflows/cost.yml
(cd repo && actionlint) >out 2>&1
has 'input "misspelt" is not defined'

# shellcheck disable=SC2016 # GitHub's expressions
check_equal 'inputs that reach the shell other than by the environment' '' \
    "$(sed -n '/^runs:/,$p' "$action/action.yml" | grep -F '${{' | grep -v '^        [A-Z_]*: \${{ [a-z._-]* }}$')"
variables() {
    grep -o 'INPUT_[A-Z_]*' "$1" | sort -u
}
check_equal 'the script gets each input' "$(variables "$action/action.yml")" "$(variables "$action/run.sh")"

# The stand-in lists comments.json, and records what is sent.
mkdir bin temp
cat >bin/gh <<'END'
#!/bin/sh
echo "$GH_HOST" >host
if [ "$GH_HOST" = github.com ]; then token=$GH_TOKEN; else token=$GH_ENTERPRISE_TOKEN; fi
[ "$token" = may-write ] || exit 1
if [ "$2" = --paginate ]; then exec jq -r "$5" comments.json; fi
echo "$3 $4" >sent
cat "${6#body=@}" >>sent
END
chmod +x bin/gh
echo '[]' >comments.json

# act STATUS VARIABLE=VALUE...
act() {
    expected=$1
    shift
    last="the action with $*"
    : >summary && : >outputs && : >sent
    env PATH="$scratch/bin:$PATH" RUNNER_TEMP="$scratch/temp" GITHUB_ACTION_PATH="$action" \
        GITHUB_STEP_SUMMARY=summary GITHUB_OUTPUT=outputs GITHUB_REPOSITORY=o/r PULL_REQUEST=7 \
        GITHUB_SERVER_URL=https://github.com \
        INPUT_BASE='the base' INPUT_CANDIDATE=-cand INPUT_LIMIT= INPUT_ARGUMENTS= INPUT_COMMENT=false INPUT_REVISION= INPUT_ANNOTATIONS=false \
        INPUT_COMMENT_KEY=cost INPUT_TOKEN=may-write INPUT_PROGRAM="$cgdelta" "$@" sh "$action/run.sh" >out 2>&1
    check_equal "status of $last" "$expected" "$?"
    has "status=$expected" outputs
}

profile 'the base/a b' f=1000
profile './-cand/a b' f=1100
act 0 INPUT_PROGRAM= CFLAGS=-O0
has '+100 (+10.00%)' summary
check 'the report is the summary' cmp summary "$(sed -n 's/^report=//p' outputs)"
check_equal 'no comment unless asked' '' "$(cat sent)"
check_equal 'the log is fenced' "::$(sed -n 's/^::stop-commands:://p' out)::" "$(sed -n '$p' out)"
act 1 INPUT_LIMIT=5%
has '### FAILED' summary
act 0 INPUT_LIMIT="$(printf '5%%\n\n  a *:10%%\n')"
act 1 INPUT_ARGUMENTS="$(printf '%s\n' --include 'a b' --limit-function=99)"
printf 'x\tthe base/a b\t-cand/a b\n' >list
act 1 INPUT_BASE= INPUT_CANDIDATE= INPUT_ARGUMENTS=--pairs=list INPUT_LIMIT=5%

for input in BASE CANDIDATE LIMIT ARGUMENTS; do
    # shellcheck disable=SC2016 # text that a shell would run
    act 2 "INPUT_$input="'$(touch ran)`touch ran`"; touch ran; "'
    has 'could not compare' summary
done
check 'inputs are never run' test ! -e ran

act 1 INPUT_COMMENT=true INPUT_LIMIT=5%
has 'POST repos/o/r/issues/7/comments' sent
has '### FAILED' sent
sed 1d sent | jq -Rs '[{id: 1, user: {type: "User"}, body: .},
    {id: 2, user: {type: "Bot"}, body: "<!-- cgdelta other -->"}, {id: 3, user: {type: "Bot"}, body: .}]' >comments.json
act 0 INPUT_COMMENT=true INPUT_LIMIT=50%
has 'PATCH repos/o/r/issues/comments/3' sent
has '### OK' sent
has github.com host
act 0 INPUT_COMMENT=true GITHUB_SERVER_URL=https://git.example.invalid/
check_equal 'the host of GitHub Enterprise' git.example.invalid "$(cat host)"
has PATCH sent
act 0 INPUT_COMMENT=true INPUT_TOKEN=read-only
has '::warning::'
act 0 INPUT_COMMENT=true PULL_REQUEST=
check_equal 'no comment without a pull request' '' "$(cat sent)"

finish action
