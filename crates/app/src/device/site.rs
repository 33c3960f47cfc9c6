//! Whether this phone serves the site to friends nearby, and at which address.

use std::{net::SocketAddr, time::Duration};

use crate::driver::{Effect, Io, SiteServer};

const PORT: &str = "page port";
/// A friend with only a browser needs the site between games too: for a review, a rematch or a challenge.
const EVENING: Duration = Duration::from_secs(4 * 60 * 60);

#[derive(Default)]
pub(crate) struct Site {
    asked: Option<SiteServer>,
    address: Option<SocketAddr>,
    /// Once a browser has linked, it is served until then even with no match.
    kept_until: Option<Duration>,
    last_listener: Option<SocketAddr>,
}

impl Site {
    /// Where a browser finds it, once it is served.
    pub fn url(&self) -> Option<String> {
        self.address.map(|address| format!("http://{address}/"))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.kept_until
    }

    pub fn on_browser_linked(&mut self, io: &Io) {
        self.kept_until = Some(io.now.uptime + EVENING);
    }

    /// Serves it beside `listener` while a match wants it, and for an evening after a browser has come.
    pub fn update(&mut self, is_wanted: bool, listener: Option<SocketAddr>, io: &mut Io) {
        // On another network, that browser is out of reach.
        let has_moved = listener.is_some() && listener != self.last_listener;
        self.kept_until.take_if(|end| has_moved || *end <= io.now.uptime);
        self.last_listener = listener.or(self.last_listener);
        if is_wanted && self.kept_until.is_some() {
            self.kept_until = Some(io.now.uptime + EVENING);
        }
        self.serve_at(if is_wanted || self.kept_until.is_some() { listener } else { None }, io);
    }

    fn serve_at(&mut self, listener: Option<SocketAddr>, io: &mut Io) {
        if self.asked.map(|asked| asked.listener) == listener {
            return;
        }
        self.address = None;
        self.asked = listener.map(|listener| SiteServer { listener, port: io.load_value(PORT).unwrap_or(0) });
        io.effect(Effect::ServeSite(self.asked));
    }

    pub fn on_serving(&mut self, port: Option<u16>, io: &mut Io) {
        let (Some(asked), Some(port)) = (self.asked, port) else { return };
        if port != asked.port {
            io.save_value(PORT, &port);
        }
        self.address = Some(SocketAddr::new(asked.listener.ip(), port));
    }
}
