# Save as .github/workflows/eval.yml, and put the repository and tag of your copy of Evaldesk in `uses`.
name: Eval
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make eval # Your own eval, which writes candidate.json.
      - id: gate
        uses: your-org/evaldesk@main
        with:
          run: candidate.json
          baseline: baseline.json
          margin-points: 2
      - if: ${{ !cancelled() && steps.gate.outputs.decision && steps.gate.outputs.decision != 'error' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file evaldesk-report/report.md
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: evaldesk-report
          path: evaldesk-report
