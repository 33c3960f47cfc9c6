name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      # Ubuntu has Chromium and Firefox only as snaps, which cannot run in the network lab. This is Debian, with
      # the oldest Rust that the project supports.
      image: rust:1.93-bookworm
      # The lab makes namespaces and mounts, which an ordinary container forbids. Browsers need shared memory,
      # and something must reap the processes that the tests kill.
      options: --privileged --shm-size=2g --init
    steps:
      - uses: actions/checkout@v7
      - name: Let root use the runner's checkout
        run: git config --global --add safe.directory "$PWD"
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: ~/.cache/uttt
          cache-on-failure: true
      # It installs what is missing. The target folder is the one that the step above keeps.
      - name: ./x test
        run: CARGO_TARGET_DIR=$PWD/target .ci/run
