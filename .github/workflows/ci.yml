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
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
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
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny
      - if: runner.os == 'Linux'
        # Ubuntu lets no unprivileged program make the user namespace that DSH's sandbox runs in.
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap tmux
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo xtask test ${{ matrix.os == 'ubuntu-24.04' && '--full' || '' }}

  declared-rust:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install the Rust version that Cargo.toml declares
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "${version:?Cargo.toml declares no rust-version}" --profile minimal
          rustup default "$version"
      - run: cargo test --locked --workspace

  # The test command goes on without the advisories if it cannot fetch them. This job does not.
  dependencies:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny
      - run: cargo xtask deny

  pack:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs the glibc that it was linked against. Node needs 2.28, so ours must not ask for more.
        include:
          - { os: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { os: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { os: macos-latest }
          - { os: macos-15-intel }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo xtask pack
      - name: Check which glibc the binary needs
        if: runner.os == 'Linux'
        shell: bash
        run: |
          needed=$(objdump -T target/package/bin/*/steersman | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
          printf '%s\n' "$needed" GLIBC_2.28 | sort -V -C
      - uses: actions/upload-artifact@v6
        with:
          name: bin-${{ matrix.os }}
          path: target/package/bin
      - if: matrix.os == 'ubuntu-24.04'
        uses: actions/upload-artifact@v6
        with:
          name: package
          path: target/package

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, declared-rust, dependencies, pack]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      # For npm's trusted publishing, which needs no stored token.
      id-token: write
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v7
        with:
          name: package
      - uses: actions/download-artifact@v7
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
      - run: gh release create "$GITHUB_REF_NAME" ./dsh-steersman-*.tgz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      # npm lets a publisher be trusted only for a package that exists, so a person publishes the first version.
      - name: Publish to npm
        run: |
          if answer=$(npm view dsh-steersman name 2>&1); then
            npm publish ./dsh-steersman-*.tgz --access public
          elif [[ $answer == *E404* ]]; then
            echo "::warning::Not on npm yet. Publish this release's tarball by hand, as docs/installing.md says."
          else
            echo "$answer" && exit 1
          fi
