use std::{fs, path::Path};

use strum::VariantArray;
use uttt_api::{Code, Link, Problem, Reaction};
use uttt_words::Words;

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

#[test]
fn every_message_that_the_code_names_is_in_the_catalogue() {
    let (words, root) = (Words::default(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let ids = ["src-ui/src", "src-tauri/src", "crates/cli/src", "crates/words/src"]
        .map(|folder| ids_used(&root.join(folder)))
        .concat();
    assert!(ids.len() > 100);
    assert_eq!(ids.iter().filter(|id| words.get(id) == **id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_code_has_words() {
    let words = Words::default();
    for &code in Code::VARIANTS {
        let problem = ["path", "detail", "board", "fault", "moves"]
            .into_iter()
            .fold(Problem::from(code), |p, name| p.with(name, "?"));
        let text = words.problem(&problem);
        assert!(text.ends_with('.') && !text.contains('{'), "{text}");
    }
    assert!(
        Link::VARIANTS
            .iter()
            .all(|&link| !words.get(&format!("link-{}", <&str>::from(link))).starts_with("link-"))
    );
    assert!(Reaction::VARIANTS.iter().all(|&reaction| !words.reaction(reaction).starts_with("reaction-")));
}
