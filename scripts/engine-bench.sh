#!/usr/bin/env bash
# Measures the engine against public ones, and each level against the one below. Run it from the repository root.
# Usage: scripts/engine-bench.sh [alpha-beta | open-spiel | perft | ladder]     Without a name, all four.
# GAMES sets the length of each match (400: twenty minutes in all). The peers go outside the repository.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/uttt
games=${GAMES:-400}
peers=crates/engine/peers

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

# A package of its own, optimised as our engine is, keeps the peer out of the workspace's lock file.
perft() {
  local root=$cache/board-game-perft
  mkdir -p "$root/src"
  cmp --silent "$peers/board_game_perft.rs" "$root/src/main.rs" || cp "$peers/board_game_perft.rs" "$root/src/main.rs"
  cat >"$root/Cargo.toml" <<'TOML'
[package]
name = "board-game-perft"
edition = "2024"

[dependencies]
board-game = "=0.8.2"

[profile.release]
codegen-units = 1
lto = true

[workspace]
TOML
  cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
  bench perft "$root/target/release/board-game-perft"
}

ladder() {
  bench ladder "$games"
}

case ${1:-all} in
  alpha-beta) alpha_beta ;;
  open-spiel) open_spiel ;;
  perft) perft ;;
  ladder) ladder ;;
  all) perft; alpha_beta; open_spiel; ladder ;;
  *) echo "No engine benchmark is called '$1'. Choose alpha-beta, open-spiel, perft or ladder." >&2; exit 2 ;;
esac
