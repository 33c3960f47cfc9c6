//! What can be checked of the Android project without the SDK.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use strum::IntoEnumIterator;
use uttt_api::PhoneCall;
use uttt_tests::checkout;

const MAIN: &str = "gen/android/app/src/main";

fn read(path: &str) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

/// What stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> BTreeSet<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

fn aapt2(folder: &Path, arguments: &str) -> String {
    let output = Command::new("aapt2").current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "aapt2 {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Links the manifest and resources into `app.apk`, which holds no code.
fn link() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    assert!(
        Command::new("cp")
            .arg("-r")
            .arg(checkout().join(MAIN).join("res"))
            .arg(at)
            .status()
            .unwrap()
            .success()
    );
    let edit = |file: &str, edits: &[(&str, &str)]| {
        let text = edits.iter().fold(read(&format!("{MAIN}/{file}")), |text, (from, to)| {
            assert!(text.contains(from), "{file} has no {from}");
            text.replace(from, to)
        });
        fs::write(at.join(file), text).unwrap();
    };
    // What Gradle would fill in; then the Material theme and one attribute, which Debian's Android 10 lacks.
    edit(
        "AndroidManifest.xml",
        &[
            ("<manifest ", "<manifest package=\"org.uttt.game\" "),
            ("${usesCleartextTraffic}", "false"),
            ("android:dataExtractionRules=", "dataExtractionRules="),
        ],
    );
    edit("res/values/themes.xml", &[("Theme.Material3.DayNight.NoActionBar", "android:Theme")]);
    aapt2(at, "compile --dir res -o res.zip");
    let framework = "/usr/share/android-framework-res/framework-res.apk";
    aapt2(
        at,
        &format!(
            "link -I {framework} --manifest AndroidManifest.xml --min-sdk-version 26 -o app.apk res.zip"
        ),
    );
    folder
}

#[test]
fn the_manifest_asks_for_just_the_permissions_in_use() {
    let permissions = aapt2(link().path(), "dump permissions app.apk");
    let expected = [
        "ACCESS_LOCAL_NETWORK",
        "CAMERA",
        "CHANGE_WIFI_MULTICAST_STATE",
        "FOREGROUND_SERVICE",
        "FOREGROUND_SERVICE_CONNECTED_DEVICE",
        "ACCESS_NETWORK_STATE",
        "INTERNET",
        "POST_NOTIFICATIONS",
        "RECEIVE_BOOT_COMPLETED",
        "WAKE_LOCK",
    ];
    assert_eq!(between(&permissions, "name='android.permission.", "'"), expected.into());
    assert!(!read("gen/android/app/build.gradle.kts").contains("com.google.android.gms"));
}

#[test]
fn the_manifest_takes_links_and_shared_text_and_exports_only_the_activity() {
    let tree = aapt2(link().path(), "dump xmltree app.apk --file AndroidManifest.xml");
    let (activity, service) = tree.split_once("E: activity").unwrap().1.split_once("E: service").unwrap();
    let filters: Vec<_> =
        activity.split("E: intent-filter").skip(1).map(|filter| between(filter, "(Raw: \"", "\"")).collect();
    let default = "android.intent.category.DEFAULT";
    assert_eq!(
        filters,
        [
            ["android.intent.action.MAIN", "android.intent.category.LAUNCHER"].into(),
            ["android.intent.action.VIEW", default, "android.intent.category.BROWSABLE", "uttt"].into(),
            ["android.intent.action.SEND", default, "text/plain"].into(),
        ]
    );
    let flags = |element: &str, name: &str| {
        let value = element.lines().find(|line| line.contains(name)).unwrap().rsplit("=0x").next().unwrap();
        u32::from_str_radix(value, 16).unwrap()
    };
    let (mcc, mnc, orientation, screen_size, density, font_scale) =
        (0x1, 0x2, 0x80, 0x400, 0x1000, 0x4000_0000);
    let survived = mcc | mnc | orientation | screen_size | density | font_scale;
    assert_eq!(flags(activity, "configChanges") & survived, survived);
    assert_eq!(flags(service, "foregroundServiceType"), 0x10, "connectedDevice");
    for service in service.split("E: service") {
        assert!(service.lines().any(|line| line.contains("exported") && line.ends_with("=false")));
    }
    assert!(!tree.contains("E: provider") && !tree.contains("E: receiver"));
}

#[test]
fn the_job_has_a_process_of_its_own_that_only_the_system_may_start() {
    let tree = aapt2(link().path(), "dump xmltree app.apk --file AndroidManifest.xml");
    let job = tree.split("E: service").find(|service| service.contains("LookJob")).unwrap();
    assert_eq!(
        between(job, "(Raw: \"", "\""),
        [".LookJob", ":look", "android.permission.BIND_JOB_SERVICE"].into()
    );
    assert_eq!(tree.matches("android:process(").count(), 1);
}

#[test]
fn backups_take_the_games_and_never_the_key() {
    let (linked, manifest) = (link(), read(&format!("{MAIN}/AndroidManifest.xml")));
    for (attribute, file, lists) in
        [("fullBackupContent", "backup_rules", 1), ("dataExtractionRules", "data_extraction_rules", 2)]
    {
        assert!(manifest.contains(&format!("android:{attribute}=\"@xml/{file}\"")));
        let rules = aapt2(linked.path(), &format!("dump xmltree app.apk --file res/xml/{file}.xml"));
        assert_eq!(
            (rules.matches("E: include").count(), between(&rules, "domain=\"", "\"")),
            (lists, ["file"].into())
        );
    }
    assert!(read("src-tauri/src/lib.rs").contains("key_dir: folder.join(\"no_backup\")"));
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
