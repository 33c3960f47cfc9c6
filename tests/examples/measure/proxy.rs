//! A TCP proxy on loopback that delays what passes, and counts it.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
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
    pub fn start(to: &Multiaddr, round_trip: Duration) -> Self {
        let Some(Protocol::Tcp(port)) = to.iter().nth(1) else { panic!("{to} is not TCP") };
        Self::limited(port, round_trip, f64::INFINITY)
    }

    /// All its connections share the rate. It runs on threads, since tokio's timers round up to a millisecond.
    pub fn limited(port: u16, round_trip: Duration, bits_per_second: f64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let bytes = Arc::new(AtomicUsize::new(0));
        let address =
            format!("/ip4/127.0.0.1/tcp/{}", listener.local_addr().unwrap().port()).parse().unwrap();
        let way = || Way {
            delay: round_trip / 2,
            bits_per_second,
            free_at: Arc::new(Instant::now().into()),
            bytes: bytes.clone(),
        };
        let out = way();
        let back = way();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(("127.0.0.1", port)) else { continue };
                carry(near.try_clone().unwrap(), far.try_clone().unwrap(), out.clone());
                carry(far, near, back.clone());
            }
        });
        Self { address, bytes }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}

/// One direction.
#[derive(Clone)]
struct Way {
    delay: Duration,
    bits_per_second: f64,
    free_at: Arc<Mutex<Instant>>,
    bytes: Arc<AtomicUsize>,
}

impl Way {
    /// Takes bytes, and says when they arrive.
    fn take(&self, length: usize) -> Instant {
        self.bytes.fetch_add(length, Ordering::Relaxed);
        let mut free_at = self.free_at.lock().unwrap();
        *free_at = Instant::now().max(*free_at)
            + Duration::from_secs_f64(length as f64 * 8.0 / self.bits_per_second);
        *free_at + self.delay
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, way: Way) {
    to.set_nodelay(true).unwrap();
    let (queue, queued) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            queue.send((way.take(length), buffer[..length].to_vec())).ok();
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
