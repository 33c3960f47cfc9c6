name: Android

on:
  push:
    branches: [main]
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read
  pages: read

# One at a time, so that an older build never replaces a newer one.
concurrency:
  group: android-${{ github.ref }}

env:
  APK: gen/android/app/build/outputs/apk/universal/release/app-universal-release.apk
  # A pull request's code never sees the key.
  HAS_KEY: ${{ github.event_name != 'pull_request' && secrets.UTTT_KEYSTORE_BASE64 != '' }}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    outputs:
      has-key: ${{ steps.file.outputs.has-key }}
    strategy:
      matrix:
        # arm64 is for phones, and x86_64 for the emulator.
        processor: [arm64, x86_64]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
          cache: gradle
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.processor }}
          cache-directories: ~/.cache/uttt
      # A repository that publishes no site has no such address, and its invites stay plain.
      - name: Find the site
        env:
          GH_TOKEN: ${{ github.token }}
          SITE: ${{ vars.UTTT_SITE }}
        run: |
          if [[ -z $SITE ]]; then SITE=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url) || SITE=; fi
          echo "UTTT_SITE=$SITE" >>"$GITHUB_ENV"
      - name: Build with a key for this run only
        if: env.HAS_KEY != 'true'
        run: ./x apk --${{ matrix.processor }} < <(yes)
      - name: Build with the repository's key
        if: env.HAS_KEY == 'true'
        env:
          KEYSTORE_BASE64: ${{ secrets.UTTT_KEYSTORE_BASE64 }}
          UTTT_KEYSTORE: ${{ runner.temp }}/release.keystore
          UTTT_KEYSTORE_PASSWORD: ${{ secrets.UTTT_KEYSTORE_PASSWORD }}
          UTTT_KEY_ALIAS: ${{ secrets.UTTT_KEY_ALIAS }}
          UTTT_KEY_PASSWORD: ${{ secrets.UTTT_KEY_PASSWORD }}
          UTTT_DOWNLOAD_URL: ${{ vars.UTTT_DOWNLOAD_URL || format('{0}/{1}/releases/download/app/ultimate-tic-tac-toe-arm64.apk', github.server_url, github.repository) }}
        run: |
          base64 --decode <<<"$KEYSTORE_BASE64" >"$UTTT_KEYSTORE"
          version=()
          if [[ $GITHUB_REF_TYPE == tag ]]; then version=(--version "${GITHUB_REF_NAME#v}"); fi
          ./x apk --${{ matrix.processor }} "${version[@]}" < <(yes)
      - id: file
        name: Name the file
        env:
          PROCESSOR: ${{ matrix.processor }}
        run: |
          name=ultimate-tic-tac-toe-$PROCESSOR
          if [[ $HAS_KEY != true ]]; then name+=-cannot-update; fi
          cp "$APK" "$name.apk"
          echo "has-key=$HAS_KEY" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.processor }}
          path: ultimate-tic-tac-toe-*.apk
          if-no-files-found: error
      # After the upload, so that an APK that fails can be looked at. No release follows a failure.
      - name: Check the signature, alignment and size
        run: scripts/check-apk.sh "$APK"

  smoke:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: x86_64
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          target: google_apis
          profile: pixel_6
          script: scripts/smoke.sh ultimate-tic-tac-toe-x86_64*.apk

  release:
    if: needs.build.outputs.has-key == 'true' && (github.ref_type == 'tag' || github.ref_name == 'main')
    needs: [build, smoke]
    runs-on: ubuntu-24.04
    permissions:
      actions: write
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: arm64
      # The release named app always has the latest build of main, so its address never changes.
      - name: Publish the APK
        run: |
          release=app
          if [[ $GITHUB_REF_TYPE == tag ]]; then release=$GITHUB_REF_NAME; fi
          if gh release view "$release" >/dev/null 2>&1; then
            gh release upload "$release" ultimate-tic-tac-toe-arm64.apk --clobber
          else
            gh release create "$release" ultimate-tic-tac-toe-arm64.apk --target "$GITHUB_SHA" --generate-notes
            if [[ $release == app ]]; then gh workflow run site.yml || echo "There is no site to offer it on."; fi
          fi
