name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: ~/.cache/uttt
      - id: pages
        uses: actions/configure-pages@v6
      # The app is offered only once there is one. The Android workflow runs this again after its first.
      - name: Find the app
        env:
          GH_TOKEN: ${{ github.token }}
          APP: ${{ vars.UTTT_DOWNLOAD_URL }}
        run: |
          if [[ -z $APP ]]; then APP=$(gh release view app --repo "$GITHUB_REPOSITORY" --json assets --jq '.assets[0].url // ""') || APP=; fi
          echo "UTTT_DOWNLOAD_URL=$APP" >>"$GITHUB_ENV"
      - run: ./x web
        env:
          UTTT_SITE: ${{ vars.UTTT_SITE || steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web
      - id: deployment
        uses: actions/deploy-pages@v5
