use uttt_api::{Action, GameView, SeatView, TableView};
use uttt_rules::{RuleSet, Settings, TileId, initialize_game_manager};
use yew::prelude::*;

use crate::{
    board::Board,
    client::{Client, use_client},
    manager::GameManager,
    text::t,
    widgets::Header,
};

/// A board to try things on, which is not saved.
fn sandbox(client: Client, clicks: &str) -> GameManager {
    let clicks: Vec<TileId> = clicks.split(' ').filter_map(|tile| tile.parse().ok()).collect();
    let mut state = initialize_game_manager(Settings::default());
    clicks.iter().for_each(|&tile| drop(state.click(tile)));
    let seat = SeatView { taken: true, mine: true, ..SeatView::default() };
    let game = GameView {
        id: String::new(),
        state,
        clicks,
        table: TableView { seats: vec![seat; 2], ..TableView::default() },
    };
    let dispatch = |(manager, action): (GameManager, Action)| {
        let mut game = manager.play.get().game.clone();
        if let Action::Click { tile_id } = action {
            manager.follow(game.state.click(tile_id).ok().as_slice(), game.table).ok();
        }
    };
    GameManager::new(game, client, dispatch.into())
}

#[component]
pub fn How() -> Html {
    let client = use_client();
    let manager = use_memo((), |()| sandbox(client, "42"));
    let topic = |name: &str| html! { <section><h3>{t!(&format!("how-{name}-title"))}</h3><p>{t!(&format!("how-{name}"))}</p></section> };
    html! {
        <main class="page how">
            <Header title={t!("home-how")}/>
            <div class="content" tabindex="0">
                {topic("goal")}
                {topic("send")}
                <ContextProvider<GameManager> context={(*manager).clone()}><Board/></ContextProvider<GameManager>>
                for name in RuleSet::ALL.map(RuleSet::name) {
                    <section><h3>{t!(&format!("rules-{name}"))}</h3><p>{t!(&format!("how-{name}"))}</p></section>
                }
                {topic("ties")}
            </div>
        </main>
    }
}
