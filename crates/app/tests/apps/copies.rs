//! Copying a phone's saved games and key, and putting them back on that phone or on another.

use uttt_protocol::PlayerKey;

use crate::{
    fakes::disk::{Disk, State},
    violation::Verdict,
    world::World,
};

pub struct Snapshot {
    key: PlayerKey,
    has_mailboxes: bool,
    disk: Disk,
}

fn copy_of(disk: &Disk) -> Disk {
    let (copy, state) = (Disk::default(), disk.state());
    *copy.state_mut() = State {
        store: state.store.clone(),
        logs: state.logs.clone(),
        rows: state.rows.clone(),
        ..State::default()
    };
    copy
}

impl World {
    pub fn snapshot(&self, index: usize) -> Snapshot {
        let phone = &self.phones[index];
        Snapshot { key: phone.key, has_mailboxes: phone.has_mailboxes, disk: copy_of(&phone.disk) }
    }

    /// Takes the place of all that the phone has, and opens its app.
    pub fn put_back(&mut self, index: usize, snapshot: &Snapshot) -> Verdict {
        self.phones[index].installation += 1;
        self.put_back_unnoticed(index, snapshot)
    }

    /// As when a whole machine is rolled back, which no driver can tell.
    pub fn put_back_unnoticed(&mut self, index: usize, snapshot: &Snapshot) -> Verdict {
        self.kill(index);
        self.follow_plans()?;
        let phone = &mut self.phones[index];
        phone.key = snapshot.key;
        phone.has_mailboxes = snapshot.has_mailboxes;
        phone.disk = copy_of(&snapshot.disk);
        self.referee.on_restored(index, snapshot.key);
        self.launch(index)
    }
}
