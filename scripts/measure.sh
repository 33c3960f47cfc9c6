# shellcheck shell=bash
# The long runs that CI leaves out: benchmarks, soaks and fuzzing.

CARGO_FUZZ_VERSION=0.13.1

bench() {
  if [[ ${1:-} == engine ]]; then
    need_rust
    scripts/engine-bench.sh "${@:2}"
    return
  fi
  need_test_tools
  need_packages "Brotli" "has brotli" brotli
  build_site
  if [[ $# == 0 || " $* " =~ \ (web|guest)\  ]]; then need_release_2_site; fi
  # The relay benchmark holds 2,000 peers in one process.
  ulimit -n "$(ulimit -Hn)"
  say "Building with optimisation"
  cargo build --locked --release --workspace --bin uttt --bin ultimate-tic-tac-toe --example measure
  "$TARGET/release/examples/measure" "$@"
  if (($# == 0)); then scripts/engine-bench.sh; fi
}

soak() {
  local seeds=100000 kills=200 lab=1
  while (($#)); do
    case $1 in
      --seeds) seeds=${2:?give a number}; shift ;;
      --kills) kills=${2:?give a number}; shift ;;
      --no-lab) lab= ;;
      *) fail "usage: ./x soak [--seeds N] [--kills N] [--no-lab]" ;;
    esac
    shift
  done
  need_lab_tools
  say "Simulating $seeds runs of whole apps, fewer of each kind with mailboxes, clocks or long silences, and $seeds single matches"
  local apps=(cargo test --locked --release --package uttt-app --test apps -- --nocapture)
  UTTT_SEEDS=0..$seeds "${apps[@]}" whole_apps_leave
  UTTT_SEEDS=0..$((seeds / 10)) "${apps[@]}" whole_apps_with clocks_that_drift timed_matches_with
  # Each seed is played in two scenarios with days, and in five with long silences.
  UTTT_SEEDS=0..$((seeds / 20)) "${apps[@]}" days_for_each weeks_of_silence
  UTTT_SEEDS=0..$seeds cargo test --locked --package uttt-protocol --test simulation -- honest --nocapture
  cargo build --locked --release --package uttt-cli --package uttt-tests --bin uttt --example kills
  "$TARGET/release/examples/kills" "$kills"
  if [[ -n $lab ]]; then
    say "Running the network lab at full length"
    cargo build --locked --package uttt-cli
    UTTT_FULL=1 cargo test --locked --package uttt-tests --test e2e -- online:: --test-threads 4
  fi
}

fuzz() {
  need_rust
  need_packages "a C++ compiler" "has c++" g++
  has cargo-fuzz || cargo_install cargo-fuzz "$CARGO_FUZZ_VERSION" cargo-fuzz
  mkdir -p fuzz/corpus/{backup,invite,messages,record,slot,wire}
  cp tests/fixtures/*.uttt-backup fuzz/corpus/backup/
  cp crates/protocol/tests/data/invite-1.txt fuzz/corpus/invite/
  cut -d/ -f4 crates/protocol/tests/data/invite-1.txt | { base32 -d 2>/dev/null || true; } | tail -c +4 | head -c -4 >fuzz/corpus/invite/body
  cp tests/fixtures/*.txt fuzz/seeds/record/* fuzz/corpus/record/
  cut -d' ' -f2- crates/protocol/tests/data/exchange-1.txt >fuzz/corpus/wire/exchange
  split --lines=1 crates/mail/tests/data/letters-1.txt fuzz/corpus/slot/letter-
  printf '\0\1\0\0\0\2\0\0\0\0\0\2hi\0\0\1' >fuzz/corpus/messages/batch
  local parser
  for parser in backup invite messages record slot wire; do
    say "Fuzzing $parser"
    # The project has no unsafe code for a sanitiser to check, and without one stable Rust will do.
    cargo fuzz run --sanitizer none "$parser" -- -max_total_time="${1:-60}" -verbosity=0 -print_final_stats=1
  done
}
