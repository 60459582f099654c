# Checks the numbers in this repository's pages. It changes and publishes nothing.
#
# Before the first run, set ADDSUP_GIT and ADDSUP_REV below. addsup is on no package registry, so it
# comes from a git repository that you trust.
name: Numbers

on:
  push:
    branches: [main, master]
  pull_request:

env:
  ADDSUP_GIT: "" # the URL of a git repository that holds addsup's source
  ADDSUP_REV: "" # a release's tag, whose binary is downloaded; any other tag or commit is compiled

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - id: addsup
        name: Fetch addsup's installer
        run: |
          if [ -z "$ADDSUP_GIT" ] || [ -z "$ADDSUP_REV" ]; then
            echo "::error::Set ADDSUP_GIT and ADDSUP_REV at the top of this workflow"
            exit 1
          fi
          git clone --quiet --no-checkout --filter=blob:none -- "$ADDSUP_GIT" .addsup-tool
          git -C .addsup-tool checkout --quiet "$ADDSUP_REV" --
          echo "release=${ADDSUP_GIT%.git}/releases/download/$ADDSUP_REV" >> "$GITHUB_OUTPUT"

      - uses: ./.addsup-tool
        with:
          release: ${{ steps.addsup.outputs.release }}

      - name: Check every number
        run: addsup check --format github
