# shellcheck shell=bash
# ./x compat: plays each release against this checkout. Their programs are built once, and kept in the cache.

# The commits of the releases, the oldest first.
RELEASES=(dca7073 adc239e)

# build_commit COMMIT PROGRAM
build_commit() {
  git cat-file -e "$1^{commit}" 2>/dev/null ||
    fail "commit $1 is not in this checkout: run git fetch --unshallow, or put its uttt at $2"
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
