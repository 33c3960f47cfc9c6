//! What can be learnt of a connection that fails, and what cannot.

use std::fs::{self, File};

use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{Device, LOOPBACK, Lab, Pipe, Process, until};

/// Even this much of a secret would be too much.
const PIECE: usize = 8;

/// Its standard error goes to the file `errors` in its folder.
fn start(device: &Device, flags: &[&str]) -> Pipe {
    let errors = File::create(device.folder().join("errors")).unwrap();
    Pipe::of(Process::spawn(device.command(&["pipe"]).args(flags).stderr(errors)))
}

fn errors(device: &Device) -> String {
    fs::read_to_string(device.folder().join("errors")).unwrap()
}

#[tokio::test]
async fn the_log_names_a_failed_dial_and_holds_no_secret_key_or_invite() {
    // The dead host's port must stay the test's own.
    let Some(lab) = Lab::new() else { return };
    for flags in [&[][..], &["-v"], &["-vv"]] {
        let devices = [(); 2].map(|()| Device::on(&lab.hub).with(&["--listen", LOOPBACK[1]]));
        let [mut host, mut guest] = devices.each_ref().map(|device| start(device, flags));
        let text = host.host(Settings::default()).await;
        let invite: Invite = text.parse().unwrap();
        guest.join(&text, false).await;
        host.click("44").await;
        guest.click("40").await;
        let hosts_report = host.connection_report().await;
        host.kill().await;

        let place = format!("address={}/", invite.addresses[0]);
        let names_the_dial = |log: &str| {
            log.lines()
                .any(|line| ["a dial failed", &place, "refused"].iter().all(|part| line.contains(part)))
        };
        let guests_report = until("the failed dial to be in the report", async || {
            Some(guest.connection_report().await).filter(|report| names_the_dial(report))
        })
        .await;
        assert!(
            guests_report.contains("linked") && guests_report.contains("a link ended"),
            "{guests_report}"
        );
        let [hosts_errors, guests_errors] = devices.each_ref().map(errors);
        if flags.is_empty() {
            assert_eq!([&hosts_errors, &guests_errors], ["", ""]);
        } else {
            assert!(names_the_dial(&guests_errors), "{guests_errors}");
        }
        assert_eq!(guests_errors.contains("libp2p_swarm"), flags == ["-vv"]);

        let everything = [hosts_report, guests_report, hosts_errors, guests_errors].concat();
        let mut secrets = vec![text["uttt://join/".len()..].to_owned(), invite.secret.to_string()];
        for device in &devices {
            let seed = fs::read(device.folder().join("device.key")).unwrap().try_into().unwrap();
            let key = uttt_protocol::Identity::from_seed(seed).key();
            let peer = key.peer_id().unwrap().to_string();
            // A `Digest` writes any 32 bytes as our own code would.
            secrets.extend([uttt_protocol::Digest(seed).to_string(), key.to_string(), peer]);
        }
        for secret in secrets {
            for start in 0..=secret.len() - PIECE {
                let piece = &secret[start..start + PIECE];
                assert!(!everything.contains(piece), "{flags:?} shows {piece} of {secret}");
            }
        }
    }
}
