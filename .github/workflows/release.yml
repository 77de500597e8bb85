# A tag such as v1.2.3 makes a draft release with an archive and a wheel for each system.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # On Linux it builds against an old glibc, so that the binary runs on any current distribution.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --profile dist --out wheels
      - name: Pack the wheel's binary with its completions and manual
        env:
          TARGET: ${{ matrix.target }}
        run: |
          folder=schemactl-$GITHUB_REF_NAME-$TARGET
          mkdir "$folder" dist
          cp wheels/*.whl dist
          unzip -j wheels/*.whl '*/scripts/schemactl*' -d "$folder"
          chmod +x "$folder"/schemactl*
          test "$("$folder/schemactl" --version)" = "schemactl ${GITHUB_REF_NAME#v}"
          "$folder/schemactl" man --to "$folder/man"
          cp -r completions LICENSE README.md "$folder"
          tar -czf "dist/$folder.tar.gz" "$folder"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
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
        run: |
          sha256sum -- *.tar.gz *.whl >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
