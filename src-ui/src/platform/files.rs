//! Getting a backup's file into the pages, and it or a picture out of them. `files.js` and `BackupFiles.kt` are the other ends.

use js_sys::Reflect;
use uttt_api::{BACKUP_PART_BYTES, PhoneCall};
use wasm_bindgen::prelude::*;
use web_sys::File;

use super::phone;

#[wasm_bindgen(js_namespace = ["window", "files"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = readPart)]
    async fn read_chosen(file: &File, start: u32, end: u32) -> Result<JsValue, JsValue>;

    fn join(parts: Vec<String>, name: &str, kind: &str) -> File;

    fn download(file: &File);

    fn share(file: &File, text: &str);

    #[wasm_bindgen(js_name = canShare)]
    fn browser_can_share() -> bool;
}

pub enum Source {
    Chosen(File),
    /// The one that was shared to the Android app.
    Shared,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Storage,
    ShareSheet,
}

pub enum Sent {
    Saved,
    Downloaded,
    /// To a share sheet or a dialog, which do not tell what came of it.
    Offered,
    Failed,
}

fn field(answer: &JsValue, name: &str) -> JsValue {
    Reflect::get(answer, &name.into()).unwrap_or_default()
}

/// The part at `offset` in base64, and whether more follows. Parts must be read in order.
pub async fn read_part(source: &Source, offset: u32) -> Option<(String, bool)> {
    let part = match source {
        Source::Chosen(file) => read_chosen(file, offset, offset + BACKUP_PART_BYTES).await.ok()?,
        Source::Shared => phone::call(PhoneCall::ReadSharedFile { is_first: offset == 0 }).await.ok()?,
    };
    Some((field(&part, "data").as_string()?, field(&part, "more").is_truthy()))
}

pub fn can_share() -> bool {
    phone::is_android() || browser_can_share()
}

/// `parts` are in base64.
pub async fn send(parts: Vec<String>, name: String, destination: Destination) -> Sent {
    if phone::is_android() {
        return send_to_phone(parts, name, destination).await.unwrap_or(Sent::Failed);
    }
    let file = join(parts, &name, "application/octet-stream");
    if destination == Destination::ShareSheet {
        share(&file, "");
        return Sent::Offered;
    }
    download(&file);
    Sent::Downloaded
}

/// Through the share sheet with `text`, or where there is none, as a download. `png` is in base64.
pub fn send_picture(png: String, text: String) {
    if phone::is_android() {
        return phone::tell(PhoneCall::SharePicture { data: png, text });
    }
    let file = join(vec![png], "ultimate-tic-tac-toe.png", "image/png");
    if browser_can_share() { share(&file, &text) } else { download(&file) }
}

async fn send_to_phone(parts: Vec<String>, name: String, destination: Destination) -> Result<Sent, JsValue> {
    for (index, data) in parts.into_iter().enumerate() {
        phone::call(PhoneCall::WriteBackup { name: name.clone(), data, is_first: index == 0 }).await?;
    }
    let last =
        if destination == Destination::ShareSheet { PhoneCall::ShareBackup } else { PhoneCall::SaveBackup };
    Ok(if field(&phone::call(last).await?, "saved").is_truthy() { Sent::Saved } else { Sent::Offered })
}
