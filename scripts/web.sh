# shellcheck shell=bash
# Builds the site into target/web. The app's window shows the same files, from src-ui/dist.

WASM_TARGET=wasm32-unknown-unknown
SITE=$PWD/target/web
# In the order of the cascade.
STYLES=(theme widgets pages home new-game game players result messages board history study learning sizes browser)
# libp2p turns on 30 KB of tables for signing in all that is built along with it, so it is built apart.
LINK_MODULE=uttt-web-link
ENGINE_MODULE=uttt-web-jobs
OTHER_MODULES=(uttt-ui uttt-web uttt-web-scan)
MODULES=("${OTHER_MODULES[@]}" "$LINK_MODULE" "$ENGINE_MODULE")

# build_wasm RUSTC_FLAG CARGO_FLAGS... A panic's message names its file, which must not tell visitors the builder's home folder.
build_wasm() {
  local flags="[\"$1\", \"--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo\"]"
  cargo build --locked --profile wasm --target $WASM_TARGET --config "target.$WASM_TARGET.rustflags=$flags" "${@:2}"
}

# Small functions repeat each other more than large ones do, so less inlining compresses better.
build_modules() {
  build_wasm -Cllvm-args=-inline-max-stacksize=16 "$@"
}

# Cargo locks the folder that it builds in, so the engine has its own, and is built alongside the others.
target_of() {
  if [[ $1 == "$ENGINE_MODULE" ]]; then echo "$TARGET/engine"; else echo "$TARGET"; fi
}

# Every browser that the site supports has vector instructions. The app's web view may not, and needs no engine module.
build_engine_module() {
  build_wasm -Ctarget-feature=+simd128 --package $ENGINE_MODULE --target-dir "$(target_of $ENGINE_MODULE)"
}

# bind_module FILE FOLDER: writes the module and its script there.
bind_module() {
  local module
  module=$2/$(basename "$1" .wasm)_bg.wasm
  wasm-bindgen --target web --no-typescript --remove-producers-section --out-dir "$2" "$1"
  # gzip looks back only 32 KB, so the copies of a generic function must lie together. The names are then dropped.
  wasm-opt --reorder-functions-by-name "$module" -o "$module"
}

# page FOLDER
page() {
  local site=${UTTT_SITE:+${UTTT_SITE%/}/} download=${UTTT_DOWNLOAD_URL:-}
  sed -e "s|{{folder}}|$1|" -e "s|{{site}}|$site|" -e "s|{{download}}|${download//&/\\&amp;}|" crates/web/static/index.html
}

# build_site [CARGO_FLAGS]. All but the page lies in a folder named for its contents, so two versions cannot mix.
build_site() {
  [[ ${UTTT_SITE:-https://} =~ ^https?:// ]] || fail "UTTT_SITE must start with https://"
  # GitHub may give a domain of your own as http, though it serves that by https too.
  if [[ ${UTTT_SITE:-} == http://* ]]; then export UTTT_SITE=https://${UTTT_SITE#http://}; fi
  say "Building the pages and the site"
  build_engine_module &
  local engine_build=$!
  build_modules "${OTHER_MODULES[@]/#/--package=}" --lib "$@"
  build_modules --package $LINK_MODULE
  wait "$engine_build"
  local files=$SITE/files static=crates/web/static module style
  rm -rf "$SITE"
  mkdir -p "$files"
  for module in "${MODULES[@]}"; do bind_module "$(target_of "$module")/$WASM_TARGET/wasm/${module//-/_}.wasm" "$files"; done
  for style in "${STYLES[@]}"; do cat "src-ui/styles/$style.css"; done >"$files/styles.css"
  cat src-ui/static/{files,boot}.js >"$files/boot.js"
  cat $static/{shell,updates}.js >"$files/shell.js"
  cp $static/{core,jobs}.js icons/icon.svg src-ui/static/faces.svg crates/words/locales/*.ftl "$files"
  # English is built in.
  rm "$files/en.ftl"
  cp $static/app.webmanifest icons/{256x256,icon,maskable}.png "$SITE"

  local version listed
  version=v$({ page v; cat "$files"/* "$SITE"/*.* $static/{first-paint.html,offline.js}; } | cksum | cut -d' ' -f1)
  mv "$files" "$SITE/$version"
  page "$version" >"$SITE/$version/page.txt"
  listed=$(cd "$SITE" && echo "$version"/* ./*.*)
  sed -e "s|{{version}}|$version|" -e "s|{{files}}|$listed|" $static/offline.js >"$SITE/offline.js"
  # The service worker's copy of the page has no first paint: it is for those who may have games.
  page "$version" | sed "/<!-- first paint -->/r $static/first-paint.html" >"$SITE/index.html"
  copy_for_window "$version"
  # Only chat apps and the browser's offer to install ask for these, so the app and the service worker go without.
  mkdir "$SITE/previews"
  cp icons/link.png docs/screenshots/game-{dark,laptop}.png "$SITE/previews"
}

# Left alone if nothing has changed, or the shell would be built again.
copy_for_window() {
  local window_page
  window_page=$(sed "s|{{folder}}|/site/$1|" src-ui/index.html)
  if [[ $(cat src-ui/dist/index.html 2>/dev/null) == "$window_page" ]]; then return; fi
  rm -rf src-ui/dist
  mkdir src-ui/dist
  cp -R "$SITE" src-ui/dist/site
  printf '%s\n' "$window_page" >src-ui/dist/index.html
}

# With the storage suite, which a test runs in a browser.
build_site_for_tests() {
  build_site --example conformance
  bind_module "$TARGET/$WASM_TARGET/wasm/examples/conformance.wasm" target/conformance
}

web() {
  [[ $* == "" || $* == --serve ]] || fail "usage: ./x web [--serve]"
  need_ui_tools
  build_site
  say "The site is in $SITE"
  if (($# == 0)); then return; fi
  need_packages "Python" "has python3" python3
  say "Open http://127.0.0.1:${PORT:-8080}/"
  exec python3 -m http.server --bind 127.0.0.1 --directory "$SITE" "${PORT:-8080}"
}
