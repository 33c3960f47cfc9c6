//! Networks made of namespaces, with no route out. Each namespace lasts as long as a process that
//! the test holds, so nothing is left behind however the test ends.

use std::{
    cell::Cell,
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
};

pub struct Host {
    holder: Child,
}

impl Host {
    fn hold(launcher: &[String], namespaces: &[&str]) -> Result<Self, String> {
        let words = launcher.iter().map(String::as_str).chain(["unshare"]).chain(namespaces.iter().copied());
        let mut holder = command(words)
            .args(["sh", "-c", "ip link set lo up && echo ready && exec cat"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| format!("unshare: {error}"))?;
        let mut answer = String::new();
        BufReader::new(holder.stdout.take().unwrap()).read_line(&mut answer).unwrap();
        if answer.is_empty() {
            holder.stderr.take().unwrap().read_to_string(&mut answer).unwrap();
            holder.wait().unwrap();
            return Err(answer);
        }
        Ok(Self { holder })
    }

    /// The words that run a command on this host.
    pub fn launcher(&self) -> Vec<String> {
        let target = self.holder.id().to_string();
        ["nsenter", "--target", &target, "--user", "--net", "--mount", "--preserve-credentials", "--wd=."]
            .map(Into::into)
            .into()
    }

    pub fn command(&self, program: &str) -> tokio::process::Command {
        command(self.launcher().iter().map(String::as_str).chain([program])).into()
    }

    /// Carries this port of the test's loopback to the same port of the host's, for as long as the test runs.
    pub(crate) async fn forward(&self, port: u16) {
        let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await.unwrap();
        let mut carrier = self.command("bash");
        carrier.args(["-c", &format!("exec 3<>/dev/tcp/127.0.0.1/{port}; cat <&3 & cat >&3")]);
        carrier.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
        tokio::spawn(async move {
            while let Ok((mut near, _)) = listener.accept().await {
                near.set_nodelay(true).unwrap();
                let mut child = carrier.spawn().unwrap();
                tokio::spawn(async move {
                    let mut far = tokio::io::join(child.stdout.take().unwrap(), child.stdin.take().unwrap());
                    tokio::io::copy_bidirectional(&mut near, &mut far).await.ok();
                    child.kill().await.ok();
                });
            }
        });
    }

    pub fn sh(&self, script: &str) -> String {
        let output =
            command(self.launcher().iter().map(String::as_str)).args(["sh", "-ec", script]).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        drop(self.holder.stdin.take());
        self.holder.wait().ok();
    }
}

fn command<'a>(mut words: impl Iterator<Item = &'a str>) -> Command {
    let mut command = Command::new(words.next().unwrap());
    // `ip` and `nft` are in sbin, which is not on every user's path.
    command.args(words).env("PATH", format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap_or_default()));
    command
}

pub struct Lab {
    /// Holds the switches.
    pub hub: Host,
    cables: Cell<u32>,
}

impl Lab {
    /// `None`, with the reason printed, where namespaces are not permitted. CI must permit them.
    pub fn new() -> Option<Self> {
        match Host::hold(&[], &["--user", "--map-root-user", "--net", "--mount"]) {
            Ok(hub) => Some(Self { hub, cables: Cell::new(0) }),
            Err(reason) => {
                assert!(std::env::var_os("CI").is_none(), "CI must be able to make namespaces: {reason}");
                // The test runner would hide `eprintln!` in a test that passes.
                let test = std::thread::current().name().unwrap_or_default().to_owned();
                let line = format!("SKIPPED {test}: namespaces are not permitted here: {reason}");
                std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).ok();
                None
            }
        }
    }

    pub fn host(&self) -> Host {
        Host::hold(&self.hub.launcher(), &["--net"]).unwrap()
    }

    /// Gives `host` an `interface` on `switch`, which is made if it is new.
    pub fn plug(&self, host: &Host, interface: &str, switch: &str, address: &str) {
        let cable = self.cables.replace(self.cables.get() + 1);
        let holder = host.holder.id();
        self.hub.sh(&format!(
            "ip link show {switch} >/dev/null 2>&1 || ip link add {switch} up type bridge mcast_snooping 0
             ip link add cable{cable} master {switch} up type veth peer name {interface} netns {holder}"
        ));
        let at_once = if address.contains(':') { "nodad" } else { "" };
        host.sh(&format!("ip address add {address} dev {interface} {at_once}; ip link set {interface} up"));
    }

    /// A host on the switch `lan`.
    pub fn lan_host(&self, address: &str) -> Host {
        let host = self.host();
        self.plug(&host, "eth0", "lan", address);
        host
    }
}

/// How a router's NAT chooses outside ports.
#[derive(Clone, Copy, PartialEq)]
pub enum Nat {
    KeepsPorts,
    /// A new random port for every destination, as many carriers use.
    Symmetric,
}

/// The lab's stand-in for the internet. Go's libp2p ignores private addresses, so these look public.
impl Lab {
    /// A host at `44.N.0.1`.
    pub fn server(&self, number: u8) -> Host {
        let host = self.host();
        self.plug(&host, "wan0", "internet", &format!("44.{number}.0.1/8"));
        host
    }

    /// A router at `44.N.0.1` for `192.168.N.0/24`. It lets in only replies, and has no hairpin.
    pub fn router(&self, number: u8, nat: Nat) -> Host {
        let router = self.server(number);
        self.plug(&router, "lan0", &format!("home{number}"), &format!("192.168.{number}.1/24"));
        let ports = if nat == Nat::Symmetric { "fully-random" } else { "" };
        router.sh(&format!(
            "echo 1 > /proc/sys/net/ipv4/ip_forward
             nft 'add table ip router
               add chain ip router outgoing {{ type nat hook postrouting priority srcnat; }}
               add rule ip router outgoing oifname wan0 masquerade {ports}
               add chain ip router own {{ type filter hook input priority 0; policy drop; }}
               add chain ip router passing {{ type filter hook forward priority 0; }}
               add rule ip router passing iifname wan0 ct state != established drop'"
        ));
        router
    }

    /// Takes `phone` off any network that it is on, and puts it at `192.168.N.LAST`, behind that router.
    pub fn join_home(&self, phone: &Host, number: u8, last: u8) {
        phone.sh("ip link delete eth0 2>/dev/null || true");
        self.plug(phone, "eth0", &format!("home{number}"), &format!("192.168.{number}.{last}/24"));
        phone.sh(&format!("ip route add default via 192.168.{number}.1"));
    }

    /// A phone behind router `number`.
    pub fn phone(&self, number: u8, last: u8) -> Host {
        let phone = self.host();
        self.join_home(&phone, number, last);
        phone
    }
}
