name: cgdelta
description: Compare Valgrind profiles, fail past a limit, and say why in the job summary and a comment.
inputs:
  base:
    description: The base's profile, snapshot or folder. Leave it out with --pairs or --base-suffix.
    default: ''
  candidate:
    description: The candidate's profile or folder. Leave it out with --pairs.
    default: ''
  limit:
    description: Values for --limit, one a line.
    default: ''
  arguments:
    description: More arguments, one a line, with no shell quoting.
    default: ''
  comment:
    description: Whether to keep one comment on the pull request up to date.
    default: 'false'
  comment-key:
    description: Tells this comment from those of other jobs.
    default: ${{ github.job }}
  token:
    description: The token to comment with.
    default: ${{ github.token }}
  program:
    description: A cgdelta to run, instead of building this one.
    default: ''
outputs:
  status:
    description: The exit status of cgdelta.
    value: ${{ steps.compare.outputs.status }}
  report:
    description: The path of the Markdown report.
    value: ${{ steps.compare.outputs.report }}
runs:
  using: composite
  steps:
    - id: compare
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CANDIDATE: ${{ inputs.candidate }}
        INPUT_LIMIT: ${{ inputs.limit }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_PROGRAM: ${{ inputs.program }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
