# For each system: runs the tests, builds a wheel and an archive, and tries the wheel. A tag also publishes them.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable && cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rustup-components: llvm-tools
          # maturin would start the training through cmd on Windows, and it is a bash script.
          args: --release --out dist ${{ runner.os != 'Windows' && '--pgo' || '' }}
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          apibook samples/flow/html -o "$RUNNER_TEMP/flow" --build --strict
      - name: Pack the wheel's program
        env:
          NAME: apibook-${{ matrix.target }}
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir -p "$NAME" archives
          cp wheel/*.data/scripts/apibook* README.md LICENSE-* "$NAME"
          chmod +x "$NAME"/apibook*
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            dist/*
            archives/*
  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* archives/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
