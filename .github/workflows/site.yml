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
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: ~/.cache/uttt
      - id: pages
        uses: actions/configure-pages@v5
      - run: ./x web
        env:
          UTTT_SITE: ${{ vars.UTTT_SITE || steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - id: deployment
        uses: actions/deploy-pages@v4
