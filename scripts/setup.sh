# shellcheck shell=bash
# Finds or installs the tools that ./x needs. Each function does nothing when they are there.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/uttt
# shellcheck disable=SC2034 # used by ./x
TARGET=${CARGO_TARGET_DIR:-$PWD/target}
RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
# For a rustup that cannot add targets: the newest Rust that conda-forge has them for.
CONDA_RUST=1.93.1
TAURI_CLI_VERSION=2.13.1
# The oldest that is known to work. Debian's cannot sort by name, and 115 cannot read the modules.
BINARYEN_VERSION=121
AXE_VERSION=4.11.0
OXLINT_VERSION=1.16.0
NOSTR_RELAYS=(nostr-sdk==0.45.1 nostr-relay==1.14)
export PATH=$CACHE/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:/usr/sbin:/sbin

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
fail() { printf 'x: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; elif has sudo; then sudo "$@"; else fail "run this as root, then try again: $*"; fi
}

# need_packages WHAT CHECK PACKAGE...: Debian's packages, unless the command CHECK succeeds.
need_packages() {
  local what=$1 check=$2
  shift 2
  if eval "$check" >/dev/null 2>&1; then return; fi
  has apt-get || fail "install $what, then try again (Debian's packages are: $*)"
  say "Installing $what: $*"
  if [[ -z ${APT_UPDATED:-} ]]; then
    as_root apt-get update -qq
    APT_UPDATED=1
  fi
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >&2
}

# need_conda PROGRAM PACKAGE: puts PROGRAM from conda-forge on the path. Fails quietly without micromamba.
need_conda() {
  has micromamba || return 1
  say "Installing $2 from conda-forge"
  local prefix=$CACHE/conda/$1
  micromamba create -q -y -p "$prefix" -c conda-forge "$2" >&2 || return 1
  mkdir -p "$CACHE/bin"
  # shellcheck disable=SC2016 # the wrapper expands them
  printf '#!/usr/bin/env bash\nexport CONDA_PREFIX=%q\nJAVA_HOME=$CONDA_PREFIX/lib/jvm PATH=$CONDA_PREFIX/bin:$PATH exec %s "$@"\n' \
    "$prefix" "$1" >"$CACHE/bin/$1"
  chmod +x "$CACHE/bin/$1"
}

# For the tools that Debian does not package.
need_micromamba() {
  if has micromamba; then return; fi
  need_packages "bzip2" "has bzip2" bzip2
  say "Installing micromamba into $CACHE"
  mkdir -p "$CACHE"
  local system=linux
  if [[ $(uname) == Darwin ]]; then system=osx; fi
  curl --proto '=https' --silent --show-error --fail --location \
    "https://micro.mamba.pm/api/micromamba/$system-$(uname -m | sed s/x86_64/64/)/latest" | tar -xj -C "$CACHE" bin/micromamba ||
    fail "install micromamba, or the tool that it was to fetch, then try again"
}

rust_is_recent() {
  local found
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2) || return 1
  [[ $(printf '%s\n' "$RUST_VERSION" "$found" | sort -V | head -n 1) == "$RUST_VERSION" ]]
}

use_conda_rust() {
  export PATH=$CACHE/conda/rust/bin:$PATH
  # Its own linker would not see the system's WebKit.
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=/usr/bin/cc
}

need_rust() {
  need_packages "a C compiler, pkg-config and curl" "has cc && has make && has pkg-config && has curl" \
    build-essential pkg-config curl ca-certificates
  if [[ -x $CACHE/conda/rust/bin/cargo ]]; then use_conda_rust; fi
  if rust_is_recent; then return; fi
  if ! has rustup; then
    say "Installing rustup"
    curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none >&2 ||
      fail "install Rust $RUST_VERSION or later from https://rustup.rs, then try again"
  fi
  # The user's default toolchain stays as it is.
  export PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH RUSTUP_TOOLCHAIN=stable
  if rust_is_recent; then return; fi
  say "Installing the current stable Rust"
  rustup toolchain install stable --profile minimal --no-self-update >&2
}

need_target() {
  if [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]]; then return; fi
  say "Installing Rust's $1 target"
  if has rustup && rustup target add "$1" >&2 && [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]]; then return; fi
  has micromamba || fail "install Rust's $1 target, then try again"
  say "rustup cannot, so Rust $CONDA_RUST comes from conda-forge instead"
  micromamba create -q -y -p "$CACHE/conda/rust" -c conda-forge "rust=$CONDA_RUST" \
    "rust-std-wasm32-unknown-unknown=$CONDA_RUST" "rust-std-aarch64-linux-android=$CONDA_RUST" >&2
  use_conda_rust
  [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]] || fail "install Rust's $1 target, then try again"
}

# cargo_install CRATE VERSION PROGRAM. Unoptimised: these run for a second, and build in half the time.
cargo_install() {
  say "Building $1 $2 (once; it takes a few minutes)"
  env -u CARGO_TARGET_DIR cargo install --quiet --debug --locked --root "$CACHE" --bin "$3" "$1@$2"
}

