name: Evaldesk gate
description: Score an LLM eval run, and fail the job unless it can ship.
inputs:
  run:
    description: The eval's export.
    required: true
  baseline:
    description: The baseline's export, if it is not in the run.
  ship-bar:
    description: What a metric must reach, such as 85% or "macro_f1 >= 0.8". One on each line.
  margin-points:
    description: Ship if the change is shown to be above minus this many points, even if some rows regress.
  config:
    description: A TOML file with any other option. The default is evaldesk.toml or [tool.evaldesk].
  reports:
    description: The folder for report.html, report.md, junit.xml and scoring.json.
    default: evaldesk-report
outputs:
  decision:
    description: ship, hold, fix_eval, undecided or error.
    value: ${{ steps.gate.outputs.decision }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/evaldesk"
        "$RUNNER_TEMP/evaldesk/bin/pip" install --quiet --require-hashes -r "$GITHUB_ACTION_PATH/requirements.txt"
        "$RUNNER_TEMP/evaldesk/bin/pip" install --quiet --no-deps "$GITHUB_ACTION_PATH"
    # The inputs reach the script as variables, so that none is ever read as shell code.
    - id: gate
      shell: bash
      env:
        EVALDESK: ${{ runner.temp }}/evaldesk/bin/evaldesk
        RUN: ${{ inputs.run }}
        BASELINE: ${{ inputs.baseline }}
        SHIP_BAR: ${{ inputs.ship-bar }}
        MARGIN_POINTS: ${{ inputs.margin-points }}
        CONFIG: ${{ inputs.config }}
        REPORTS: ${{ inputs.reports }}
      run: |
        flags=()
        for name in report.html report.md junit.xml scoring.json; do
          rm -f -- "$REPORTS/$name"
          flags+=("--report=$REPORTS/$name")
        done
        if [ -n "$BASELINE" ]; then flags+=("--baseline=$BASELINE"); fi
        if [ -n "$MARGIN_POINTS" ]; then flags+=("--margin-points=$MARGIN_POINTS"); fi
        if [ -n "$CONFIG" ]; then flags+=("--config=$CONFIG"); fi
        while read -r bar; do
          if [ -n "$bar" ]; then flags+=("--ship-bar=$bar"); fi
        done <<<"$SHIP_BAR"
        code=0
        "$EVALDESK" gate "${flags[@]}" -- "$RUN" || code=$?
        decisions=(ship hold error fix_eval undecided)
        echo "decision=${decisions[code]:-error}" >>"$GITHUB_OUTPUT"
        if [ -f "$REPORTS/report.md" ]; then cat -- "$REPORTS/report.md" >>"$GITHUB_STEP_SUMMARY"; fi
        exit "$code"
