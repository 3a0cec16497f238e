name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, installer: deb/*.deb }
          - { os: macos-15, installer: dmg/*.dmg }
          - { os: macos-15-intel, installer: dmg/*.dmg }
          - { os: windows-2025, installer: nsis/*.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/package
      - name: Try the staged command on the staged models
        run: SEGUE_MODELS_DIR=packaging/stage/models target/release/segue doctor
      - if: runner.os == 'Linux'
        run: sudo scripts/check-package target/release/bundle/deb/*.deb
      - uses: actions/upload-artifact@v4
        with:
          name: segue-${{ matrix.os }}
          path: target/release/bundle/${{ matrix.installer }}
          if-no-files-found: error
