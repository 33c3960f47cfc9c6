//! One game's tags and lines, and the choice of the notation to read them in.

use super::{
    Notation, Reading, Record, RecordError, ending, excerpt,
    notation::{
        foreign::{self, Dialect},
        ids,
        ugn::{self, UGN},
        upgn::UPGN,
        uttt_ai,
    },
    prose::{Kind, Line},
    replay::Replay,
    scan::Gap,
    tags::Tags,
};
use crate::{Owner, RuleSet, Settings};

/// A word and the number of its line.
pub(super) struct Word {
    pub text: String,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Draft {
    /// What came between the game before and this one.
    pub gap: Gap,
    pub tags: Tags,
    pub lines: Vec<Line>,
    /// The kind of the first line of moves.
    pub kind: Option<Kind>,
    pub link: Option<Word>,
    /// The score or `*` after the last move.
    pub last_word: Option<Word>,
    /// Whether more follows, so that words after the moves can be its title.
    pub is_followed: bool,
}

impl Draft {
    pub fn has_moves(&self) -> bool {
        self.kind.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.tags.is_empty() && self.lines.is_empty()
    }

    pub fn read(mut self) -> Result<Reading, RecordError> {
        self.tags.resolve_lookalikes()?;
        let mut reading = self.to_reading(self.play()?)?;
        if let Some(replay) = self.play_as_lookalike(reading.notation)
            && replay.moves != reading.record.moves
        {
            reading.alternative = self.to_reading(replay).ok().map(Box::new);
        }
        Ok(reading)
    }

    fn to_reading(&self, replay: Replay) -> Result<Reading, RecordError> {
        let is_over = replay.is_over();
        let mut record =
            Record { settings: replay.state.settings(), tags: self.tags.others(), moves: replay.moves };
        if replay.notation == Notation::Ugn {
            rename_ugn_tags(&mut record);
        }
        if !is_over {
            self.check_ending(&record)?;
        }
        self.add_last_word(&mut record)?;
        if !is_over && record.stated_result().is_none() {
            self.check_words_after(&record)?;
        }
        Ok(Reading { record, notation: replay.notation, alternative: None })
    }

    fn play(&self) -> Result<Replay, RecordError> {
        if let Some(link) = &self.link {
            let mut replay = Replay::new(self.tags.settings(RuleSet::Standard)?, Notation::UtttAi);
            uttt_ai::read(&link.text, link.line, &mut replay)?;
            return Ok(replay);
        }
        if let Some(Kind::Foreign(dialect)) = self.kind
            && is_usual(self.tags.board())
        {
            return self.play_foreign(dialect);
        }
        self.play_ids()
    }

    /// The game in the other notation whose moves look like those of `notation`, if it is legal there too.
    fn play_as_lookalike(&self, notation: Notation) -> Option<Replay> {
        let standard = self.tags.settings(RuleSet::Standard).ok()?;
        let may_be_digit_pairs = self.tags.get("Rules").is_none() && is_usual(standard);
        let (replay, outcome) = match notation {
            Notation::Ours | Notation::Standard if may_be_digit_pairs => {
                let mut replay = Replay::new(standard, Notation::DigitPairs);
                let outcome = ids::read(&self.lines, self.is_followed, &mut replay);
                (replay, outcome)
            }
            Notation::Upgn => self.try_dialect(&UGN, standard),
            Notation::Ugn => self.try_dialect(&UPGN, standard),
            _ => return None,
        };
        outcome.is_ok().then_some(replay)
    }

    /// Gives the replay as far as it got.
    fn try_dialect(&self, dialect: &Dialect, settings: Settings) -> (Replay, Result<(), RecordError>) {
        let mut replay = Replay::new(settings, dialect.notation);
        let outcome = foreign::read(dialect, &self.lines, &mut replay);
        (replay, outcome)
    }

