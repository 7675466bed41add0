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
        git diff --quiet "$HEAD" FETCH_HEAD -- .github || { echo "The bundle changes .github; a person must push it." && exit 1; }
        git push origin "FETCH_HEAD:refs/heads/$BRANCH"
