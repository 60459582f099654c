# Checks each pull request, and publishes the default branch to GitHub Pages.
#
# Before the first run:
#   1. Set ADDSUP_GIT and ADDSUP_REV below. addsup is on no package registry, so it is built from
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
  ADDSUP_REV: "" # the commit or tag to build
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

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/addsup
          key: addsup-${{ runner.os }}-${{ runner.arch }}-${{ env.ADDSUP_REV }}

      - name: Install addsup
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          if [ -z "$ADDSUP_GIT" ] || [ -z "$ADDSUP_REV" ]; then
            echo "::error::Set ADDSUP_GIT and ADDSUP_REV in .github/workflows/site.yml"
            exit 1
          fi
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable install --locked --git "$ADDSUP_GIT" --rev "$ADDSUP_REV" addsup

      - name: Check every number
        run: addsup check --format github

      - id: pages
        if: env.PUBLISH == 'true'
        uses: actions/configure-pages@v5

      - name: Build
        if: env.PUBLISH == 'true'
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: addsup build --base-url "$BASE_URL"

      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v4
        with:
          path: site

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
        uses: actions/deploy-pages@v4
