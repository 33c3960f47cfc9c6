//! Gathers tags, links and lines into games.

use super::{
    MAX_BYTES, MAX_LINES_PER_GAME, Notation, Reading, Record, RecordError,
    draft::{self, Draft, Word},
    ending, excerpt,
    notation::{foreign, uttt_ai},
    prose::{self, Kind, Line},
    scan::{self, Gap, Piece},
    syntax,
    tags::Tag,
    text,
    variations::Variations,
};
use crate::Settings;

/// Reads every game in `bytes`, in any [`Notation`](super::Notation), and checks each move against the rules.
pub fn read(bytes: &[u8]) -> Result<Vec<Record>, RecordError> {
    Ok(read_with_notation(bytes)?.into_iter().map(|reading| reading.record).collect())
}

/// As [`read`], and says which notation each game was in.
pub fn read_with_notation(bytes: &[u8]) -> Result<Vec<Reading>, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let text = text::decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(RecordError::NotText);
    }
    let mut reader = Reader::default();
    scan::scan(&text, |piece, line, gap| reader.take(piece, line, gap))?;
    reader.finish()
}

#[derive(Default)]
struct Reader {
    games: Vec<Reading>,
    /// A game whose moves have ended, and which may yet be given tags that follow them.
    previous: Option<Draft>,
    /// `Result` and `Termination` tags between `previous` and `draft`, which could belong to either.
    loose: Vec<Tag>,
    draft: Draft,
    is_after_link: bool,
    variations: Variations,
}

impl Reader {
    fn take(&mut self, piece: Piece, line: usize, gap: Gap) -> Result<(), RecordError> {
        let is_after_link = std::mem::replace(&mut self.is_after_link, matches!(piece, Piece::Link(_)));
        if !matches!(piece, Piece::Text(_)) {
            self.variations.check_closed()?;
        }
        match piece {
            Piece::Tag { name, value } => self.take_tag(Tag { name: name.to_owned(), value, line, gap }),
            Piece::Link(actions) => self.take_link(Word { text: actions.to_owned(), line }, gap),
            Piece::Game(record) => self.take_game(record),
            Piece::Text(text) | Piece::Caption(text) if is_after_link && uttt_ai::is_torn_off(text) => {
                Err(unreadable(text.trim(), line))
            }
            Piece::Text(text) | Piece::Caption(text)
                if is_after_link && ending::is_last_word(text.trim()) =>
            {
                if let Some(linked) = &mut self.previous {
                    linked.last_word = Some(Word { text: text.trim().to_owned(), line });
                }
                Ok(())
            }
            Piece::Caption(text) if !has_several_moves(text, self.draft.tags.board()) => Ok(()),
            Piece::Text(text) | Piece::Caption(text) => {
                let follows_move =
                    gap != Gap::Paragraph && self.draft.lines.last().is_some_and(|last| !last.is_prose());
                let text = self.variations.strip(text, line, follows_move, self.draft.tags.board());
                if syntax::words(&text).next().is_none() { Ok(()) } else { self.take_text(&text, line, gap) }
            }
        }
    }

    fn take_tag(&mut self, mut tag: Tag) -> Result<(), RecordError> {
        if self.draft.lines.last().is_some_and(Line::is_prose) {
            tag.gap = Gap::Paragraph;
        }
        if self.draft.has_moves() {
            self.end_moves()?;
        }
        let follows_moves = self.previous.is_some() && self.draft.tags.is_empty();
        self.drop_titles()?;
        let continues_loose = self.loose.is_empty()
            || tag.gap != Gap::Paragraph && !self.loose.iter().any(|loose| loose.is(&tag.name));
        if tag.is_ending() && follows_moves && continues_loose {
            self.loose.push(tag);
            return Ok(());
        }
        if self.draft.tags.is_empty() {
            self.draft.gap = tag.gap;
        }
        if let Some(next) = self.draft.tags.take_next_game(&tag) {
            self.end_draft()?;
            next.into_iter().try_for_each(|tag| self.draft.tags.add(tag))?;
        }
        self.draft.tags.add(tag)
    }

