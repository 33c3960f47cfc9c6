//! The manifest and the resources, read as XML. Linking them is left to the real build in the Android workflow.

use std::{collections::BTreeSet, fs};

use roxmltree::{Document, Node};
use uttt_tests::checkout;

use super::{MAIN, read};

const ANDROID: &str = "http://schemas.android.com/apk/res/android";

fn manifest() -> String {
    read(&format!("{MAIN}/AndroidManifest.xml"))
}

fn elements<'a>(within: Node<'a, 'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    within.descendants().filter(|node| node.has_tag_name(tag)).collect()
}

/// The value of `android:NAME`.
fn attribute<'a>(element: Node<'a, 'a>, name: &str) -> &'a str {
    element.attribute((ANDROID, name)).unwrap_or_else(|| panic!("{element:?} has no android:{name}"))
}

/// The attributes' values and the texts, of an element and of all that is in it.
fn values<'a>(within: Node<'a, 'a>) -> BTreeSet<&'a str> {
    let attributes =
        within.descendants().flat_map(|node| node.attributes()).map(|attribute| attribute.value());
    let texts = within.descendants().filter(Node::is_text).filter_map(|node| node.text()).map(str::trim);
    attributes.chain(texts).filter(|value| !value.is_empty()).collect()
}

#[test]
fn the_manifest_asks_for_just_the_permissions_in_use() {
    let text = manifest();
    let manifest = Document::parse(&text).unwrap();
    let asked = manifest.descendants().filter(|node| node.tag_name().name().starts_with("uses-permission"));
    let asked: BTreeSet<_> = asked.map(|element| attribute(element, "name").to_owned()).collect();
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
    assert_eq!(asked, expected.map(|name| format!("android.permission.{name}")).into());
    assert!(!read("gen/android/app/build.gradle.kts").contains("com.google.android.gms"));
}

#[test]
fn the_manifest_takes_links_and_shared_text_and_exports_only_the_activity() {
    let text = manifest();
    let manifest = Document::parse(&text).unwrap();
    let [activity] = elements(manifest.root(), "activity")[..] else {
        panic!("there is not just one activity")
    };
    let filters: Vec<_> = elements(activity, "intent-filter").into_iter().map(values).collect();
    let default = "android.intent.category.DEFAULT";
    assert_eq!(
        filters,
        [
            ["android.intent.action.MAIN", "android.intent.category.LAUNCHER"].into(),
            ["android.intent.action.VIEW", default, "android.intent.category.BROWSABLE", "uttt"].into(),
            ["android.intent.action.SEND", default, "text/plain"].into(),
            ["android.intent.action.SEND", "android.intent.action.VIEW", default, "application/octet-stream"]
                .into(),
        ]
    );
    let survived: Vec<_> = attribute(activity, "configChanges").split('|').collect();
    for change in ["mcc", "mnc", "orientation", "screenSize", "density", "fontScale"] {
        assert!(survived.contains(&change), "{change} would restart the activity");
    }
    let services = elements(manifest.root(), "service");
    assert_eq!(attribute(services[0], "foregroundServiceType"), "connectedDevice");
    for service in services {
        assert_eq!(attribute(service, "exported"), "false");
    }
    assert_eq!(elements(manifest.root(), "receiver"), []);
    let [provider] = elements(manifest.root(), "provider")[..] else {
        panic!("there is not just one provider")
    };
    assert_eq!(attribute(provider, "exported"), "false");
    // It can hand out nothing but a backup that the player is sharing.
    let text = read(&format!("{MAIN}/res/xml/shared_files.xml"));
    let paths = Document::parse(&text).unwrap();
    let folders = paths.root_element().children().filter(Node::is_element);
    let folders: Vec<_> =
        folders.map(|folder| (folder.tag_name().name(), folder.attribute("path"))).collect();
    assert_eq!(folders, [("cache-path", Some("backups/"))]);
}

