# shellcheck shell=bash
# Completion for cgdelta. When it offers nothing, bash offers file names.

_cgdelta() {
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices choice
    local formats='text markdown annotations codequality json csv svg flame cachegrind history bencher gha-benchmark'

    # Bash splits "--flag=value" into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $flag == = ]]; then
        flag=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $flag in
    --format) choices=$formats ;;
    --write)
        choices="${formats// /: }:"
        compopt -o nospace 2>/dev/null
        ;;
    --by) choices='function file-function file object line' ;;
    --names) choices='short full' ;;
    --color) choices='auto always never' ;;
    *)
        [[ $word == -* ]] && choices='--all --allow-missing --base-suffix --budget --by --callers
            --cand-suffix --color --define --diff --exact --exclude --focus --format --help
            --history --ignore --include --inclusive --limit --limit-cause --limit-drop
            --limit-function --match --memory --mod-filename --mod-funcname --names --no-causes
            --no-normalize --no-renames --noise --note --pairs --require-base --root --sampled
            --series --show --snapshot --sort --symbols --threshold --top --version --write'
        ;;
    esac
    COMPREPLY=()
    for choice in ${choices-}; do
        if [[ $choice == "$word"* ]]; then COMPREPLY+=("$choice"); fi
    done
}

complete -o default -F _cgdelta cgdelta
