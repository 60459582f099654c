# Builds and tests a binary for each system. A tag that names Cargo.toml's version, such as v0.1.0,
# makes a release of them; a run started by hand only keeps them as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux binary needs the C library that it was built with, or a later one.
          - { runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          - { runner: windows-2025, binary: addsup.exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Hold the tag against the version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo test --locked
      - run: cargo build --locked --profile dist
      - name: Build the course with it
        run: target/dist/addsup build --deny-warnings
      - name: Pack it, and install the archive
        env:
          BINARY: ${{ matrix.binary || 'addsup' }}
        run: bash scripts/package "target/dist/$BINARY" target/archives
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: target/archives
          if-no-files-found: error

  release:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: built
      - name: Publish the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mkdir release
          cp built/*/*.tar.gz release/
          cat built/*/SHA256SUMS > release/SHA256SUMS
          cd release
          sha256sum --check --strict SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
