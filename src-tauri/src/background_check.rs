//! The Rust end of `BackgroundCheckJob.kt`. It runs in the job's own process, where there is no window and no app.

use std::path::Path;

use jni::{
    JNIEnv,
    objects::{JObject, JString},
};
use serde_json::json;
use uttt_words::Words;

/// Answers with null if the check could not be made.
#[allow(unsafe_code, reason = "the JVM finds this function by its name")]
#[unsafe(no_mangle)]
extern "system" fn Java_org_uttt_game_BackgroundCheckJob_checkMail<'local>(
    mut java: JNIEnv<'local>,
    _job: JObject<'local>,
    folder: JString<'local>,
) -> JString<'local> {
    let folder = java.get_string(&folder).map(String::from).ok();
    let answer = folder.and_then(|folder| check_mail(Path::new(&folder)));
    answer.and_then(|answer| java.new_string(answer).ok()).unwrap_or_default()
}

fn check_mail(folder: &Path) -> Option<String> {
    let words = Words::of_system();
    let notices =
        tauri::async_runtime::block_on(uttt_native::background_check(crate::android_config(folder), &words));
    Some(json!({"notices": notices.ok()?, "channelName": words.get("phone-alerts")}).to_string())
}
