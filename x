#!/usr/bin/env bash
# Builds, runs and tests the project, and gets whatever that needs. See `./x help`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
# shellcheck source=scripts/setup.sh
. scripts/setup.sh
# shellcheck source=scripts/android.sh
. scripts/android.sh
# shellcheck source=scripts/compat.sh
. scripts/compat.sh
# shellcheck source=scripts/icons.sh
. scripts/icons.sh
# shellcheck source=scripts/measure.sh
. scripts/measure.sh
# shellcheck source=scripts/package.sh
. scripts/package.sh
# shellcheck source=scripts/publish.sh
. scripts/publish.sh
# shellcheck source=scripts/web.sh
. scripts/web.sh

usage() {
  cat <<'END'
Usage: ./x COMMAND
  run [ARGS]     open the app; with no display, play in the terminal (ARGS go to `uttt play`)
  uttt ARGS      run the command-line program
  web [--serve]  build the site into target/web; with --serve, serve it too, on $PORT or 8080
  test [ARGS]    run the linters and every test; with ARGS, only `cargo test ARGS`
  lint           run only the linters
  apk [FLAGS]    build the Android app; see ./x apk --help
  publish        give your fork on GitHub a signing key, a site and an APK; see docs/publishing.md
  package        build a .deb of the desktop app and the command line
  install [DIR]  install both for this user, in ~/.local or DIR
  compat         play each release, built from git history, against this checkout
  bench [NAMES]  run the benchmarks of docs/benchmarks.md
  soak [FLAGS]   simulate apps and matches, kill real ones and run the lab at length: --seeds N, --kills N, --no-lab
  fuzz [SECONDS] fuzz each parser for that long
  icons          remake the icons from icons/icon.svg
  screenshots    photograph every page, and refresh the pictures in docs/ and the site's first paint
END
}

# Always the whole workspace: one feature set means that nothing is built twice.
build() {
  say "Building (the first time takes some minutes)"
  cargo build --locked --workspace "$@"
}

run_terminal() {
  need_rust
  cargo run --locked --quiet --package uttt-cli -- "$@"
}

run() {
  if [[ $(uname) == Linux && -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    say "There is no display, so the game runs in this terminal. The first build takes a few minutes."
    run_terminal play "$@"
    return
  fi
  need_app_tools
  build_site
  build --bin ultimate-tic-tac-toe
  say "Opening the app"
  exec "$TARGET/debug/ultimate-tic-tac-toe"
}

lint() {
  say "Linting"
  cargo fmt --all --check
  rustfmt --edition 2024 --check fuzz/fuzz_targets/*.rs crates/engine/peers/*.rs
  ruff check --quiet --no-cache crates/engine/peers tests
  "$OXLINT" --deny-warnings src-ui/static crates/web/static tests
  shellcheck --external-sources x .ci/run scripts/*.sh
  cargo clippy --locked --workspace --all-targets -- --deny warnings
  cargo clippy --locked "${MODULES[@]/#/--package=}" --lib --examples --target $WASM_TARGET -- --deny warnings
  lint_android
}

run_tests() {
  (($#)) || lint
  build --all-targets
  say "Testing"
  # The end-to-end tests spend much of their time waiting, so two more run than there are cores.
  RUST_TEST_THREADS=${RUST_TEST_THREADS:-$(($(nproc) + 2))} cargo test --locked --workspace --no-fail-fast "$@"
}

screenshots() {
  build --all-targets
  "$TARGET/debug/examples/screenshots" "$TARGET/screenshots"
  for picture in docs/screenshots/*.png; do
    cp "$TARGET/screenshots/$(basename "$picture")" "$picture"
  done
  cp "$TARGET/screenshots/first-paint.html" crates/web/static/
  say "Every page is in $TARGET/screenshots"
}

command=${1:-help}
shift || true
case $command in
  run) run "$@" ;;
  uttt) run_terminal "$@" ;;
  web) web "$@" ;;
  test) need_test_tools; build_site_for_tests; run_tests "$@" ;;
  lint) need_test_tools; build_site; lint ;;
  screenshots) need_test_tools; build_site; screenshots ;;
  apk) apk "$@" ;;
  publish) publish "$@" ;;
  package) package ;;
  install) install_for_user "$@" ;;
  compat) compat ;;
  bench) bench "$@" ;;
  soak) soak "$@" ;;
  fuzz) fuzz "$@" ;;
  icons) icons ;;
  help | --help | -h) usage ;;
  *) usage >&2; exit 2 ;;
esac
