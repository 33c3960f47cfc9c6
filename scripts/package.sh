# shellcheck shell=bash
# The desktop app as a Debian package, or installed for one user.

build_release() {
  need_app_tools
  build_site
  say "Building with optimisation (the first time takes about ten minutes)"
  cargo build --locked --release --package uttt-shell --package uttt-cli --bins
}

package() {
  [[ $(uname) == Linux ]] || fail "a .deb is built on Linux"
  need_tauri_cli
  build_release
  local command_line
  command_line=$(printf '{"bundle": {"linux": {"deb": {"files": {"/usr/bin/uttt": "%s"}}}}}' "$TARGET/release/uttt")
  "$TAURI_CLI" bundle --bundles deb --config "$command_line"
  say "Install it with: sudo apt install '$(find "$TARGET/release/bundle/deb" -maxdepth 1 -name '*.deb' | head -n 1)'"
}

install_for_user() {
  [[ $(uname) == Linux ]] || fail "this installs on Linux; elsewhere, use ./x run"
  local prefix=${1:-$HOME/.local} name=ultimate-tic-tac-toe
  build_release
  prefix=$(realpath -m "$prefix")
  install -D -t "$prefix/bin" "$TARGET/release/$name" "$TARGET/release/uttt"
  install -D -m 644 icons/icon.svg "$prefix/share/icons/hicolor/scalable/apps/$name.svg"
  mkdir -p "$prefix/share/applications"
  local entry
  entry=$(<packaging/app.desktop)
  entry=${entry//'{{exec}}'/\"$prefix/bin/$name\"}
  printf '%s\n' "${entry//'{{icon}}'/$name}" >"$prefix/share/applications/$name.desktop"
  if has update-desktop-database; then update-desktop-database "$prefix/share/applications"; fi
  say "Installed $name and uttt in $prefix/bin"
}