    /// UPGN and UGN look alike. The tags say which to try first, and the one that gets further was meant.
    fn play_foreign(&self, dialect: &Dialect) -> Result<Replay, RecordError> {
        let has_ugn_tags = ugn::NAME_TAGS.iter().any(|(name, _)| self.tags.get(name).is_some());
        let (first, second) = match dialect.notation {
            Notation::Upgn if has_ugn_tags => (&UGN, Some(&UPGN)),
            Notation::Upgn => (&UPGN, Some(&UGN)),
            _ => (dialect, None),
        };
        let settings = self.tags.settings(RuleSet::Standard)?;
        let (replay, outcome) = self.try_dialect(first, settings);
        if outcome.is_err()
            && let Some(second) = second
        {
            let (other, other_outcome) = self.try_dialect(second, settings);
            if other.moves.len() > replay.moves.len() {
                return other_outcome.map(|()| other);
            }
        }
        outcome.map(|()| replay)
    }

    /// As ours; or, with no `Rules` tag and an illegal move, in the first other way that makes all legal.
    fn play_ids(&self) -> Result<Replay, RecordError> {
        let mut ours = Replay::new(self.tags.settings(RuleSet::default())?, Notation::Ours);
        let mut error = match ids::read(&self.lines, self.is_followed, &mut ours) {
            Ok(()) => return Ok(ours),
            Err(error @ RecordError::IllegalMove { .. }) if self.tags.get("Rules").is_none() => error,
            Err(error) => return Err(error),
        };
        let standard = self.tags.settings(RuleSet::Standard)?;
        let mut furthest = ours.moves.len();
        for notation in [Notation::Standard, Notation::DigitPairs] {
            if notation == Notation::DigitPairs && !is_usual(standard) {
                continue;
            }
            let mut replay = Replay::new(standard, notation);
            let Err(failure) = ids::read(&self.lines, self.is_followed, &mut replay) else {
                return Ok(replay);
            };
            // The way that got furthest is the one that was meant, and its error is the one to mend.
            if replay.moves.len() > furthest {
                furthest = replay.moves.len();
                error = failure;
            }
        }
        Err(error)
    }

    /// Where the board has not decided, the tags do, so they must be understood and must agree.
    fn check_ending(&self, record: &Record) -> Result<(), RecordError> {
        let Some(result) = self.tags.get("Result") else { return Ok(()) };
        let winner = ending::winner(record, &result.value);
        let is_read = winner.is_some() || ending::resigner(record, &result.value).is_some();
        if !is_read && !ending::is_undecided(&result.value) {
            return Err(RecordError::UnreadableResult { line: result.line, text: excerpt(&result.value) });
        }
        if let Some(termination) = self.tags.get("Termination")
            && let Some(resigner) = ending::resigner(record, &termination.value)
            && winner == Some(Owner::Player(resigner))
        {
            let text = excerpt(&termination.value);
            return Err(RecordError::ConflictingResult { line: termination.line, text });
        }
        Ok(())
    }

    /// An ending in words may as well be the next game's title, so it is neither read nor dropped.
    fn check_words_after(&self, record: &Record) -> Result<(), RecordError> {
        let mut after = self.lines.iter().rev().take_while(|line| line.is_prose());
        match after.find(|line| !record.moves.is_empty() && ending::is_told_in(record, &line.text)) {
            Some(line) => {
                Err(RecordError::UnreadableResult { line: line.number, text: excerpt(line.text.trim()) })
            }
            None => Ok(()),
        }
    }

    fn add_last_word(&self, record: &mut Record) -> Result<(), RecordError> {
        let Some(word) = &self.last_word else { return Ok(()) };
        let Some(winner) = ending::winner(record, &word.text) else { return Ok(()) };
        if record.stated_result().is_some_and(|stated| stated != winner) {
            return Err(RecordError::ConflictingResult { line: word.line, text: excerpt(&word.text) });
        }
        if record.stated_result().is_none() {
            record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
            record.state_result(winner);
            return self.check_ending(record);
        }
        Ok(())
    }
}

fn rename_ugn_tags(record: &mut Record) {
    for (theirs, ours) in ugn::NAME_TAGS {
        if record.tag(ours).is_none()
            && let Some((name, _)) =
                record.tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(theirs))
        {
            *name = ours.to_owned();
        }
    }
}

/// Whether this is the board that other sites play on.
pub(super) fn is_usual(board: Settings) -> bool {
    board.size() == 3 && board.depth() == 2
}
