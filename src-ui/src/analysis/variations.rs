//! The lines that have been tried on an analysis board, and the place that is shown.

use uttt_api::{MOST_VARIATION_CLICKS, MOST_VARIATIONS};
use uttt_rules::{GameState, Settings, TileId, initialize_game_manager};

#[derive(Clone, PartialEq)]
pub struct Variations {
    start: GameState,
    /// Each is whole, from the start. The first is the game's, and never changes. With no game it is empty.
    lines: Vec<Vec<TileId>>,
    current: usize,
    /// How many clicks of the current line are on the board.
    at: usize,
}

impl Default for Variations {
    fn default() -> Self {
        Self::new(initialize_game_manager(Settings::default()), Vec::new())
    }
}

impl Variations {
    pub fn new(start: GameState, game: Vec<TileId>) -> Self {
        Self { start, at: game.len(), lines: vec![game], current: 0 }
    }

    /// With the lines that were `tried` before. The game may since have gone on along one of them.
    pub fn with_tried(mut self, tried: &[Vec<TileId>]) -> Self {
        let new: Vec<_> = tried.iter().filter(|line| !self.lines[0].starts_with(line)).cloned().collect();
        self.lines.extend(new);
        self
    }

    /// Every line but the game's, the oldest first.
    pub fn tried(&self) -> &[Vec<TileId>] {
        &self.lines[1..]
    }

    /// Returns to the game, where the line left it.
    pub fn delete_current(&mut self) {
        if !self.is_in_game() {
            self.at = self.shared();
            self.lines.remove(std::mem::take(&mut self.current));
        }
    }

    /// Brings back a line that was deleted, and shows it after `at` clicks.
    pub fn restore(&mut self, line: &[TileId], at: usize) {
        self.go_in_game(0);
        for &click in line {
            self.play(click);
        }
        self.go(at);
    }

    pub fn start(&self) -> &GameState {
        &self.start
    }

    pub fn line(&self) -> &[TileId] {
        &self.lines[self.current]
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn is_in_game(&self) -> bool {
        self.current == 0
    }

    /// How many clicks the current line shares with the game.
    pub fn shared(&self) -> usize {
        self.line().iter().zip(&self.lines[0]).take_while(|(tried, played)| tried == played).count()
    }

    /// After that many clicks of the current line.
    pub fn position(&self, clicks: usize) -> GameState {
        let mut state = self.start.clone();
        self.line().iter().take(clicks).for_each(|&tile| drop(state.click(tile)));
        state
    }

    /// The clicks that other lines make from the position shown.
    pub fn others(&self) -> Vec<TileId> {
        let mut others = Vec::new();
        for line in self.lines.iter().filter(|line| line.starts_with(&self.line()[..self.at])) {
            if let Some(click) = line.get(self.at)
                && self.line().get(self.at) != Some(click)
                && !others.contains(click)
            {
                others.push(*click);
            }
        }
        others
    }

    /// Going back past the start of a variation returns to the game.
    pub fn go(&mut self, at: usize) {
        if at < self.shared() {
            self.current = 0;
        }
        self.at = at.min(self.line().len());
    }

    pub fn go_in_game(&mut self, at: usize) {
        self.current = 0;
        self.go(at);
    }

    /// Follows a line that has the click, or else begins or lengthens one.
    pub fn play(&mut self, click: TileId) {
        let path = [&self.line()[..self.at], &[click]].concat();
        let mut known = std::iter::once(self.current).chain(0..self.lines.len());
        if let Some(index) = known.find(|&index| self.lines[index].starts_with(&path)) {
            self.current = index;
        } else if !self.is_in_game() && self.at == self.line().len() {
            self.lines[self.current] = path;
        } else {
            self.current = self.lines.len();
            self.lines.push(path);
        }
        self.at += 1;
        self.forget_oldest();
    }

    /// As many as a game has no room for.
    fn forget_oldest(&mut self) {
        let clicks = |lines: &Self| lines.tried().iter().map(Vec::len).sum::<usize>();
        while self.tried().len() > MOST_VARIATIONS || clicks(self) > MOST_VARIATION_CLICKS {
            let Some(oldest) = (1..self.lines.len()).find(|&index| index != self.current) else { return };
            self.lines.remove(oldest);
            self.current -= usize::from(oldest < self.current);
        }
    }
}
