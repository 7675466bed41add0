name: Portwright push
description: Pushes the commits that `mend` left. It runs nothing of the repository, so this job can hold a token.
inputs:
  head:
    description: The commit that was mended. The checkout must have it, and credentials that may push.
    default: ${{ github.event.pull_request.head.sha }}
  branch:
    description: The pull request's branch.
    default: ${{ github.event.pull_request.head.ref }}
  results:
    description: The folder that `mend` wrote.
    default: portwright-results
runs:
  using: composite
  steps:
    - name: Push
      shell: bash
      env:
        HEAD: ${{ inputs.head }}
        BRANCH: ${{ inputs.branch }}
        RESULTS: ${{ inputs.results }}
      run: |
        [ -f "$RESULTS/branch.bundle" ] || { echo "There is nothing to push." && exit; }
        git -c fetch.fsckObjects fetch --quiet -- "$RESULTS/branch.bundle" refs/heads/portwright/mended
        git merge-base --is-ancestor "$HEAD" FETCH_HEAD || { echo "The bundle is not for $HEAD." && exit 1; }
        # The bundle comes from a job that ran a stranger's release, and a workflow could read this repository's secrets.
        tip=$(git rev-parse FETCH_HEAD)
        if ! git diff --quiet "$HEAD" "$tip" -- .github; then
          GIT_INDEX_FILE=$(mktemp -d)/index
          export GIT_INDEX_FILE
          git read-tree "$tip"
          git reset --quiet "$HEAD" -- .github
          { echo "### These edits of .github are not pushed. Read them, and apply them yourself" && echo; } >>"$GITHUB_STEP_SUMMARY"
          git diff "$HEAD" "$tip" -- .github | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY"
          tip=$(git log --reverse --format=%B "$HEAD..$tip" |
            git -c user.name=Portwright -c user.email=portwright@localhost commit-tree -p "$HEAD" "$(git write-tree)")
        fi
        git push origin "$tip:refs/heads/$BRANCH"
