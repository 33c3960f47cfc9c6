//! What someone who was forwarded an invite can read in the mailboxes.

use uttt_address::Multiaddr;
use uttt_api::Request;
use uttt_mail::{ChannelId, Keys, seal};
use uttt_protocol::{Identity, Invite, mail::Letter};

use super::{
    ANN, BO, CY, Story,
    by_post::{far_apart, joined},
};

/// The addresses that `reader` finds in all that `writer` has ever posted in the match.
fn addresses_read(story: &Story, writer: usize, reader: usize) -> Vec<Multiaddr> {
    let Invite { secret, .. } = story.world.referee.invites[0].parse().unwrap();
    let channel = ChannelId::Match { secret, nonce: secret.first_nonce() };
    let keys = Keys::of(channel, &Identity::from_seed([reader as u8; 32])).unwrap();
    let events = story.world.mailboxes.all[0].past.iter();
    let letters = events.filter_map(|event| seal::open(&event.content, event.author()?, &keys));
    let letters: Vec<_> = letters.filter(|opened| opened.from == story.world.phones[writer].key).collect();
    assert!(!letters.is_empty());
    let mut addresses = Vec::new();
    for opened in letters {
        if let Letter::News(news) = opened.letter {
            addresses.extend(news.addresses);
        }
    }
    addresses.dedup();
    addresses
}

#[test]
fn only_the_other_player_can_read_a_players_addresses_and_they_still_lead_to_a_link() {
    let mut story = joined(far_apart());
    story.world.phones[ANN].address = "/ip4/198.51.100.7/tcp/1".parse().unwrap();
    story.launch(ANN);
    story.does(ANN, Request::Continue { or_latest: true });
    story.wait(30);
    story.launch(BO);
    story.wait(30);
    for (writer, reader) in [(ANN, BO), (BO, ANN)] {
        let address = story.world.phones[writer].address.clone();
        assert_eq!(addresses_read(&story, writer, reader), std::slice::from_ref(&address));
        assert_eq!(addresses_read(&story, writer, CY), []);
        let plan = story.world.phones[reader].plan.as_ref().unwrap();
        assert!(plan.dial[&story.world.phones[writer].key].contains(&address));
    }
}
