use uttt_protocol::{Act, Entry, Header, Identity, Log, Pending, PlayerKey, Role, SavedSession, Session};

/// A way for a device to be broken on purpose, to show that the checks can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Says "saved", but a crash takes the last entry with it.
    DiskLies,
    /// Comes back from a crash as an older copy of itself, which knows nothing of what came later.
    RestoresOldCopy,
    ForgetsPending,
    /// Sends its last act again after a restart, in case it was lost.
    RepeatsLastAct,
    NeverRetries,
}

pub struct Device {
    pub key: PlayerKey,
    role: Role,
    pub entries: Vec<Entry>,
    pub pending: Option<Pending>,
    /// `None` while it is down.
    pub session: Option<Session>,
    /// The last entry that it has told its player of.
    pub confirmed: u32,
    /// What its player has done, and is not in the log yet.
    pub intents: Vec<Act>,
    pub last_act: Option<Act>,
}

impl Device {
    pub fn new(identity: &Identity, role: Role) -> Self {
        Self {
            key: identity.key(),
            role,
            entries: Vec::new(),
            pending: None,
            session: None,
            confirmed: 0,
            intents: Vec::new(),
            last_act: None,
        }
    }

    pub fn is_spectator(&self) -> bool {
        matches!(self.role, Role::Guest { watch: true, .. })
    }

    pub fn boot(&mut self, header: &Header, random: u32) -> &mut Session {
        let log =
            Log::restore(header.clone(), self.entries.clone()).expect("the disk holds a log that replays");
        let saved =
            SavedSession { log, pending: self.pending.clone(), names: Vec::new(), acknowledged: false };
        self.session.insert(Session::new(self.role.clone(), "A player".into(), saved, random))
    }

    pub fn crash(&mut self, flaw: Option<Flaw>) {
        self.session = None;
        match flaw {
            Some(Flaw::DiskLies) => drop(self.entries.pop()),
            Some(Flaw::RestoresOldCopy) => {
                self.entries.pop();
                self.confirmed = 0;
                self.pending = None;
            }
            Some(Flaw::ForgetsPending) => self.pending = None,
            _ => {}
        }
    }

    /// The entries that its player has not seen yet. The app shows a log only once all of it is saved.
    pub fn newly_shown(&self) -> Vec<Entry> {
        match &self.session {
            Some(session) if session.unsaved().is_none() => {
                session.log().entries()[self.confirmed as usize..].to_vec()
            }
            _ => Vec::new(),
        }
    }

    /// The same player, with nothing saved, for the next game.
    pub fn afresh(self) -> Self {
        let (Role::Host { identity, .. } | Role::Guest { identity, .. }) = &self.role else { unreachable!() };
        Self::new(identity, self.role.clone())
    }
}
