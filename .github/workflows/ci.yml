name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

# Publishing a release can also push its tag. The two runs then take turns.
concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test-linux:
    runs-on: ubuntu-latest
    container: python:3.15-bookworm # .ci/run installs Debian's XBoard and Chromium.
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest] # The Mac is Apple silicon: numba has no wheel for Intel's.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: python -m pip install -e ".[test]"
      - run: pytest

  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          # The folder needs a glibc as new as its builder's, so this is the oldest runner.
          - { system: linux, os: ubuntu-22.04, suffix: tar.gz }
          - { system: windows, os: windows-latest, suffix: zip }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: python -m pip install . --group packaging
      - run: python packaging/build.py ${{ matrix.system }} dist/tenfold-${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: tenfold-${{ matrix.system }}
          path: dist/tenfold-${{ matrix.system }}.${{ matrix.suffix }}
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test-linux, test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives, to a draft if the tag has no release yet
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          gh release view "$TAG" >/dev/null || gh release create "$TAG" --draft --verify-tag --generate-notes
          gh release upload "$TAG" archives/* --clobber
