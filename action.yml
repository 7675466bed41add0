name: Portwright scan
description: Fails if Portwright's rules match, and can write the matches as SARIF.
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
    description: The file to write SARIF to, in place of text in the log.
runs:
  using: composite
  steps:
    - name: Build Portwright
      shell: bash
      run: command -v portwright || cargo install --locked --path "$GITHUB_ACTION_PATH"
    - name: Scan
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
        portwright "${arguments[@]}"
