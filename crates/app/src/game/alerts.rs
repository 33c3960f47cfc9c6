use uttt_api::{Alert, KnockView, TableView};

/// What a change of the table means to a player who is not looking. `turn` is the seat now in turn.
pub(super) fn between(old: &TableView, new: &TableView, has_board_changed: bool, turn: u8) -> Option<Alert> {
    let knocks = |table: &TableView| -> Vec<KnockView> {
        table.network.iter().flat_map(|n| n.knocks.clone()).collect()
    };
    let me = new.my_seat()?;
    let newcomer = new.seats.iter().zip(&old.seats).find(|(new, old)| new.taken && !old.taken && !new.mine);
    if let Some((seat, _)) = newcomer {
        Some(Alert::Joined { name: seat.name.clone() })
    } else if let Some(knock) = knocks(new).into_iter().find(|knock| !knocks(old).contains(knock)) {
        Some(Alert::WantsToJoin { name: knock.name })
    } else if new.outcome.is_some() && old.outcome.is_none() {
        Some(Alert::GameOver)
    } else {
        (new.is_running() && turn == me && (has_board_changed || !old.is_running()))
            .then_some(Alert::YourMove)
    }
}
