name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements*.txt
      # It fetches the oldest and the newest Python, and geckodriver if the runner has none.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The scripts install system packages only as root. The runner has Chrome and Firefox already.
      - run: >-
          sudo apt-get update &&
          sudo apt-get install -y caddy gettext nginx-light postgresql webkit2gtk-driver xvfb
          wine wine64 binutils-mingw-w64-x86-64 qemu-user
      - run: .ci/run

  smoke:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install -r requirements.txt
      - run: python tests/smoke.py
