//! Short lessons in strategy. Each is a position and a test of a click, so its right answers follow from the rules.

use uttt_api::{Exercise, LESSONS};
use uttt_rules::{GameState, Owner, Record, RuleSet, Settings, TileId};

/// Its messages are `strategy-NAME`, and that with `-right` and `-wrong`. X is in turn.
struct Lesson {
    name: &'static str,
    clicks: &'static str,
    /// Of the position after a click.
    is_right: fn(&GameState) -> bool,
}

const X: Owner = Owner::Player(0);
const O: Owner = Owner::Player(1);

fn lessons(rules: RuleSet) -> [Lesson; LESSONS as usize] {
    let sending = Lesson {
        name: "sending",
        clicks: "08 84 42 23 34 40 00 06 60 04 48 81 12 27 74 43 35 52 26 61 10 07 72 22",
        is_right: |next| !can_take(next, O),
    };
    let restraint = |clicks| Lesson { name: "restraint", clicks, is_right: |next| !can_win(next, O) };
    match rules {
        RuleSet::Standard => [
            sending,
            Lesson {
                name: "free-move",
                clicks: "07 74 43 37 73 34 48 81 15 57 76 67 70 04 44 45 53 35 56 61 14 40 06 64",
                is_right: |next| !next.is_free_move(),
            },
            restraint(
                "06 65 54 41 15 50 02 21 12 22 24 45 52 26 68 84 48 83 32 20 04 44 47 71 18 85 56 63 34 43",
            ),
        ],
        RuleSet::Classic => [
            sending,
            Lesson {
                name: "waste",
                clicks: "42 24 40 04 41 11",
                is_right: |next| next.owner(next.focus()).is_some(),
            },
            restraint(
                "73 33 37 72 28 86 65 54 46 60 05 58 81 15 53 30 00 04 44 42 22 26 64 41 18 83 38 85 56 62 25 51 \
                 10 01 14 40 06 67 71 16 63 36 68 84 43 32 24 45",
            ),
        ],
        RuleSet::Pick => [
            Lesson { name: "block", clicks: "4 44 40 41", is_right: |next| !can_take(next, O) },
            Lesson {
                name: "fork",
                clicks: "4 41 44 47 43 45",
                is_right: |next| outcomes(next).iter().all(|(_, answered)| can_take(answered, X)),
            },
            Lesson {
                name: "tie",
                clicks: "0 03 00 04 01 06 02 1 13 10 14 11 16 12",
                is_right: |next| next.focus().digits() == [2],
            },
        ],
    }
}

pub(crate) fn lesson(rules: RuleSet, number: u8) -> Option<Exercise> {
    let Lesson { name, clicks, is_right } = lessons(rules).into_iter().nth(number.into())?;
    let moves = clicks.split(' ').map(|click| click.parse().ok()).collect::<Option<_>>()?;
    let record = Record { settings: Settings::usual(rules), tags: Vec::new(), moves };
    let right = outcomes(&record.replay().ok()?).into_iter().filter(|(_, next)| is_right(next));
    Some(Exercise {
        settings: record.settings,
        clicks: record.moves,
        lines: right.map(|(click, _)| vec![click]).collect(),
        lesson: Some(name.into()),
        ..Exercise::default()
    })
}

/// Each legal click, with the position after it.
fn outcomes(state: &GameState) -> Vec<(TileId, GameState)> {
    let outcome = |click: TileId| {
        let mut next = state.clone();
        next.click(click).ok().map(|_| (click, next))
    };
    state.legal_clicks().into_iter().filter_map(outcome).collect()
}

fn can_take(state: &GameState, player: Owner) -> bool {
    outcomes(state).iter().any(|(click, next)| {
        click.parent().is_some_and(|board| (state.owner(board), next.owner(board)) == (None, Some(player)))
    })
}

fn can_win(state: &GameState, player: Owner) -> bool {
    outcomes(state).iter().any(|(_, next)| next.winner() == Some(player))
}
