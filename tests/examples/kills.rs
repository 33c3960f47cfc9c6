//! `kill -9`s a host and its guest at random moments, and checks that no confirmed move is lost: `./x soak`.

use std::time::Duration;

use uttt_tests::Device;

const PLAY: [&str; 3] = ["--auto", "--pace", "5"];

#[tokio::main]
async fn main() {
    let wanted: u32 =
        std::env::args().nth(1).and_then(|count| count.parse().ok()).expect("give a number of kills");
    let mut kills = 0;
    let mut matches = 0;
    let mut moves = 0;
    while kills < wanted {
        let devices = [(); 2].map(|()| Device::default().with(&["--silence=1000"]));
        let mut host = devices[0].start(&[&["host", "--size=5", "--line=5"][..], &PLAY].concat());
        let guest = devices[1].start(&[&["join", &host.invite().await][..], &PLAY].concat());
        let mut runs = vec![host, guest];
        let mut confirmed = Vec::new();
        // The board has 625 cells, and a line of five comes late.
        while kills < wanted && confirmed.len() < 400 {
            // The victim is one in full stride, or now and then one that is still starting up.
            if confirmed.is_empty() || fastrand::u8(..4) > 0 {
                runs[1].click(confirmed.len() + 2).await;
            }
            tokio::time::sleep(Duration::from_micros(fastrand::u64(..40_000))).await;
            let victim = fastrand::usize(..2);
            let printed = runs.remove(victim).kill().await;
            assert!(
                devices[victim].saved_clicks().await.starts_with(&printed),
                "a confirmed move is not on disk"
            );
            assert!(
                printed.starts_with(&confirmed) || confirmed.starts_with(&printed),
                "a confirmed move has changed"
            );
            confirmed = std::cmp::max_by_key(confirmed, printed, Vec::len);
            runs.insert(victim, devices[victim].start(&[&["resume"][..], &PLAY].concat()));
            kills += 1;
        }
        assert_eq!(runs[0].end().await, runs[1].end().await);
        assert!(runs[0].clicks() == runs[1].clicks() && runs[0].clicks().starts_with(&confirmed));
        matches += 1;
        moves += runs[0].clicks().len();
    }
    println!("{kills} kills in {matches} matches of {moves} moves in all: no confirmed move was lost");
}