    fn take_link(&mut self, link: Word, gap: Gap) -> Result<(), RecordError> {
        let tags = &self.draft.tags;
        let suits_tags = draft::is_usual(tags.board())
            && tags.get("Rules").is_none_or(|rules| rules.value.trim().eq_ignore_ascii_case("standard"));
        if self.draft.has_moves() {
            self.end_moves()?;
        }
        self.draft.lines.clear();
        if !suits_tags && !self.draft.tags.is_empty() {
            self.end_draft()?;
        }
        if self.draft.is_blank() {
            self.draft.gap = gap;
        }
        self.draft.link = Some(link);
        self.end_moves()
    }

    /// A game that is whole ends whatever came before it.
    fn take_game(&mut self, record: Record) -> Result<(), RecordError> {
        if self.draft.has_moves() {
            self.end_moves()?;
        }
        self.draft.lines.clear();
        if self.draft.tags.is_empty() {
            self.end_previous()?
        } else {
            self.end_draft()?
        }
        self.games.push(Reading { record, notation: Notation::Ours, alternative: None });
        Ok(())
    }

    fn take_text(&mut self, mut text: &str, line: usize, mut gap: Gap) -> Result<(), RecordError> {
        loop {
            let board = self.draft.tags.board();
            let split = split_at_last_word(text, board);
            let has_game = self.draft.has_moves() || !self.draft.tags.is_empty();
            let Some(split) = split.filter(|split| has_game || !split.moves.is_empty()) else {
                return self.take_line(text, line, gap);
            };
            if !split.moves.is_empty() {
                self.take_line(split.moves, line, gap)?;
            }
            self.draft.last_word = Some(Word { text: split.last_word.to_owned(), line });
            self.end_moves()?;
            if syntax::words(split.after).next().is_none() {
                return Ok(());
            }
            text = split.after;
            gap = Gap::Space;
        }
    }

    fn take_line(&mut self, text: &str, number: usize, gap: Gap) -> Result<(), RecordError> {
        let kind = prose::kind(text, self.draft.tags.board());
        let is_apart = gap == Gap::Paragraph || self.draft.lines.last().is_some_and(Line::is_prose);
        if let Kind::Foreign(dialect) = kind
            && self.draft.has_moves()
            && is_apart
            && foreign::opens_game(dialect, text)
        {
            self.end_moves()?;
        }
        if self.draft.lines.len() == MAX_LINES_PER_GAME {
            return Err(RecordError::GameTooLong { line: number });
        }
        let line = Line { number, text: text.to_owned(), kind };
        if self.draft.is_blank() {
            self.draft.gap = if line.is_prose() { Gap::Paragraph } else { gap };
        }
        if !line.is_prose() {
            self.draft.kind.get_or_insert(kind);
        }
        self.draft.lines.push(line);
        Ok(())
    }

    /// Drops the words that stand where a game has no moves, unless they hide one.
    fn drop_titles(&mut self) -> Result<(), RecordError> {
        let board = self.draft.tags.board();
        let has_tags = !self.draft.tags.is_empty();
        for Line { number, text, .. } in std::mem::take(&mut self.draft.lines) {
            let is_move =
                prose::starts_with_move(&text, board) && (has_tags || prose::tells_an_ending(&text));
            if is_move || has_tags && prose::is_garbled(&text) {
                return Err(unreadable(prose::first_stranger(&text, board), number));
            }
        }
        Ok(())
    }

    fn end_moves(&mut self) -> Result<(), RecordError> {
        self.end_previous()?;
        self.previous = Some(Draft { is_followed: true, ..std::mem::take(&mut self.draft) });
        Ok(())
    }

    fn end_draft(&mut self) -> Result<(), RecordError> {
        self.end_previous()?;
        self.games.push(std::mem::take(&mut self.draft).read()?);
        Ok(())
    }

