//! The relays, mailboxes and Kademlia nodes that this device may use, and the addresses that matches keep.

use uttt_address::{Multiaddr, PUBLIC_BOOTSTRAP, is_circuit, split_peer};
use uttt_api::{Code, OnlinePreferences, Problem};
use uttt_protocol::Mailbox;

const MAX_NODES: usize = 16;
/// Of each kind, direct and relayed.
const MAX_KEPT: usize = 8;
/// Two relays, each by QUIC and TCP.
pub(crate) const CIRCUITS_IN_INVITE: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OnlineConfig {
    pub(crate) relays: Vec<Multiaddr>,
    pub(crate) bootstrap: Vec<Multiaddr>,
    /// For new matches: the player's own, and then any public ones.
    pub(crate) mailboxes: Vec<Mailbox>,
    pub(crate) own_mailboxes: Vec<Mailbox>,
    /// Whether a match's other mailboxes are left alone.
    keeps_to_own_mailboxes: bool,
    pub(crate) is_forbidden: bool,
}

fn mailbox(text: &str) -> Result<Mailbox, Problem> {
    text.parse()
        .map_err(|_| Problem::from(Code::BadMailbox).with("detail", uttt_rules::record::excerpt(text)))
}

/// An address that says both where a node is and who.
pub fn node_address(text: &str) -> Result<Multiaddr, Problem> {
    let address = text.trim().parse().ok().filter(|address| split_peer(address).is_some());
    address
        .ok_or_else(|| Problem::from(Code::BadNodeAddress).with("detail", uttt_rules::record::excerpt(text)))
}

/// The https address of a site's folder, with its last slash. `None` for anything else.
pub fn site_address(text: &str) -> Option<String> {
    let folder = text.trim().trim_end_matches("index.html").trim_end_matches('/');
    let place = folder.strip_prefix("https://")?;
    (!place.contains(['#', '?', ' '])).then(|| format!("{folder}/"))
}

impl OnlineConfig {
    /// With `searches`, Kademlia is joined through `bootstrap`. If that is empty, it is joined through the
    /// public network's nodes, and the public mailboxes are used too.
    pub fn new(
        relays: &[String],
        mailboxes: &[String],
        searches: bool,
        bootstrap: &[String],
    ) -> Result<Self, Problem> {
        let parse = |texts: &[String]| -> Result<Vec<Multiaddr>, Problem> {
            texts.iter().take(MAX_NODES).map(|text| node_address(text)).collect()
        };
        let own: Vec<Mailbox> = mailboxes.iter().map(|text| mailbox(text)).collect::<Result<_, _>>()?;
        let public_mailboxes = if searches && bootstrap.is_empty() { Mailbox::public() } else { Vec::new() };
        let public_nodes = PUBLIC_BOOTSTRAP.map(String::from);
        let bootstrap = parse(if bootstrap.is_empty() { &public_nodes } else { bootstrap })?;
        Ok(Self {
            relays: parse(relays)?,
            bootstrap: if searches { bootstrap } else { Vec::new() },
            mailboxes: Mailbox::merged(own.iter().cloned().chain(public_mailboxes)),
            own_mailboxes: Mailbox::merged(own),
            keeps_to_own_mailboxes: false,
            is_forbidden: false,
        })
    }

    pub(crate) fn of(preferences: &OnlinePreferences) -> Result<Self, Problem> {
        if preferences.withdrawn {
            return Ok(Self { is_forbidden: true, ..Self::default() });
        }
        let OnlinePreferences { relays, mailboxes, own_relays_only, bootstrap, .. } = preferences;
        let config = Self::new(relays, mailboxes, !own_relays_only, bootstrap)?;
        Ok(match (preferences.agreed, preferences.agreed_to_mailboxes) {
            (true, true) => Self { keeps_to_own_mailboxes: *own_relays_only, ..config },
            (true, false) => {
                Self { relays: config.relays, bootstrap: config.bootstrap, ..Self::without_mailboxes() }
            }
            (false, _) => Self { keeps_to_own_mailboxes: *own_relays_only, ..Self::default() },
        })
    }

    /// A mistyped address must not let in the mailboxes that the player meant to keep out.
    pub(crate) fn of_saved(preferences: &OnlinePreferences) -> Self {
        Self::of(preferences).unwrap_or_else(|_| Self::without_mailboxes())
    }

    fn without_mailboxes() -> Self {
        Self { keeps_to_own_mailboxes: true, ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.relays.is_empty() && self.bootstrap.is_empty() && self.mailboxes.is_empty()
    }

    /// Those of `mailboxes` that the player has agreed to.
    pub(crate) fn usable(&self, mailboxes: &[Mailbox]) -> Vec<Mailbox> {
        if self.is_forbidden {
            return Vec::new();
        }
        let is_allowed =
            |mailbox: &&Mailbox| !self.keeps_to_own_mailboxes || self.own_mailboxes.contains(mailbox);
        mailboxes.iter().filter(is_allowed).cloned().collect()
    }
}

/// The first few addresses of each kind, so that many of one never push out the other.
pub(crate) fn worth_keeping(addresses: impl IntoIterator<Item = Multiaddr>) -> Vec<Multiaddr> {
    let mut kept: Vec<Multiaddr> = Vec::new();
    for address in addresses {
        let alike = kept.iter().filter(|known| is_circuit(known) == is_circuit(&address)).count();
        if alike < MAX_KEPT && !kept.contains(&address) {
            kept.push(address);
        }
    }
    kept
}

/// What an online invite names: one place on the local network, one by IPv6, and two relays.
pub(crate) fn for_invite(direct: &[Multiaddr], circuits: &[Multiaddr]) -> Vec<Multiaddr> {
    let (six, four): (Vec<_>, Vec<_>) =
        direct.iter().partition(|address| uttt_address::is_global_ipv6(address));
    let direct = four.into_iter().take(2).chain(six.into_iter().take(2));
    direct.chain(circuits.iter().take(CIRCUITS_IN_INVITE)).cloned().collect()
}
