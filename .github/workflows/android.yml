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

env:
  APK: gen/android/app/build/outputs/apk/universal/release/app-universal-release.apk

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      matrix:
        # arm64 is for phones, and x86_64 for the emulator.
        processor: [arm64, x86_64]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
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
      - name: Build
        if: github.ref_type != 'tag'
        run: ./x apk --${{ matrix.processor }} < <(yes)
      # A release must have the one stable key, or it could not update the last and keep its games.
      - name: Build with the release key
        if: github.ref_type == 'tag'
        env:
          KEYSTORE_BASE64: ${{ secrets.UTTT_KEYSTORE_BASE64 }}
          UTTT_KEYSTORE: ${{ runner.temp }}/release.keystore
          UTTT_KEYSTORE_PASSWORD: ${{ secrets.UTTT_KEYSTORE_PASSWORD }}
          UTTT_KEY_ALIAS: ${{ secrets.UTTT_KEY_ALIAS }}
          UTTT_KEY_PASSWORD: ${{ secrets.UTTT_KEY_PASSWORD }}
          UTTT_DOWNLOAD_URL: ${{ vars.UTTT_DOWNLOAD_URL || format('{0}/{1}/releases/latest', github.server_url, github.repository) }}
        run: |
          base64 --decode <<<"$KEYSTORE_BASE64" >"$UTTT_KEYSTORE"
          ./x apk --${{ matrix.processor }} --version "${GITHUB_REF_NAME#v}" < <(yes)
      - run: cp "$APK" ultimate-tic-tac-toe-${{ matrix.processor }}.apk
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.processor }}
          path: ultimate-tic-tac-toe-${{ matrix.processor }}.apk
          if-no-files-found: error
      # After the upload, so that an APK that fails can be looked at. No release follows a failure.
      - name: Check the signature, alignment and size
        run: scripts/check-apk.sh "$APK"

  smoke:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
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
          script: scripts/smoke.sh ultimate-tic-tac-toe-x86_64.apk

  release:
    if: github.ref_type == 'tag'
    needs: smoke
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: arm64
      - name: Require a version above every release, so that the version code rises
        run: |
          highest=$({ gh release list --limit 1000 --json tagName --jq '.[].tagName'; echo "$GITHUB_REF_NAME"; } | sort -V | tail -n 1)
          test "$highest" = "$GITHUB_REF_NAME"
      - run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" ultimate-tic-tac-toe-arm64.apk --clobber
