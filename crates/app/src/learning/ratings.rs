//! The player's rating under each rule set. Only the results are saved, so that two devices' can be merged, and a
//! game that is deleted still counts.

use serde::{Deserialize, Serialize};
use skillratings::{Outcomes, glicko2::Glicko2Rating};
use uttt_api::{Level, RatedGame, Rating, TOP_LEVEL, level_ratings};
use uttt_protocol::Digest;
use uttt_rules::RuleSet;

use super::{
    computer_game::{ComputerGame, WIN},
    glicko,
};
use crate::saved::Facts;

/// Under each rule set. Earlier ones no longer bear on the rating.
pub(super) const MOST_RESULTS: usize = 500;
const GRAPHED_GAMES: usize = 60;
/// A newcomer is taken to be like this level, give or take the whole ladder.
const FIRST_GUESS: Level = 2;
const FIRST_DEVIATION: f64 = 500.0;
const SETTLED_DEVIATION: f64 = 120.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct GameScore {
    /// The start of the game's id.
    game: u32,
    date: i64,
    rules: RuleSet,
    level: Level,
    points: u8,
}

fn short_id(Digest([a, b, c, d, ..]): Digest) -> u32 {
    u32::from_be_bytes([a, b, c, d])
}

impl GameScore {
    pub fn of(game: &Facts<'_>) -> Option<Self> {
        let ComputerGame { rules, level, points, .. } = ComputerGame::of(game)?;
        let score =
            Self { game: short_id(game.log.id()), date: game.timestamps.last_act, rules, level, points };
        game.is_rated().then_some(score)
    }

