name: Check and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Get Qt's libraries and a browser, and choose the CPU build of PyTorch
        if: runner.os == 'Linux'
        run: |
          sudo python3 packaging/system_libraries.py --for-tests
          echo "PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu" >> "$GITHUB_ENV"
      - run: python packaging/check.py
      - run: python packaging/check_installs.py wheel bundle
      - name: Pack the bundle, keeping its links and permissions
        run: tar -czf digitpad-${{ runner.os }}.tar.gz -C dist digitpad
      - uses: actions/upload-artifact@v4
        with:
          name: digitpad-${{ runner.os }}
          path: digitpad-${{ runner.os }}.tar.gz
