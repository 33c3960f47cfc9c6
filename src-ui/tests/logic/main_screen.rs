use std::rc::Rc;

use uttt_api::{Due, GameCard, GameStatus, GameSummary, Progress};

use crate::{home::order::groups, summaries::game};

fn card(id: &str, progress: Progress, played: i64, due: Option<i64>) -> Rc<GameCard> {
    Rc::new(GameCard {
        id: id.into(),
        summary: Some(GameSummary { played, ..game() }),
        status: GameStatus {
            progress,
            due: due.map(|at| Due { at, is_near: false }),
            ..GameStatus::default()
        },
        unseen: false,
        messages: Default::default(),
        can_delete: false,
        challenged: None,
    })
}

#[test]
fn each_game_is_listed_once_and_those_that_need_the_player_come_first() {
    let inbox = [card("latest", Progress::YourMove, 9, None), card("due", Progress::YourMove, 1, Some(50))];
    let others = [
        card("theirs", Progress::TheirMove { seat: 0 }, 10, Some(20)),
        inbox[0].clone(),
        card("old", Progress::OnThisPhone, 2, None),
        card("continued", Progress::OnThisPhone, 3, None),
        card("lobby", Progress::Lobby, 11, None),
        card("lobby", Progress::Lobby, 11, None),
    ];
    let groups = groups(&inbox, &others, Some(&"continued".into()));
    let ids = |cards: &[Rc<GameCard>]| cards.iter().map(|card| card.id.clone()).collect::<Vec<_>>();
    assert_eq!(ids(&groups.for_player), ["due", "continued", "latest", "old"]);
    assert_eq!(ids(&groups.for_others), ["lobby", "theirs"]);
}
