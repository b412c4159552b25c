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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The Linux app runs only where the C library is as new as its builder's, so that one is pinned.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install the Linux tools
        if: runner.os == 'Linux'
        run: bash packaging/linux/install-tools.sh
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco upgrade innosetup --yes --no-progress

      - name: Check
        if: runner.os == 'Linux'
        run: python packaging/dev.py check
      - name: Test
        run: python packaging/dev.py test
      - name: Build
        run: python packaging/dev.py build

      - name: Install the .deb and try it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/*.deb
          python packaging/dev.py smoke /usr/bin/oddsmith
      - name: Run the installer and try it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe) -ArgumentList '/VERYSILENT', '/SUPPRESSMSGBOXES' -Wait
          python packaging/dev.py smoke "$env:LOCALAPPDATA\Programs\Oddsmith\oddsmith.exe"
      - name: Open the .dmg and try it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/volume" -nobrowse
          python packaging/dev.py smoke "$RUNNER_TEMP/volume/Oddsmith.app/Contents/MacOS/oddsmith"

      - uses: actions/upload-artifact@v6
        with:
          name: oddsmith-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
            dist/*.dmg

  newer-python:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python packaging/dev.py test
