//! A TCP proxy on loopback that delays what passes, and counts it.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use libp2p::{Multiaddr, multiaddr::Protocol};

pub struct Proxy {
    pub address: Multiaddr,
    bytes: Arc<AtomicUsize>,
}

impl Proxy {
    /// It runs on threads, since tokio's timers round up to a millisecond.
    pub fn start(to: &Multiaddr, round_trip: Duration) -> Self {
        let Some(Protocol::Tcp(port)) = to.iter().nth(1) else { panic!("{to} is not TCP") };
        let (listener, bytes) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
        let address =
            format!("/ip4/127.0.0.1/tcp/{}", listener.local_addr().unwrap().port()).parse().unwrap();
        let counter = bytes.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(("127.0.0.1", port)) else { continue };
                carry(near.try_clone().unwrap(), far.try_clone().unwrap(), round_trip / 2, counter.clone());
                carry(far, near, round_trip / 2, counter.clone());
            }
        });
        Self { address, bytes }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration, bytes: Arc<AtomicUsize>) {
    to.set_nodelay(true).unwrap();
    let (queue, queued) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            bytes.fetch_add(length, Ordering::Relaxed);
            queue.send((Instant::now() + delay, buffer[..length].to_vec())).ok();
        }
    });
    thread::spawn(move || {
        for (due, chunk) in queued {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&chunk).ok();
        }
        to.shutdown(Shutdown::Both).ok();
    });
}
