# Tests on Linux, Windows and macOS. For a tag such as v0.2.0, it also drafts a release with both
# programs and the C library for each.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 xtask test

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # The oldest image, so that the programs ask for an old glibc.
          - { os: ubuntu-22.04, name: linux-x86_64, features: tomb-demo/alsa }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
          - { os: macos-latest, name: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      FOLDER: tomb-${{ github.ref_name }}-${{ matrix.name }}
      FEATURES: ${{ matrix.features }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --locked --release --package tomb-cli --package tomb-demo --features "$FEATURES"
      - run: cargo +1.95 xtask c
      - name: Check that the tag names this version
        run: test "$(target/release/tomb --version)" = "tomb ${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          mkdir "$FOLDER"
          cp -R "target/release/tomb$SUFFIX" "target/release/tomb-demo$SUFFIX" target/c README.md CHANGELOG.md LICENSE-* "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            tomb-*.zip
            tomb-*.tar.gz
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --notes "See CHANGELOG.md." tomb-*
        env:
          GH_TOKEN: ${{ github.token }}
