# Builds everything that people download, and drafts a release when a version is tagged.
# The Windows and macOS builds are untried: check each by hand before publishing the draft.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the extension's zips and the web page
        working-directory: extension
        run: npm ci && npm run zip && npm run zip:sources && npm run build:web
      - name: Build the wheel
        run: pip install build uv && python scripts/check_wheels.py && python -m build --wheel
      - name: Gather them
        run: |
          cp extension/.output/*.zip dist/
          cd server/feedveil_server/phone_page
          zip -qr "$GITHUB_WORKSPACE/dist/feedveil-web-page.zip" .
      - uses: actions/upload-artifact@v5
        with:
          name: download-packages
          path: dist/
      - uses: actions/upload-artifact@v5
        with:
          name: phone-page
          path: server/feedveil_server/phone_page/

  program:
    needs: packages
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Windows, runner: windows-2025 }
          - { name: Mac, runner: macos-15 }
          - { name: Mac-Intel, runner: macos-15-intel }
          - { name: Linux, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: Feedveil-${{ matrix.name }}
    steps:
      - name: Keep line ends as they are, since the model's files are checked by their hashes
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v6
        with:
          name: phone-page
          path: server/feedveil_server/phone_page/
      - run: pip install --editable ".[app]"
      - run: pyinstaller --noconfirm desktop/feedveil.spec
      - name: Check that it starts
        run: |
          program=dist/Feedveil/Feedveil
          if [ "$RUNNER_OS" = macOS ]; then program=dist/Feedveil.app/Contents/MacOS/Feedveil; fi
          "$program" --no-browser --data-dir "$RUNNER_TEMP/data" &
          trap 'kill $!; cat "$RUNNER_TEMP/data/program.log"' EXIT
          curl --fail --retry 30 --retry-delay 2 --retry-all-errors http://127.0.0.1:8470/sign-in
      - name: Pack it
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Windows) 7z a "$NAME.zip" Feedveil ;;
            macOS) ditto -c -k --keepParent Feedveil.app "$NAME.zip" ;;
            Linux) tar -czf "$NAME.tar.gz" Feedveil ;;
          esac
      - uses: actions/upload-artifact@v5
        with:
          name: download-${{ matrix.name }}
          path: dist/Feedveil-*

  draft:
    if: github.ref_type == 'tag'
    needs: program
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