need_ui_tools() {
  need_rust
  need_target wasm32-unknown-unknown
  local bindgen binaryen
  bindgen=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $bindgen" ]] ||
    cargo_install wasm-bindgen-cli "$bindgen" wasm-bindgen
  binaryen=$(wasm-opt --version 2>/dev/null | cut -d' ' -f3) || binaryen=0
  ((binaryen >= BINARYEN_VERSION)) || { need_micromamba && need_conda wasm-opt "binaryen>=$BINARYEN_VERSION"; } ||
    fail "install Binaryen $BINARYEN_VERSION or later, then try again"
}

npm_install() {
  need_packages "Node.js and npm" "has node && has npm" nodejs npm
  say "Installing $1"
  npm install --silent --save-exact --prefix "$CACHE/npm" "$1" >&2
}

need_tauri_cli() {
  export TAURI_CLI=$CACHE/npm/node_modules/.bin/tauri
  if [[ $("$TAURI_CLI" --version 2>/dev/null) == *" $TAURI_CLI_VERSION" ]]; then return; fi
  npm_install "@tauri-apps/cli@$TAURI_CLI_VERSION"
}

need_app_tools() {
  need_ui_tools
  [[ $(uname) != Linux ]] ||
    need_packages "WebKitGTK 4.1 and librsvg, with their headers" "pkg-config --exists webkit2gtk-4.1 librsvg-2.0" \
      libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev
}

# Two independent Nostr relays, which the tests use as mailboxes.
need_mailboxes() {
  export UTTT_MAILBOXES=$CACHE/mailboxes
  if [[ $(cat "$UTTT_MAILBOXES/installed" 2>/dev/null) == "${NOSTR_RELAYS[*]}" ]]; then return; fi
  need_packages "Python with venv" "python3 -c 'import ensurepip'" python3 python3-venv
  say "Installing ${NOSTR_RELAYS[*]}"
  python3 -m venv --clear "$UTTT_MAILBOXES"
  "$UTTT_MAILBOXES/bin/pip" install --quiet --disable-pip-version-check "${NOSTR_RELAYS[@]}" >&2
  echo "${NOSTR_RELAYS[*]}" >"$UTTT_MAILBOXES/installed"
}

need_lab_tools() {
  [[ $(uname) == Linux ]] || fail "the end-to-end tests need Linux; elsewhere, run: cargo test --package uttt-rules"
  need_rust
  need_packages "iproute2, nftables, dnsmasq, procps and util-linux" \
    "has ip && has nft && has dnsmasq && has nsenter && type -P kill" iproute2 nftables dnsmasq-base procps util-linux
  need_mailboxes
  has ipfs || { need_micromamba && need_conda ipfs kubo; } || fail "install Kubo, then try again"
}

need_test_tools() {
  need_lab_tools
  need_app_tools
  need_target aarch64-linux-android
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 || rustup component add rustfmt clippy >&2
  need_packages "ShellCheck" "has shellcheck" shellcheck
  need_packages "Xvfb and WebKit's WebDriver" "has Xvfb && has WebKitWebDriver" xvfb webkit2gtk-driver
  need_packages "the Roboto font, which Android uses" "fc-list Roboto | grep ." fontconfig fonts-roboto-unhinted
  need_packages "the tools of the Android type check" \
    "has clang && has llvm-ar && ls /usr/aarch64-linux-gnu/include/stdio.h" clang llvm libc6-dev-arm64-cross
  local linter
  for linter in ktlint actionlint ruff; do
    has $linter || { need_micromamba && need_conda $linter $linter; } || fail "install $linter, then try again"
  done
  export OXLINT=$CACHE/npm/node_modules/.bin/oxlint
  [[ $("$OXLINT" --version 2>/dev/null) == *" $OXLINT_VERSION" ]] || npm_install "oxlint@$OXLINT_VERSION"
  export UTTT_AXE=$CACHE/npm/node_modules/axe-core/axe.min.js
  grep -qs "axe v$AXE_VERSION" "$UTTT_AXE" || npm_install "axe-core@$AXE_VERSION"
  # Ubuntu has Firefox only as a snap, which brings its own driver.
  need_packages "Firefox" "has firefox-esr || has firefox" "$(grep -qs '^ID=ubuntu' /etc/os-release && echo firefox || echo firefox-esr)"
  has geckodriver || { need_micromamba && need_conda geckodriver geckodriver; } || fail "install geckodriver, then try again"
  local chromium=(chromium chromium-driver)
  if grep -qs '^ID=ubuntu' /etc/os-release; then chromium=(chromium-browser chromium-chromedriver); fi
  need_packages "Chromium and its WebDriver" "has chromedriver" "${chromium[@]}"
  if grep -qs '^ID=debian' /etc/os-release; then
    need_packages "Chromium's headless shell" "has chromium-headless-shell" chromium-headless-shell
  fi
}
