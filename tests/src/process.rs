use std::{
    process::{ExitStatus, Stdio},
    sync::atomic::{AtomicU32, Ordering},
};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, Command},
    sync::mpsc,
};

use crate::wait::within;

/// A child with its lines in and out. Dropping it ends it, and all that it has started.
pub struct Process {
    child: Child,
    id: u32,
    input: Option<ChildStdin>,
    lines: mpsc::UnboundedReceiver<String>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, lines) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Ok(Some(line)) = output.next_line().await {
                sender.send(line).ok();
            }
        });
        Self { id: child.id().unwrap(), input: child.stdin.take(), child, lines }
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    pub async fn write_line(&mut self, line: &str) {
        self.input.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).await.unwrap();
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// `None` once the process has closed its output.
    pub async fn line(&mut self) -> Option<String> {
        self.lines.recv().await
    }

    pub fn signal(&self, name: &str) {
        signal(name, &self.id.to_string());
    }

    pub async fn exit(&mut self) -> ExitStatus {
        within("the process to exit", self.child.wait()).await.unwrap()
    }

    /// Whether something listens on this TCP port, in the process's own network.
    pub fn sees_listener_at(&self, port: u16) -> bool {
        let sockets = std::fs::read_to_string(format!("/proc/{}/net/tcp", self.id)).unwrap();
        // 0A is a socket that listens.
        sockets.contains(&format!(":{port:04X} 00000000:0000 0A"))
    }

    /// The processor time that it has used.
    pub fn processor_time(&self) -> std::time::Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.id)).unwrap();
        let stats =
            threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        std::time::Duration::from_nanos(
            stats.map(|stat| stat.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
        )
    }

    /// A figure from `/proc/PID/status`, such as `VmHWM`, in KiB.
    pub fn memory(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id)).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }
}

pub(crate) fn signal(name: &str, target: &str) {
    std::process::Command::new("kill")
        .args(["-s", name, "--", target])
        .stderr(Stdio::null())
        .status()
        .unwrap();
}

/// Whether any process of this group still runs. One that is dead but not yet reaped does not.
pub(crate) fn is_group_running(group: u32) -> bool {
    let states = std::process::Command::new("ps").args(["-A", "-o", "pgid=,state="]).output().unwrap().stdout;
    String::from_utf8(states).unwrap().lines().any(|line| {
        line.trim().split_once(' ').is_some_and(|(id, state)| id == group.to_string() && state.trim() != "Z")
    })
}

impl Drop for Process {
    fn drop(&mut self) {
        // Once it has been waited for, its id may be another's.
        if self.child.id().is_some() {
            signal("KILL", &format!("-{}", self.id));
        }
    }
}

/// For a program that cannot choose its own. It is below the ports that the system hands out, so
/// nothing else takes it meanwhile.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next =
        || 20_000 + ((std::process::id() * 200 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000) as u16;
    // This does not listen. A program that another test is starting holds it for a moment, and would pass for the server.
    let can_bind = |port: &u16| {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind(([127, 0, 0, 1], *port).into()).is_ok()
    };
    std::iter::repeat_with(next).find(can_bind).unwrap()
}
