name: cgdelta
description: Say which edits of a pull request cost what, and fail past a limit.
inputs:
  revision:
    description: What git cgdelta compares with. By default the request's target, or else the commit before.
    default: ''
  base:
    description: To compare profiles of your own in place of running git cgdelta, the base's file or folder.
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
  annotations:
    description: Whether to show each cost on its edited line, in the Files tab.
    default: 'true'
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
        INPUT_REVISION: ${{ inputs.revision }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CANDIDATE: ${{ inputs.candidate }}
        INPUT_LIMIT: ${{ inputs.limit }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_PROGRAM: ${{ inputs.program }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
