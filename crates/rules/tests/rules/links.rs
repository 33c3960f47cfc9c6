//! Links to a game on the site.

use uttt_rules::{
    Record, Settings, initialize_game_manager,
    record::{
        self, RecordError,
        link::{self, LinkError},
    },
};

const SITE: &str = "https://someone.github.io/ultimate-tic-tac-toe/";

fn random_game(settings: &str, seed: u64) -> Record {
    let settings: Settings = serde_json::from_str(settings).unwrap();
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut state = initialize_game_manager(settings);
    let mut moves = Vec::new();
    while let Some(tile) = rng.choice(state.legal_clicks()) {
        state.click(tile).unwrap();
        moves.push(tile);
    }
    let tags = [("X", "Alexandra"), ("O", "Jürgen"), ("Result", "X"), ("Termination", "O resigned")];
    Record { settings, tags: tags.map(|(name, value)| (name.into(), value.into())).to_vec(), moves }
}

fn link_to(game: &Record) -> String {
    link::to_site(game, SITE).unwrap()
}

#[test]
fn a_game_of_any_settings_comes_back_from_its_link() {
    for settings in [
        "{}",
        r#"{"rules": "standard", "first": 1}"#,
        r#"{"rules": "pick", "players": 4}"#,
        r#"{"size": 6, "line": 4, "depth": 1}"#,
        r#"{"rules": "pick", "depth": 3}"#,
        r#"{"size": 4, "depth": 3, "players": 3}"#,
    ] {
        let whole = random_game(settings, 1);
        for game in [Record { moves: Vec::new(), ..whole.clone() }, whole] {
            assert_eq!(record::read(link_to(&game).as_bytes()), Ok(vec![game]), "{settings}");
        }
    }
}

#[test]
fn a_usual_game_takes_under_200_characters() {
    for rules in ["classic", "standard", "pick"] {
        for seed in 0..200 {
            let link = link_to(&random_game(&format!(r#"{{"rules": "{rules}"}}"#), seed));
            assert!(link.len() < 200, "{link}");
        }
    }
}

#[test]
fn a_link_of_the_first_format_still_opens() {
    let games = record::read(b"https://example.org/#game=AEAQGAYCAIAACAADIFXG4AADKAIAQFYBSE").unwrap();
    assert_eq!(games[0].to_string(), "[Rules \"standard\"]\n[X \"Ann\"]\n44 40 04\n");
}

#[test]
fn a_link_is_read_as_chat_apps_pass_it_on() {
    let [first, second] = [1, 2].map(|seed| random_game("{}", seed));
    let link = link_to(&first);
    for text in [
        format!("I won in 40 moves! {link} Try it."),
        format!("[19:05] Ann: <{link}>\r\n"),
        format!("[my game]({link})"),
        link.to_lowercase(),
        link.replace('#', "%23").replace('=', "%3D"),
    ] {
        assert_eq!(record::read(text.as_bytes()), Ok(vec![first.clone()]), "{text}");
    }
    let among_others = format!("44 40\n{link} {}\n\n[Rules \"pick\"] 4", link_to(&second));
    let games = record::read(among_others.as_bytes()).unwrap();
    assert_eq!((games.len(), &games[1], &games[2]), (4, &first, &second));
}

#[test]
fn every_cut_and_every_changed_character_is_called_damage() {
    let link = link_to(&random_game("{}", 3));
    let damaged = Err(RecordError::BadLink { line: 1, reason: LinkError::Damaged });
    for at in SITE.len() + "#game=".len()..link.len() {
        assert_eq!(record::read(&link.as_bytes()[..at]), damaged);
        let mut changed = link.clone().into_bytes();
        changed[at] = if changed[at] == b'A' { b'B' } else { b'A' };
        assert_eq!(record::read(&changed), damaged);
    }
}

#[test]
fn a_link_from_a_newer_version_says_so() {
    // The byte 2, and its checksum.
    assert_eq!(link::from_fragment("game=AIAAGAAD"), Some(Err(LinkError::Newer)));
}

#[test]
fn a_link_holds_no_date_or_other_tag() {
    let game = record::read(br#"[X "Ann"] [Date "2026-12-25"] [Site "home"] 44"#).unwrap().remove(0);
    assert_eq!(record::read(link_to(&game).as_bytes()).unwrap()[0].tags, [("X".into(), "Ann".into())]);
}
