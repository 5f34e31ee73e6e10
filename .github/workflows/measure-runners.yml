# Gives a new gallery more machines: measures GitHub's own, and proposes them in one pull request.
name: Measure the runners

on: workflow_dispatch

permissions: {}

jobs:
  measure:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: make -C native-bench
      - run: native-bench/build/syscost run -o result.json
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: result.json

  propose:
    needs: measure
    # One runner's result is worth having even if the other failed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          path: ${{ runner.temp }}/runs
      - run: npm ci --ignore-scripts
      - name: Open the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          find "$RUNNER_TEMP/runs" -name result.json -exec npm run -s results -- add {} + >"$RUNNER_TEMP/added"
          branch="runners/$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
          git switch -c "$branch"
          git add results/measured
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit -m "Add results from GitHub's runners"
          git push origin "$branch"
          gh pr create --head "$branch" --title "Add results from GitHub's runners" --body-file "$RUNNER_TEMP/added"
