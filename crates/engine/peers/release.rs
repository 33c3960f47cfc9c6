//! A release's engine alone, which builds far sooner than its whole command line.

fn main() -> std::io::Result<()> {
    uttt_engine::uci::serve(std::io::stdin().lock(), std::io::stdout())
}
