use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_syntax::{ast::Entry, parser};

use strum::VariantArray;
use uttt_api::{
    CheckResult, Code, Delivery, GameResult, Grade, LESSONS, LinkStatus, Problem, Reaction, Reason, Theme,
};
use uttt_puzzles::Choice;
use uttt_rules::{RuleSet, Settings, TimeControl};
use uttt_words::{CATALOGUES, Words};

/// The literal message ids in the Rust files under `folder`.
fn ids_used(folder: &Path) -> Vec<String> {
    let mut ids = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            ids.extend(ids_used(&path));
            continue;
        }
        let source: String = fs::read_to_string(path).unwrap().split_whitespace().collect();
        let source = source.replace("format!(", "").replace("concat!(", "");
        for call in [
            "t!(\"",
            "button(\"",
            "action(\"",
            "menu_item(\"",
            "switch(&all,\"",
            "words.get(\"",
            "words.with(\"",
            "self.get(\"",
            "self.with(\"",
        ] {
            ids.extend(source.split(call).skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()));
        }
    }
    ids
}

/// Each message's id, with the names of the values that it uses.
fn messages(catalogue: &str) -> BTreeMap<&str, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for entry in parser::parse(catalogue).unwrap_or_else(|(_, errors)| panic!("{errors:?}")).body {
        if let Entry::Message(message) = entry {
            let tree = format!("{:?}", message.value);
            let names = tree.split("VariableReference { id: Identifier { name: \"").skip(1);
            let names = names.map(|rest| rest.split('"').next().unwrap().to_owned()).collect();
            assert_eq!(messages.insert(message.id.name, names), None, "{} is there twice", message.id.name);
        }
    }
    messages
}

#[test]
fn every_message_that_the_code_names_is_in_the_catalogue() {
    let english = messages(CATALOGUES[0].1);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut ids = ["src-ui/src", "src-tauri/src", "crates/cli/src", "crates/words/src"]
        .map(|folder| ids_used(&root.join(folder)))
        .concat();
    assert!(ids.len() > 100);
    ids.extend(Code::VARIANTS.iter().map(|code| format!("problem-{}", <&str>::from(code))));
    ids.extend(LinkStatus::VARIANTS.iter().map(|link| format!("link-{}", <&str>::from(link))));
    ids.extend(Reaction::VARIANTS.iter().map(|reaction| format!("reaction-{}", <&str>::from(reaction))));
    ids.extend(GameResult::VARIANTS.iter().map(|result| format!("filter-{}", <&str>::from(result))));
    ids.extend(CheckResult::VARIANTS.iter().map(|found| format!("check-{}", <&str>::from(found))));
    let deliveries = [Delivery::Saved, Delivery::Posted, Delivery::Received];
    ids.extend(deliveries.map(|delivery| format!("delivery-{}", <&str>::from(delivery))));
    ids.extend(Reason::VARIANTS.iter().map(|reason| format!("reason-{}", <&str>::from(reason))));
    for theme in Theme::VARIANTS.iter().map(<&str>::from) {
        ids.push(format!("weakness-{theme}"));
        ids.extend((theme != "win").then(|| format!("task-{theme}")));
    }
    for grade in [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder].map(<&str>::from) {
        ids.extend([format!("grade-{grade}"), format!("grades-{grade}")]);
    }
    for (rules, number) in
        RuleSet::ALL.into_iter().flat_map(|rules| (0..LESSONS).map(move |number| (rules, number)))
    {
        let name = Choice::Lesson { rules, number }.exercise().unwrap().lesson.unwrap();
        ids.extend(["", "-right", "-wrong"].map(|ending| format!("strategy-{name}{ending}")));
    }
    for level in 1..=uttt_api::TOP_LEVEL {
        ids.extend([
            format!("level-{level}"),
            format!("character-{level}"),
            format!("character-{level}-about"),
        ]);
    }
    assert_eq!(ids.iter().filter(|id| !english.contains_key(id.as_str())).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_language_has_every_message_with_the_same_values() {
    let english = messages(CATALOGUES[0].1);
    assert_eq!(english["versus"].len(), 2);
    for (language, catalogue) in CATALOGUES {
        let translated = messages(catalogue);
        let differing =
            english.keys().chain(translated.keys()).filter(|id| english.get(*id) != translated.get(*id));
        assert_eq!(differing.collect::<Vec<_>>(), [&""; 0], "in {language}");
    }
}

#[test]
fn the_first_language_that_there_is_a_catalogue_for_is_used() {
    let language = |locales: &[&str]| Words::new(locales.iter().map(ToString::to_string)).language;
    assert_eq!(
        [language(&["ja", "de-AT", "fr"]), language(&["es_MX.UTF-8"]), language(&["C"])],
        ["de", "es", "en"]
    );
}

#[test]
fn a_records_illegal_move_is_told_with_its_reason() {
    let values = [("line", "2"), ("number", "3"), ("text", "55"), ("reason", "wrong-board"), ("board", "0")];
    let problem = values
        .into_iter()
        .fold(Problem::from(Code::RecordIllegalMove), |p, (name, value)| p.with(name, value));
    assert_eq!(
        Words::new([]).problem(&problem),
        "Line 2, move 3: 55 cannot be played. The move must be in board 0."
    );
}

#[test]
fn a_rescue_says_how_many_games_it_saved_and_lost() {
    let told = |saved: &str, lost: &str| {
        let problem = Problem::from(Code::DatabaseKeptAside).with("path", "old.db");
        Words::new([]).problem(&problem.with("saved", saved).with("lost", lost))
    };
    for (saved, lost, counts) in [
        ("455", "0", "455 games were rescued. None is known to be lost."),
        ("1", "1", "1 game was rescued. 1 was lost."),
        ("0", "12", "None could be rescued. 12 were lost."),
        ("3", "unknown", "3 games were rescued. Some games or moves may be lost."),
    ] {
        let whole = format!("The saved games were damaged. {counts} The damaged file is kept as old.db.");
        assert_eq!(told(saved, lost), whole);
    }
}

#[test]
fn dates_are_written_as_each_language_writes_them() {
    let dates = CATALOGUES.map(|(language, _)| Words::new([language.to_owned()]).date(2027, 11, 5));
    assert_eq!(dates, ["Dec 5, 2027", "5. Dez. 2027", "5 dic 2027", "5 déc. 2027"]);
}

#[test]
fn a_lobbys_terms_say_when_it_has_no_take_backs() {
    let terms =
        |no_help| Words::new([]).lobby_terms(Settings::default(), TimeControl::new(180, 2).ok(), no_help);
    assert_eq!(
        [false, true].map(terms),
        ["Classic · 3 min + 2 s", "Classic · 3 min + 2 s · No hints or undo"]
    );
}
