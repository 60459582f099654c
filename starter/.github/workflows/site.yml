# Checks each pull request, and publishes the default branch to GitHub Pages.
#
# Before the first run:
#   1. Set ADDSUP_GIT and ADDSUP_REV below. addsup is on no package registry, so it comes from
#      a git repository that you trust.
#   2. In this repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Site

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

env:
  ADDSUP_GIT: "" # the URL of a git repository that holds addsup's source
  ADDSUP_REV: "" # a release's tag, whose binary is downloaded; any other tag or commit is compiled
  PUBLISH: ${{ github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch }}

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      publish: ${{ env.PUBLISH }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - id: addsup
        name: Fetch addsup's installer
        run: |
          if [ -z "$ADDSUP_GIT" ] || [ -z "$ADDSUP_REV" ]; then
            echo "::error::Set ADDSUP_GIT and ADDSUP_REV in .github/workflows/site.yml"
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

      - id: pages
        if: env.PUBLISH == 'true'
        uses: actions/configure-pages@v6

      - name: Build
        if: env.PUBLISH == 'true'
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: addsup build --base-url "$BASE_URL"

      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site
          include-hidden-files: true # .well-known/ and the like

  publish:
    needs: build
    if: needs.build.outputs.publish == 'true'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
