# shellcheck shell=bash
# ./x compat: plays each release against this checkout. Their programs are built once, and kept in the cache.

# The commits of the releases, the oldest first.
RELEASES=(dca7073 adc239e)

# unpack_commit COMMIT RESULT: puts its source in RESULT-build.
unpack_commit() {
  git cat-file -e "$1^{commit}" 2>/dev/null ||
    fail "commit $1 is not in this checkout: run git fetch --unshallow, or put its build at $2"
  say "Building commit $1 (once; it takes some minutes)"
  mkdir -p "$2-build"
  git archive "$1" | tar -x -C "$2-build"
}

# build_commit COMMIT PROGRAM
build_commit() {
  local source=$2-build
  unpack_commit "$1" "$2"
  cargo build --locked --manifest-path "$source/Cargo.toml" --target-dir "$source/target" --package uttt-cli
  mv "$source/target/debug/uttt" "$2"
  rm -rf "$source"
}

# The benchmarks time it beside this checkout's, since machines differ.
need_release_2_site() {
  export UTTT_RELEASE_2_SITE=$CACHE/releases/site-${RELEASES[1]}
  local source=$UTTT_RELEASE_2_SITE-build
  if [[ -d $UTTT_RELEASE_2_SITE ]]; then return; fi
  unpack_commit "${RELEASES[1]}" "$UTTT_RELEASE_2_SITE"
  CARGO_TARGET_DIR=$source/target "$source/x" web
  mv "$source/target/web" "$UTTT_RELEASE_2_SITE"
  rm -rf "$source"
}

compat() {
  need_rust
  need_mailboxes
  local commit program programs=()
  for commit in "${RELEASES[@]}"; do
    program=$CACHE/releases/uttt-$commit
    [[ -x $program ]] || build_commit "$commit" "$program"
    programs+=("$program")
  done
  build --bin uttt --example compat
  "$TARGET/debug/examples/compat" "${programs[@]}"
}
