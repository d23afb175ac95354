name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  HERO_ARCADE_LISTEN: 127.0.0.1

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "3.11", cache: pip }
      - run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: pip install -e ".[dev]"
      - run: ruff check . && ruff format --check . && mypy && lint-imports
      - run: python -m tools.release.check_install

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "${{ matrix.python }}", cache: pip }
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: pip install -e ".[dev]"
      - run: pytest -n auto

  build:
    needs: [lint, test]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # A Linux build needs a C library as new as its builder's, which a container holds still.
          - { os: ubuntu-latest, container: "python:3.11-bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with: { python-version: "3.11", cache: pip }
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y xvfb xdotool
      - run: pip install -e ".[dev,bundle]"
      - run: python -m tools.release.bundle
      - run: python -m tools.release.bundle.check dist/*.zip
      - uses: actions/upload-artifact@v7
        with:
          name: hero-arcade-${{ runner.os }}
          path: dist/*.zip
          compression-level: 0
          if-no-files-found: error
