# shellcheck shell=bash
# ./x compat: plays release 1 against this checkout. UTTT_RELEASE_1 can name a built `uttt` of that release.

RELEASE_1=dca7073

# build_commit COMMIT PROGRAM
build_commit() {
  git cat-file -e "$1^{commit}" 2>/dev/null ||
    fail "commit $1 is not in this checkout: run git fetch --unshallow, or set UTTT_RELEASE_1 to its uttt"
  say "Building commit $1 (once; it takes some minutes)"
  local source=$2-build
  mkdir -p "$source"
  git archive "$1" | tar -x -C "$source"
  cargo build --locked --manifest-path "$source/Cargo.toml" --target-dir "$source/target" --package uttt-cli
  mv "$source/target/debug/uttt" "$2"
  rm -rf "$source"
}

compat() {
  need_rust
  if [[ -z ${UTTT_RELEASE_1:-} ]]; then
    export UTTT_RELEASE_1=$CACHE/releases/uttt-$RELEASE_1
    [[ -x $UTTT_RELEASE_1 ]] || build_commit "$RELEASE_1" "$UTTT_RELEASE_1"
  fi
  build --bin uttt --example compat
  "$TARGET/debug/examples/compat" "$UTTT_RELEASE_1"
}
