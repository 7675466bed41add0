name: Portwright mend
description: Mends a pull request that raised versions, and leaves the commits in a bundle. Give this job no secret.
inputs:
  base:
    description: The commit that the pull request is for. The checkout must have it.
    default: ${{ github.event.pull_request.base.sha }}
  head:
    description: The pull request's own commit.
    default: ${{ github.event.pull_request.head.sha }}
  flags:
    description: More flags for `portwright migrate`, one on each line.
  out:
    description: The folder for the results. It has `branch.bundle` if the gate is passed with new commits.
    default: portwright-results
runs:
  using: composite
  steps:
    - name: Install Portwright
      shell: bash
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_URL: ${{ github.server_url }}/${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/../scripts/action-install"
    - name: Mend
      shell: bash
      # Inputs pass through the environment, so that none is read as shell.
      env:
        BASE: ${{ inputs.base }}
        HEAD: ${{ inputs.head }}
        FLAGS: ${{ inputs.flags }}
        OUT: ${{ inputs.out }}
      run: |
        arguments=(migrate . "--base=$BASE" "--head=$HEAD" --branch=portwright/mended "--out=$OUT")
        while IFS= read -r line; do [ -z "$line" ] || arguments+=("$line"); done <<<"$FLAGS"
        status=0
        portwright "${arguments[@]}" || status=$?
        if [ -f "$OUT/pull-request.md" ]; then cat "$OUT/pull-request.md" >>"$GITHUB_STEP_SUMMARY"; fi
        if [ $status != 0 ]; then rm -f "$OUT/branch.bundle"; fi
        exit $status
