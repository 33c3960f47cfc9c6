#!/usr/bin/env bash
# Measures the engine against public ones and release 2, and each level against the one below. Run it from the repository root.
# Usage: scripts/engine-bench.sh [alpha-beta | open-spiel | perft | release | ladder]     Without a name, all five.
# GAMES sets the length of each match (400: forty minutes in all). LEVELS limits `release` to those. The peers go outside the repository.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/uttt
games=${GAMES:-400}
peers=crates/engine/peers
RELEASE_2=adc239e

bench() {
  cargo run --quiet --release --package uttt-engine --example bench -- "$@"
}

alpha_beta() {
  local root=$cache/ai-ultimate-tictactoe
  [[ -x $root/bin/ai-ultimate-tictactoe ]] || cargo install --root "$root" --version 0.2.0 ai-ultimate-tictactoe
  bench alpha-beta "$games" "$root/bin/ai-ultimate-tictactoe"
}

open_spiel() {
  local python=$cache/open-spiel/bin/python
  if ! "$python" -c 'import pyspiel' 2>/dev/null; then
    python3 -m venv "$cache/open-spiel"
    "$python" -m pip install --quiet open_spiel==2.0.2
  fi
  bench open-spiel "$games" "$python" "$peers/open_spiel_bot.py"
}

# build_peer NAME SOURCE DEPENDENCY. A package of its own, optimised as our engine is, keeps it out of the workspace's lock file.
build_peer() {
  local root=$cache/$1
  mkdir -p "$root/src"
  cmp --silent "$peers/$2" "$root/src/main.rs" || cp "$peers/$2" "$root/src/main.rs"
  cat >"$root/Cargo.toml" <<TOML
[package]
name = "$1"
edition = "2024"

[dependencies]
$3

[profile.release]
codegen-units = 1
lto = true

[workspace]
TOML
  cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
}

perft() {
  build_peer board-game-perft board_game_perft.rs 'board-game = "=0.8.2"'
  bench perft "$cache/board-game-perft/target/release/board-game-perft"
}

release() {
  local source=$cache/releases/source-$RELEASE_2 rules level
  if [[ ! -d $source ]]; then
    git cat-file -e "$RELEASE_2^{commit}"
    mkdir -p "$source"
    git archive "$RELEASE_2" | tar -x -C "$source"
  fi
  build_peer release-2-engine release.rs "uttt-engine.path = '$source/crates/engine'"
  for rules in standard classic; do
    for level in ${LEVELS:-1 2 3 4 5 6}; do
      bench release $rules "$level" "$games" "$cache/release-2-engine/target/release/release-2-engine"
    done
  done
}

ladder() {
  bench ladder "$games"
}

case ${1:-all} in
  alpha-beta) alpha_beta ;;
  open-spiel) open_spiel ;;
  perft) perft ;;
  release) release ;;
  ladder) ladder ;;
  all) perft; alpha_beta; open_spiel; release; ladder ;;
  *) echo "No engine benchmark is called '$1'. Choose alpha-beta, open-spiel, perft, release or ladder." >&2; exit 2 ;;
esac
