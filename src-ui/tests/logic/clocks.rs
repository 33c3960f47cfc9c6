use uttt_api::ClockView;
use uttt_rules::TimeControl;

use crate::{
    game::countdown::{left_ms, low_ms},
    platform::Timestamp,
};

#[test]
fn only_the_running_clock_counts_down_and_it_stops_at_zero() {
    let control = TimeControl::new(60, 0).unwrap();
    let clocks = ClockView {
        control,
        left_ms: vec![5000, 7000],
        running: Some(1),
        paused: false,
        can_claim: false,
        claim_failed: false,
    };
    assert_eq!([0, 1, 2].map(|seat| left_ms(&clocks, seat, 1500)), [Some(5000), Some(5500), None]);
    assert_eq!(left_ms(&clocks, 1, 9000), Some(0));
}

#[test]
fn time_is_low_under_an_eighth_but_from_ten_seconds_to_a_minute() {
    let low = [60, 240, 3600].map(|seconds| low_ms(TimeControl::new(seconds, 0).unwrap()));
    assert_eq!(low, [10_000, 30_000, 60_000]);
}

#[test]
fn neither_sleep_nor_a_date_that_is_put_back_gains_time() {
    let start = Timestamp { date_ms: 50_000.0, page_ms: 100.0 };
    assert_eq!(Timestamp { date_ms: 59_000.0, page_ms: 200.0 }.ms_since(start), 9000);
    assert_eq!(Timestamp { date_ms: 0.0, page_ms: 400.0 }.ms_since(start), 300);
}