#[test]
fn the_job_has_a_process_of_its_own_that_only_the_system_may_start() {
    let text = manifest();
    let manifest = Document::parse(&text).unwrap();
    let apart: Vec<_> =
        manifest.descendants().filter(|node| node.has_attribute((ANDROID, "process"))).collect();
    let [job] = apart[..] else { panic!("these have a process of their own: {apart:?}") };
    assert!(job.has_tag_name("service") && !job.has_children());
    assert_eq!(
        ["name", "process", "permission"].map(|name| attribute(job, name)),
        [".BackgroundCheckJob", ":check", "android.permission.BIND_JOB_SERVICE"]
    );
}

#[test]
fn backups_take_the_games_and_take_the_keys_only_where_nobody_else_can_read_them() {
    let text = manifest();
    let manifest = Document::parse(&text).unwrap();
    let application = elements(manifest.root(), "application")[0];
    assert_eq!(attribute(application, "fullBackupContent"), "@xml/backup_rules");
    assert_eq!(attribute(application, "dataExtractionRules"), "@xml/data_extraction_rules");
    let included = |file: &str| -> Vec<String> {
        let text = read(&format!("{MAIN}/res/{file}.xml"));
        let rules = Document::parse(&text).unwrap();
        let describe = |rule: &roxmltree::Node| {
            let list = rule.parent().unwrap();
            let is_encrypted = list.attribute("disableIfNoEncryptionCapabilities") == Some("true");
            let when = if is_encrypted { "encrypted" } else { list.tag_name().name() };
            let [domain, path] = ["domain", "path"].map(|name| rule.attribute(name).unwrap());
            format!("{domain}/{path} {}", rule.attribute("requireFlags").unwrap_or(when))
        };
        elements(rules.root(), "include").iter().map(describe).collect()
    };
    assert_eq!(included("xml/backup_rules"), ["file/. full-backup-content"]);
    assert_eq!(
        included("xml-v28/backup_rules"),
        ["file/. full-backup-content", "root/keys clientSideEncryption", "root/keys deviceToDeviceTransfer"]
    );
    assert_eq!(
        included("xml/data_extraction_rules"),
        ["file/. encrypted", "root/keys encrypted", "file/. device-transfer", "root/keys device-transfer"]
    );
    let shell = read("src-tauri/src/lib.rs");
    assert!(shell.contains("key_dir: folder.join(\"keys\")"));
    assert!(shell.contains("installation_dir: folder.join(\"no_backup\")"));
}

#[test]
fn every_resource_parses_and_every_one_that_is_referred_to_exists() {
    let references_in = |document: &Document| -> Vec<String> {
        let is_ours = |value: &&str| value.starts_with('@') && !value.starts_with("@android:");
        values(document.root()).into_iter().filter(is_ours).map(String::from).collect()
    };
    let mut referred_to = references_in(&Document::parse(&manifest()).unwrap());
    assert!(referred_to.contains(&"@mipmap/ic_launcher".into()), "the search finds what is there");

    let mut defined = BTreeSet::new();
    for folder in fs::read_dir(checkout().join(MAIN).join("res")).unwrap().map(Result::unwrap) {
        // A folder's name is a type of resource with its qualifiers, such as `mipmap-xxxhdpi`.
        let folder_name = folder.file_name().into_string().unwrap();
        let kind = folder_name.split('-').next().unwrap();
        for path in fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path()) {
            defined.insert(format!("@{kind}/{}", path.file_stem().unwrap().display()));
            if path.extension().unwrap() != "xml" {
                continue;
            }
            let text = fs::read_to_string(&path).unwrap();
            let resource =
                Document::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            referred_to.extend(references_in(&resource));
            if kind == "values" {
                for value in resource.root_element().children().filter(Node::is_element) {
                    defined.insert(format!(
                        "@{}/{}",
                        value.tag_name().name(),
                        value.attribute("name").unwrap()
                    ));
                }
            }
        }
    }
    for reference in referred_to {
        assert!(defined.contains(&reference), "{reference} does not exist");
    }
}
