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
          # A Linux build runs only on systems at least as new as the one that made it.
          - {os: ubuntu-22.04, name: linux, program: Softmax Explorer}
          - {os: windows-latest, name: windows, program: softmax-explorer.exe}
          - {os: macos-latest, name: macos, program: Softmax Explorer.app/Contents/MacOS/Softmax Explorer}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Qt's system libraries, and fonts
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxcb-cursor0 \
            libxkbcommon-x11-0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-render-util0 \
            fonts-dejavu-core fonts-open-sans fonts-wqy-microhei
      - name: Test
        run: |
          python -m pip install -q -e ".[test]"
          python -m pytest -n auto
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
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/softmax-explorer-*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes softmax-explorer-*
