//! `./x publish` and the workflows' own shell steps, with a stand-in for GitHub's command line.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use tempfile::TempDir;
use uttt_tests::checkout;

use super::read;

/// Keeps secrets, releases and the site as files, and logs every call.
const GH: &str = r#"#!/bin/bash
echo "$*" >>"$HOME/calls"
case "$1 $2" in
  "secret list") ls "$HOME/secrets" ;;
  "secret set") printf %s "$(cat)" >"$HOME/secrets/$3" ;;
  "release view") cat "$HOME/release-$3" ;;
  "release create") echo "https://github.test/$4" >"$HOME/release-$3" ;;
  "api "*) if [[ $* == *POST* ]]; then echo https://ann.github.test/game/ >"$HOME/site"; else cat "$HOME/site"; fi ;;
esac
"#;

struct Machine {
    home: TempDir,
}

impl Machine {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("secrets")).unwrap();
        fs::write(home.path().join("gh"), GH).unwrap();
        fs::set_permissions(home.path().join("gh"), fs::Permissions::from_mode(0o755)).unwrap();
        Self { home }
    }

    /// As GitHub runs a step.
    fn run(&self, script: &str, variables: &[(&str, &str)]) -> String {
        let home = self.home.path();
        let mut bash = Command::new("bash");
        bash.args(["-e", "-c", script]).current_dir(home).env_clear().envs(variables.iter().copied());
        bash.env("HOME", home).env("PATH", format!("{}:/usr/bin:/bin", home.display()));
        let output = bash.env("CHECKOUT", checkout()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

/// The script of the step with that name.
fn step(workflow: &str, name: &str) -> String {
    let text = read(&format!(".github/workflows/{workflow}"));
    let (_, script) = text.split_once(&format!("name: {name}\n")).unwrap().1.split_once("run: |\n").unwrap();
    script.lines().take_while(|line| line.starts_with("          ")).collect::<Vec<_>>().join("\n")
}

#[test]
fn publishing_sets_a_key_that_opens_and_never_replaces_it() {
    let machine = Machine::new();
    let publish = || machine.run(r#""$CHECKOUT/x" publish ann/game"#, &[]);
    assert!(publish().ends_with("https://ann.github.test/game/\n"));
    let open = "base64 --decode secrets/UTTT_KEYSTORE_BASE64 |
        openssl pkcs12 -passin file:secrets/UTTT_KEYSTORE_PASSWORD -nodes";
    let key = machine.run(open, &[]);
    assert!(key.contains(&format!("friendlyName: {}\n", machine.file("secrets/UTTT_KEY_ALIAS"))));
    assert!(key.contains("BEGIN PRIVATE KEY"));
    assert_eq!(machine.run("find .local/share/uttt/release-key -perm /077", &[]), "");
    let calls = machine.file("calls");
    assert!(calls.contains("workflow run android.yml --repo ann/game"), "{calls}");
    assert!(!calls.contains(&machine.file("secrets/UTTT_KEYSTORE_PASSWORD")));

    // As from another computer.
    machine.run("rm -r .local", &[]);
    publish();
    assert_eq!(machine.run(open, &[]), key);
}

#[test]
fn a_build_without_the_key_says_so_in_its_name() {
    for (has_key, name) in [
        ("true", "ultimate-tic-tac-toe-arm64.apk\n"),
        ("false", "ultimate-tic-tac-toe-arm64-cannot-update.apk\n"),
    ] {
        let script = format!("{}\nls *.apk", step("android.yml", "Name the file"));
        let variables =
            [("HAS_KEY", has_key), ("PROCESSOR", "arm64"), ("APK", "gh"), ("GITHUB_OUTPUT", "output")];
        assert_eq!(Machine::new().run(&script, &variables), name);
    }
}

#[test]
fn the_site_offers_the_app_only_once_one_is_released() {
    let machine = Machine::new();
    let offered = || machine.run(&step("site.yml", "Find the app"), &[("GITHUB_ENV", "variables")]);
    offered();
    for _ in 0..2 {
        machine.run(&step("android.yml", "Publish the APK"), &[("GITHUB_REF_TYPE", "branch")]);
    }
    offered();
    assert_eq!(
        machine.file("variables"),
        "UTTT_DOWNLOAD_URL=\nUTTT_DOWNLOAD_URL=https://github.test/ultimate-tic-tac-toe-arm64.apk\n"
    );
    let calls = machine.file("calls");
    assert_eq!(
        ["workflow run site.yml", "release upload app"].map(|call| calls.matches(call).count()),
        [1, 1]
    );
}

#[test]
fn a_later_build_has_a_higher_version_code_whatever_its_version() {
    let config = |now: &str, version: &str| -> serde_json::Value {
        let script =
            format!(r#". "$CHECKOUT/scripts/android.sh"; date() {{ echo {now}; }}; apk_config "{version}""#);
        serde_json::from_str(&Machine::new().run(&script, &[])).unwrap()
    };
    let [tagged, later] = [config("1800000000", "9.0.0"), config("1800000060", "")];
    let code = |config: &serde_json::Value| config["bundle"]["android"]["versionCode"].as_u64().unwrap();
    assert!(code(&tagged) < code(&later));
    assert_eq!((tagged["version"].as_str(), later.get("version")), (Some("9.0.0"), None));
}
