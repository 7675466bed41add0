name: Portwright scan
description: Fails if Portwright's rules match, or writes the matches as SARIF.
inputs:
  paths:
    description: The files and folders to scan, one on each line.
    default: .
  packs:
    description: Packs, one on each line. Without packs and rules, those of portwright.toml.
  rules:
    description: Rule files and folders, one on each line.
  since:
    description: Report only the sites that this git revision lacks. The checkout must have it.
  sarif:
    description: The file to write SARIF to, in place of text in the log. Matches then do not fail the step.
outputs:
  status:
    description: The exit status of the scan, which is 1 if something was found or skipped.
    value: ${{ steps.scan.outputs.status }}
runs:
  using: composite
  steps:
    - name: Install Portwright
      shell: bash
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_URL: ${{ github.server_url }}/${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install"
    - name: Scan
      id: scan
      shell: bash
      # Inputs pass through the environment, so that none is read as shell.
      env:
        PATHS: ${{ inputs.paths }}
        PACKS: ${{ inputs.packs }}
        RULES: ${{ inputs.rules }}
        SINCE: ${{ inputs.since }}
        SARIF: ${{ inputs.sarif }}
      run: |
        arguments=(scan)
        add() { while IFS= read -r line; do [ -z "$line" ] || arguments+=("$1$line"); done <<<"$2"; }
        add --pack= "$PACKS"
        add --rules= "$RULES"
        add --since= "$SINCE"
        if [ -n "$SARIF" ]; then arguments+=(--format=sarif); exec >"$SARIF"; fi
        arguments+=(--)
        add "" "$PATHS"
        status=0
        portwright "${arguments[@]}" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"
        # A failed step would skip the upload that follows it.
        if [ -n "$SARIF" ] && [ $status = 1 ]; then exit 0; fi
        exit $status
