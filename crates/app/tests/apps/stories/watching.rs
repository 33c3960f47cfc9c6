//! Who can watch, and for how long.

use uttt_api::{Action, Code, LinkStatus, NetworkView, OfferKind, Request};
use uttt_app::LinkSupport;

use super::{
    ANN, BO, CY, Story,
    by_post::{far_apart, host_online, one_board},
};

fn network(story: &Story, who: usize) -> &NetworkView {
    story.game(who).table.network.as_ref().unwrap()
}

#[test]
fn a_watcher_who_was_let_in_is_not_asked_about_again_after_a_restart_or_a_rematch() {
    let (mut story, game) = Story::with_match();
    story.does(CY, Request::Browse { on: true });
    story.does(CY, Request::Join { game: game.clone(), watch: true });
    story.does(ANN, Request::Admit { peer: story.world.phones[CY].key.to_string(), accept: true });
    story.launch(ANN);
    story.open(ANN, &game);
    story.clicks(ANN, "44");
    story.wait(5);
    assert_eq!((story.game(CY).state.moves(), network(&story, ANN).join_requests.len()), (1, 0));

    story.acts(BO, Action::Resign);
    story.acts(BO, Action::Offer { kind: OfferKind::Rematch });
    story.acts(ANN, Action::Accept);
    story.wait(5);
    story.clicks(BO, "00");
    assert_ne!(story.game(CY).id, game);
    assert_eq!(
        (&story.game(CY).state, network(&story, CY).link),
        (&story.game(ANN).state, LinkStatus::Connected)
    );
}

#[test]
fn watching_is_not_offered_where_either_end_can_have_no_link() {
    for browser in [None, Some(ANN), Some(CY)] {
        let mut story = far_apart();
        if let Some(who) = browser {
            story.world.phones[who].links = LinkSupport::None;
            story.launch(who);
        }
        story.does(ANN, host_online(one_board(), None));
        assert_eq!(network(&story, ANN).allows_watching, browser != Some(ANN));
        story.does(CY, Request::inspect(story.world.referee.invites.last().unwrap()));
        story.wait(5);
        let lobby = story.front_end(CY).lobbies[0].clone();
        assert_eq!(lobby.allows_watching, browser.is_none());
        let problems = story.ask(CY, Request::Join { game: lobby.game, watch: true });
        assert_eq!(problems, Vec::from_iter(browser.and(Some(Code::CannotWatch))));
    }
}