    fn outcome(self) -> Outcomes {
        match self.points {
            0 => Outcomes::LOSS,
            WIN.. => Outcomes::WIN,
            _ => Outcomes::DRAW,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ratings {
    /// The earliest first.
    results: Vec<GameScore>,
    /// Whether the games from before there were ratings are among them.
    pub has_counted_saved_games: bool,
}

fn level_rating(rules: RuleSet, level: Level) -> u16 {
    level_ratings(rules)[usize::from(level.clamp(1, TOP_LEVEL) - 1)]
}

impl Ratings {
    /// Returns whether it is new. A game's first result stands, even if its end is taken back.
    pub fn add(&mut self, score: GameScore) -> bool {
        if self.results.iter().any(|other| other.game == score.game) {
            return false;
        }
        let place = self.results.partition_point(|other| other.date <= score.date);
        self.results.insert(place, score);
        let is_alike = |other: &GameScore| other.rules == score.rules;
        if self.results.iter().filter(|other| is_alike(other)).count() > MOST_RESULTS
            && let Some(earliest) = self.results.iter().position(is_alike)
        {
            self.results.remove(earliest);
            return earliest != place;
        }
        true
    }

    pub fn merge(&mut self, other: &Self) {
        for score in other.results.iter().take(MOST_RESULTS * RuleSet::ALL.len()) {
            self.add(*score);
        }
        // The backup may be of a release that had no ratings.
        self.has_counted_saved_games = false;
    }

    /// Each game, with the rating after it.
    fn history(&self, rules: RuleSet) -> Vec<(u32, Glicko2Rating)> {
        let mut rating = glicko::estimate(level_rating(rules, FIRST_GUESS).into(), FIRST_DEVIATION);
        let mut history = Vec::new();
        let (mut has_lower_bound, mut has_upper_bound) = (false, false);
        for score in self.results.iter().filter(|score| score.rules == rules) {
            rating = glicko::after(&rating, level_rating(rules, score.level), score.outcome());
            // The scale ends just below level 1.
            has_lower_bound |= score.points > 0 || score.level == 1;
            has_upper_bound |= score.points < WIN;
            // Until it has both, the rating must stay free to go far.
            if !(has_lower_bound && has_upper_bound) {
                rating.deviation = FIRST_DEVIATION;
            }
            history.push((score.game, rating));
        }
        history
    }

    pub fn view(&self, rules: RuleSet) -> Rating {
        let history = self.history(rules);
        let latest = history.last().map(|(_, rating)| rating);
        let distance =
            |level: &Level| level_rating(rules, *level).abs_diff(latest.map_or(0, glicko::rounded));
        let graphed = &history[history.len().saturating_sub(GRAPHED_GAMES)..];
        Rating {
            rules,
            history: graphed.iter().map(|(_, rating)| glicko::rounded(rating)).collect(),
            games: history.len() as u32,
            is_provisional: latest.is_none_or(|rating| rating.deviation > SETTLED_DEVIATION),
            level: (1..=TOP_LEVEL).min_by_key(distance).unwrap_or(1),
        }
    }

    pub fn rated(&self, game: Digest) -> Option<RatedGame> {
        let rules = self.results.iter().find(|score| score.game == short_id(game))?.rules;
        let history = self.history(rules);
        let place = history.iter().position(|(id, _)| *id == short_id(game))?;
        let at = |place: usize| glicko::rounded(&history[place].1);
        let change = place.checked_sub(1).map(|before| at(place).wrapping_sub(at(before)).cast_signed());
        Some(RatedGame { game: game.to_string(), rating: at(place), change })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A player of known strength plays the level that is suggested, and wins as often as the scale says.
    fn rating_after(games: u32, strength: u16, rules: RuleSet, rng: &mut fastrand::Rng) -> Rating {
        let mut ratings = Ratings::default();
        for game in 0..games {
            let level = ratings.view(rules).level;
            let lead = f64::from(strength) - f64::from(level_rating(rules, level));
            let points = if rng.f64() < 1.0 / (1.0 + 10_f64.powf(-lead / 400.0)) { WIN } else { 0 };
            ratings.add(GameScore { game, date: game.into(), rules, level, points });
        }
        ratings.view(rules)
    }

    #[test]
    fn many_games_under_one_rule_set_leave_the_rating_under_another() {
        let mut ratings = Ratings::default();
        let score = |game: u32, rules| GameScore { game, date: game.into(), rules, level: 1, points: WIN };
        ratings.add(score(0, RuleSet::Classic));
        assert!((1..600).all(|game| ratings.add(score(game, RuleSet::Standard))));
        assert!(!ratings.add(score(1, RuleSet::Standard)));
        assert_eq!([RuleSet::Classic, RuleSet::Standard].map(|rules| ratings.view(rules).games), [1, 500]);
    }

    #[test]
    fn a_first_win_after_many_losses_to_level_one_leaves_the_player_below_it() {
        let mut ratings = Ratings::default();
        for game in 0..=10 {
            let points = if game == 10 { WIN } else { 0 };
            ratings.add(GameScore { game, date: game.into(), rules: RuleSet::Classic, level: 1, points });
        }
        assert!(ratings.view(RuleSet::Classic).history[10] < level_rating(RuleSet::Classic, 1));
    }

    #[test]
    fn a_win_and_a_loss_against_level_one_leave_the_player_near_it() {
        let mut ratings = Ratings::default();
        for (game, level, points) in [(0, 1, WIN), (1, TOP_LEVEL, 0), (2, 1, 0)] {
            ratings.add(GameScore { game, date: game.into(), rules: RuleSet::Classic, level, points });
        }
        let rating = ratings.view(RuleSet::Classic).history[2];
        assert!(rating.abs_diff(level_rating(RuleSet::Classic, 1)) < 150, "{rating}");
    }

    #[test]
    fn it_settles_within_twenty_games_for_players_as_strong_as_levels_one_to_five() {
        const PLAYERS: u32 = 200;
        let mut rng = fastrand::Rng::with_seed(1);
        for rules in RuleSet::ALL {
            for strength in (400..=level_rating(rules, TOP_LEVEL - 1)).step_by(200) {
                let ratings: Vec<_> =
                    (0..PLAYERS).map(|_| rating_after(20, strength, rules, &mut rng)).collect();
                let errors = ratings.iter().map(|rating| f64::from(rating.history[19]) - f64::from(strength));
                let bias = errors.clone().sum::<f64>() / f64::from(PLAYERS);
                let error = errors.map(f64::abs).sum::<f64>() / f64::from(PLAYERS);
                println!("{rules:?} at {strength}: off by {error:.0} on average, with a bias of {bias:.0}");
                assert!(error < 100.0 && bias.abs() < 50.0);
                assert!(ratings.iter().all(|rating| !rating.is_provisional));
            }
            assert!(rating_after(3, 1000, rules, &mut rng).is_provisional);
        }
    }
}
