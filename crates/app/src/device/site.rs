//! Whether this phone serves the site to friends nearby, and at which address.

use std::net::SocketAddr;

use crate::driver::{Effect, Io, SiteServer};

const PORT: &str = "page port";

#[derive(Default)]
pub(crate) struct Site {
    asked: Option<SiteServer>,
    address: Option<SocketAddr>,
}

impl Site {
    /// Where a browser finds it, once it is served.
    pub fn url(&self) -> Option<String> {
        self.address.map(|address| format!("http://{address}/"))
    }

    /// Serves it beside `listener`, or with `None`, stops.
    pub fn serve_at(&mut self, listener: Option<SocketAddr>, io: &mut Io) {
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
