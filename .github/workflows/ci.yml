name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux on offer, so that the binary runs on the most systems.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - run: rustup toolchain install stable --profile default && rustup default stable
        shell: bash
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y bubblewrap
      - run: cargo xtask test ${{ matrix.os == 'ubuntu-22.04' && '--full' || '' }}
      - run: cargo xtask pack
      - uses: actions/upload-artifact@v4
        with:
          name: bin-${{ matrix.os }}
          path: target/package/bin
      - if: matrix.os == 'ubuntu-22.04'
        uses: actions/upload-artifact@v4
        with:
          name: package
          path: target/package

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      # For npm's trusted publishing, which needs no stored token.
      id-token: write
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          name: package
      - uses: actions/download-artifact@v5
        with:
          pattern: bin-*
          merge-multiple: true
          path: bin
      - name: Pack every system's binary
        run: |
          test "v$(node -p "require('./package.json').version")" = "$GITHUB_REF_NAME"
          chmod +x bin/*/steersman
          npm pkg set repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm pack
      - run: npm publish ./dsh-steersman-*.tgz --access public
      - run: gh release create "$GITHUB_REF_NAME" ./dsh-steersman-*.tgz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
