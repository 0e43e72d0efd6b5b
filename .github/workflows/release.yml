name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Each name says what the build needs. A Linux build needs the C library of the system that made
          # it, and a macOS build needs the version that its wheels were made for, which is 14.
          - os: ubuntu-24.04
            name: linux-glibc2.39-x86_64
            program: Softmax Explorer
          - os: windows-2025
            name: windows10-x86_64
            program: softmax-explorer.exe
          - os: macos-15
            name: macos14-arm64
            program: Softmax Explorer.app/Contents/MacOS/Softmax Explorer
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install Qt's system libraries, and fonts
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libegl1 libgl1 libglib2.0-0t64 libdbus-1-3 libfontconfig1 libxcb-cursor0 \
            libxkbcommon-x11-0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-render-util0 \
            fonts-dejavu-core fonts-open-sans fonts-wqy-microhei fonts-noto-cjk
      - name: Test
        run: |
          python -m pip install -q -e ".[test]"
          python -m pytest -n auto -m 'not download'
      - name: Build
        run: python .ci/package.py
      - name: Try the build
        env:
          PROGRAM: dist/Softmax Explorer/${{ matrix.program }}
        run: |
          "$PROGRAM" train iris --json
          "$PROGRAM" render lecture --out "$RUNNER_TEMP/lecture.pdf"
      - name: Pack it
        working-directory: dist
        env:
          ARCHIVE: softmax-explorer-${{ github.ref_name }}-${{ matrix.name }}
        run: |
          case "$RUNNER_OS" in
            Linux) tar -czf "$ARCHIVE.tar.gz" "Softmax Explorer" ;;
            macOS) ditto -c -k --keepParent "Softmax Explorer" "$ARCHIVE.zip" ;;
            Windows) 7z a "$ARCHIVE.zip" "Softmax Explorer" ;;
          esac
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/softmax-explorer-*

  # PyTorch is too large for the usual tests, which skip the exported PyTorch scripts without it.
  pytorch:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libegl1 libgl1 libglib2.0-0t64 libdbus-1-3 libfontconfig1 libxkbcommon0
          python -m pip install -q -e ".[test]" torch
          python -c "import torch"
          python -m pytest -n auto -k torch

  publish:
    needs: [build, pytorch]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes softmax-explorer-*
