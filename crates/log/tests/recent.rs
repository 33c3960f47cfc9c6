//! One test, since a process has one log.

use tracing::{debug, trace, warn};

#[test]
fn the_report_keeps_what_is_rare_however_much_is_repeated() {
    uttt_log::init(0);
    uttt_log::init(2);
    let peer = "12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8";
    debug!(target: "uttt_net", %peer, "linked");
    trace!(target: "uttt_net", "too fine");
    warn!(target: "libp2p_swarm", "not ours");
    for port in 0..2000 {
        debug!(target: "uttt_net", "dialling");
        debug!(target: "uttt_net", "the dial failed");
        debug!(target: "uttt_net", port, "a call came");
    }

    let report = uttt_log::recent();
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(lines.len(), 400);
    let (time, first) = lines[0].split_once(' ').unwrap();
    assert!(time.starts_with("20") && time.ends_with('Z'), "{time}");
    assert_eq!(first, "DEBUG uttt_net: linked peer=…Pxc8");
    assert!(lines[398].contains("the dial failed (2000 times since 20"), "{}", lines[398]);
    assert!(lines[399].ends_with("a call came port=1999"), "{}", lines[399]);
    assert!(!report.contains("too fine") && !report.contains("not ours"));
}
