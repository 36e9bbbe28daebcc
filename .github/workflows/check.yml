name: Check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # Some tests share a table with the first release, which they take from the history.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        name: Allow network namespaces, and install what the LAN and browser tests need
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends iproute2 nftables avahi-daemon avahi-utils dbus
          # A test that lacks a tool fails rather than skips.
          echo ONO99LAN_NO_SKIPS=1 >> "$GITHUB_ENV"
      - run: python tools/check.py