    /// Hands out the loose tags, now that the tags of the game after them are known.
    fn end_previous(&mut self) -> Result<(), RecordError> {
        let Some(mut previous) = self.previous.take() else { return Ok(()) };
        let loose = std::mem::take(&mut self.loose);
        let owner =
            if ends_previous(&loose, &previous, &self.draft)? { &mut previous } else { &mut self.draft };
        loose.into_iter().try_for_each(|tag| owner.tags.add(tag))?;
        self.games.push(previous.read()?);
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Reading>, RecordError> {
        self.variations.check_closed()?;
        if self.draft.has_moves() {
            self.end_draft()?;
            return Ok(self.games);
        }
        let has_tags = !self.draft.tags.is_empty();
        let is_all_prose = self.previous.is_none() && self.games.is_empty();
        let mut lines = self.draft.lines.iter();
        if let Some(line) = lines.find(|line| has_tags || is_all_prose && syntax::has_digit(&line.text)) {
            return Err(unreadable(prose::first_stranger(&line.text, self.draft.tags.board()), line.number));
        }
        self.drop_titles()?;
        match self.previous.take() {
            // Last tags that can be the last game's are that game's, and not a game with no moves.
            Some(mut last) if self.draft.tags.all().iter().all(|tag| can_follow(tag, &last)) => {
                let mut tags = self.loose.iter().chain(self.draft.tags.all());
                tags.try_for_each(|tag| last.tags.add(tag.clone()))?;
                self.games.push(last.read()?);
            }
            previous if has_tags => {
                self.previous = previous;
                self.end_draft()?;
            }
            _ => {}
        }
        if self.games.is_empty() { Err(RecordError::NoGames) } else { Ok(self.games) }
    }
}

fn can_follow(tag: &Tag, game: &Draft) -> bool {
    tag.key().is_none() && (tag.is_ending() || !game.tags.contradicts(tag))
}

/// Whether `Result` and `Termination` tags between two games are the first one's.
fn ends_previous(loose: &[Tag], previous: &Draft, next: &Draft) -> Result<bool, RecordError> {
    let Some(first) = loose.first() else { return Ok(true) };
    let has_own = |game: &Draft| loose.iter().any(|tag| game.tags.get(&tag.name).is_some());
    if has_own(next) {
        return Ok(true);
    }
    if has_own(previous) {
        return Ok(false);
    }
    if first.gap != next.gap {
        return Ok(first.gap < next.gap);
    }
    // We write `Rules` first.
    if next.tags.all().first().is_some_and(|tag| tag.is("Rules")) {
        return Ok(true);
    }
    Err(RecordError::AmbiguousResult { line: first.line })
}

struct Split<'a> {
    moves: &'a str,
    last_word: &'a str,
    after: &'a str,
}

/// Splits a line at the score or `*` that ends a game's moves, or that is all that the line holds.
fn split_at_last_word(text: &str, board: Settings) -> Option<Split<'_>> {
    let mut end = 0;
    let (moves, last_word) = text.split_inclusive(syntax::is_separator).find_map(|part| {
        let before = &text[..end];
        end += part.len();
        let word = part.trim_end_matches(syntax::is_separator).trim_end_matches(['.', '!']);
        ending::is_last_word(word).then(|| (before.trim_matches(syntax::is_separator), word))
    })?;
    let after = &text[end..];
    let is_last = match syntax::words(after).next() {
        None => true,
        Some(_) if moves.is_empty() => false,
        Some(next) => {
            next.starts_with("1.") || !prose::looks_like_id(next, board) && !foreign::is_any_move(next)
        }
    };
    let follows_moves = moves.is_empty() || !matches!(prose::kind(moves, board), Kind::Prose);
    (is_last && follows_moves).then_some(Split { moves, last_word, after })
}

/// Whether the text beside a link is a game too, and not a number in a list.
fn has_several_moves(text: &str, board: Settings) -> bool {
    match prose::kind(text, board) {
        Kind::Prose => false,
        Kind::Ids => syntax::words(text).filter(|word| syntax::is_number(word)).count() > 1,
        Kind::Foreign(_) => true,
    }
}

fn unreadable(word: &str, line: usize) -> RecordError {
    RecordError::UnreadableMove { line, number: 1, text: excerpt(word), notation: Notation::Ours }
}
