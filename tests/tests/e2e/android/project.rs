//! The Kotlin plugin, the build files and `./x apk`, as far as they can be checked without the SDK.

use std::{collections::BTreeSet, fs, process::Command};

use strum::IntoEnumIterator;
use uttt_api::PhoneCall;
use uttt_tests::checkout;

use super::{MAIN, read};

/// What stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> BTreeSet<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

#[test]
fn rust_sends_the_commands_and_arguments_that_kotlin_reads() {
    let kotlin = read(&format!("{MAIN}/java/org/uttt/game/PhonePlugin.kt"));
    let declared = kotlin.split("@Command\n  fun ").skip(1).map(|function| {
        let arguments = function.split("args.get").skip(1).map(|call| {
            let (kind, rest) = call.split_once("(\"").unwrap();
            format!("{}: {kind}", rest.split('"').next().unwrap())
        });
        (function.split('(').next().unwrap().to_owned(), arguments.collect::<BTreeSet<_>>())
    });
    let sent = PhoneCall::iter().map(|call| {
        let mut json = serde_json::to_value(&call).unwrap().as_object().unwrap().clone();
        json.remove("command");
        let kind = |value: &serde_json::Value| if value.is_boolean() { "Boolean" } else { "String" };
        (
            <&str>::from(&call).to_owned(),
            json.iter().map(|(name, value)| format!("{name}: {}", kind(value))).collect(),
        )
    });
    assert_eq!(declared.collect::<Vec<_>>(), sent.collect::<Vec<_>>());
    let part_bytes = format!("PART_BYTES = {} * 1024\n", uttt_api::BACKUP_PART_BYTES / 1024);
    assert!(read(&format!("{MAIN}/java/org/uttt/game/BackupFiles.kt")).contains(&part_bytes));
    assert!(read("src-tauri/src/phone.rs").contains("(\"org.uttt.game\", \"PhonePlugin\")"));
    assert!(
        kotlin.starts_with("package org.uttt.game\n") && kotlin.contains("@TauriPlugin\nclass PhonePlugin(")
    );
}

#[test]
fn the_oldest_android_and_web_view_are_the_same_everywhere() {
    assert_eq!(between(&read("gen/android/app/build.gradle.kts"), "minSdk = ", "\n"), ["26"].into());
    assert_eq!(between(&read("tauri.conf.json"), "\"minSdkVersion\": ", " "), ["26"].into());
    assert!(read("docs/android.md").contains("(API 26) or later and Android System WebView 97 or later"));
    assert!(read("src-ui/index.html").contains("version 97 or later"));
}

#[test]
fn the_app_and_the_crates_have_one_version() {
    assert_eq!(
        between(&read("tauri.conf.json"), "\"version\": \"", "\""),
        [env!("CARGO_PKG_VERSION")].into()
    );
}

#[test]
fn the_apk_command_names_all_that_is_missing_before_it_builds() {
    let sdk = tempfile::tempdir().unwrap();
    let complaints = || {
        let mut command = Command::new(checkout().join("x"));
        let command = command.arg("apk").env("ANDROID_HOME", sdk.path()).env_remove("NDK_HOME");
        let output = command.env("UTTT_KEYSTORE", "absent.keystore").output().unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(complaints().contains("command-line tools"));
    for package in ["cmdline-tools", "platform-tools", "ndk/27.0.1"] {
        fs::create_dir_all(sdk.path().join(package)).unwrap();
    }
    fs::write(sdk.path().join("ndk/27.0.1/source.properties"), "Pkg.Revision = 27.0.1").unwrap();
    let complaints = complaints();
    assert_eq!(between(&complaints, "The SDK package ", ";"), ["build-tools", "ndk", "platforms"].into());
    assert!(complaints.contains("run sdkmanager \"platforms;") && !complaints.contains("--licenses"));
    assert!(complaints.contains("nothing was built") && complaints.contains("Your signing key"));
}
