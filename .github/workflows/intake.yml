# Turns a "Submit a result" issue into a pull request. The issue's text is a stranger's: the script
# fetches it from the API, and it never appears in a command.
name: Intake

on:
  issues:
    types: [opened, edited, closed, reopened, deleted, transferred]

permissions: {}

jobs:
  propose:
    # A form's label is applied only if the repository has it, so go by the form's heading.
    if: >-
      (github.event.action != 'edited' || github.event.changes.body) &&
      (contains(github.event.issue.body, '### syscost result') ||
      contains(github.event.changes.body.from, '### syscost result'))
    # On the job, so that a skipped event cannot displace one that is waiting.
    concurrency:
      group: intake-${{ github.event.issue.number }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          # A job that is run again would otherwise get its event's commit, and miss later withdrawals.
          ref: ${{ github.event.repository.default_branch }}
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: node --import tsx scripts/github/intake.ts
        env:
          GITHUB_TOKEN: ${{ github.token }}
