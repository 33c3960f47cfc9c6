//! `say`, between real processes.

use serde_json::{Value, json};
use uttt_api::{Event, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Kind, Mailbox, Pipe, StandIn};

use super::by_post::joined;

fn messages(printed: &[Value]) -> Vec<Value> {
    printed.iter().filter(|line| line.get("message").is_some()).cloned().collect()
}

async fn game_with_messages_through(kind: Kind) {
    let mailbox = Mailbox::start(kind).await;
    let counter = StandIn::in_front_of(mailbox.url()).await;
    let (devices, _) = joined(&[&counter.flag()], &["--depth=1", "--clock=3d"]).await;
    counter.take_events();
    let texts =
        ["Good luck, Bo", "Ĝis la revido, 世界", &"🎲".repeat(280), "a \"quote\" \\ <b>", "Top row, sorry"];
    let mut expected = Vec::new();
    for (turn, (click, text)) in ["0", "3", "1", "4", "2"].into_iter().zip(texts).enumerate() {
        let lines =
            if turn < 2 { format!("say {text}\n{click}\n") } else { format!("{click}\nsay {text}\n") };
        let printed = devices[turn % 2].visit(&["resume"], &lines).await;
        assert_eq!(messages(&printed), expected, "turn {turn}");
        assert_eq!(counter.take_events(), 1, "turn {turn}");
        expected = vec![json!({"seat": turn % 2, "message": text})];
    }
    assert_eq!(messages(&devices[1].visit(&["resume"], "say Well played\n").await), expected);
    let notices = devices[0].visit(&["sync", "--look"], "").await;
    assert_eq!(notices[0]["text"], "Bonifacio sent a message");
    let printed = devices[0].visit(&["resume"], "").await;
    assert_eq!(messages(&printed), [json!({"seat": 1, "message": "Well played"})]);
    let printed = devices[0].visit(&["resume"], "messages\n").await;
    assert_eq!(messages(&printed).len(), 0);
    assert_eq!(printed.iter().find_map(|line| line["messages"].as_array()).unwrap().len(), 6);

    let events = mailbox.events().await;
    let mut seen = mailbox.database();
    let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    assert!(holds(&seen, &events[0].content.as_bytes()[..64]), "the search finds what is there");
    for event in &events {
        seen.extend(data_encoding::BASE64.decode(event.content.as_bytes()).unwrap());
    }
    for text in texts.into_iter().chain(["Well played"]) {
        assert!(!holds(&seen, &text.as_bytes()[..10]), "the mailbox holds {text}");
    }
}

#[tokio::test]
async fn messages_go_with_the_moves_through_nostr_sdk_which_holds_none() {
    game_with_messages_through(Kind::Sdk).await;
}

#[tokio::test]
async fn messages_go_with_the_moves_through_nostr_relay_which_holds_none() {
    game_with_messages_through(Kind::Sqlite).await;
}

#[tokio::test]
async fn messages_go_over_a_link_as_plain_text_and_after_the_last_move() {
    let devices = [Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    let invite = host.host(Settings::default()).await;
    assert_eq!(host.ask(Request::Say { game: None, text: "\u{1b}[2JHello".into() }).await, []);
    host.until("its message", |game| game.table.messages.as_ref().unwrap().sent == 1).await;
    let mut guest = devices[1].start(&["join", &invite]);
    let heard = guest.until("a message", |line| line.get("message").is_some()).await;
    assert_eq!(heard, json!({"seat": 0, "message": "[2JHello"}));
    guest.process.write_line("SAY Hi There\nresign\nsay Bye").await;
    for expected in ["Hi There", "Bye"] {
        let message = host.event("a message", |event| match event {
            Event::Message { seat, text, .. } => Some((seat, text)),
            _ => None,
        });
        assert_eq!(message.await, (1, expected.to_owned()));
    }
}
