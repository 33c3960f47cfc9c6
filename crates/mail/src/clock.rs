//! The date that one mailbox will believe. A phone's own may be wrong by any amount.

const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;
/// Mailboxes refuse a date more than minutes ahead, but take one that is weeks old. So a refused date is
/// followed by ever earlier ones, and last by a later one.
const GUESSES: [i64; 6] = [0, -HOUR, -DAY - HOUR, -32 * DAY, -366 * DAY, 365 * DAY];

#[derive(Default)]
pub(crate) struct Clock {
    /// From this device's date to the server's.
    offset: i64,
    guess: usize,
    /// The latest date that the mailbox has taken from a player.
    latest_taken: i64,
}

impl Clock {
    pub fn set(&mut self, servers_date: i64, own_date: i64) {
        *self = Self { offset: servers_date.saturating_sub(own_date), ..Self::default() };
    }

    pub fn on_taken(&mut self, date: i64) {
        self.latest_taken = self.latest_taken.max(date);
    }

    /// Returns whether there is another guess to try before starting over.
    pub fn on_refused(&mut self) -> bool {
        self.guess = (self.guess + 1) % GUESSES.len();
        self.guess != 0
    }

    /// Always later than the event that it `replaces`, since mailboxes settle ties in different ways.
    pub fn date(&self, own_date: i64, replaces: Option<i64>) -> i64 {
        let guessed = own_date.saturating_add(self.offset).saturating_add(GUESSES[self.guess]);
        guessed.max(self.latest_taken).max(replaces.map_or(0, |date| date.saturating_add(1)))
    }
}
