name: Install addsup
description: Puts addsup on the PATH, from a release's binary, or else built from this action's source.

inputs:
  release:
    description: >-
      The URL of the folder that holds a release's archives and SHA256SUMS.
      The default is the GitHub release whose tag this action is used at.
    required: false
    default: ""

outputs:
  from:
    description: '"release" or "source"'
    value: ${{ steps.download.outputs.from }}

runs:
  using: composite
  steps:
    - id: download
      shell: bash
      env:
        RELEASE: ${{ inputs.release }}
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
      run: |
        release="${RELEASE:-$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$TAG}"
        status=0
        bash "$GITHUB_ACTION_PATH/scripts/install" "$release" "$RUNNER_TEMP/addsup/bin" || status=$?
        case "$status" in
          0) echo "from=release" ;;
          3)
            echo "from=source"
            echo "source=$(cd "$GITHUB_ACTION_PATH" &&
              find Cargo.toml Cargo.lock build.rs src starter templates -type f | LC_ALL=C sort |
              git hash-object --stdin-paths | git hash-object --stdin)"
            ;;
          *) exit "$status" ;;
        esac >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/addsup/bin" >> "$GITHUB_PATH"

    - id: cache
      if: steps.download.outputs.from == 'source'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/addsup
        key: addsup-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.source }}

    - if: steps.download.outputs.from == 'source' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        # Away from the repository, which may be a Cargo workspace that would claim it.
        cp -R "$GITHUB_ACTION_PATH" "$RUNNER_TEMP/addsup-source"
        cd "$RUNNER_TEMP"
        cargo +stable install --locked --force --path addsup-source --root addsup

    # Saved now, and not when the job ends, so that a wrong number does not cost another compile.
    - if: steps.download.outputs.from == 'source' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/addsup
        key: ${{ steps.cache.outputs.cache-primary-key }}
