//! Photographs the pages in Chromium, against the real core: `./x screenshots`.

use std::path::PathBuf;

use uttt_tests::{Device, Phone, tour};

#[tokio::main]
async fn main() {
    let folder = PathBuf::from(std::env::args().nth(1).expect("give a folder for the pictures"));
    std::fs::create_dir_all(&folder).unwrap();
    let device = Device::default();
    let phone = Phone::open(&device).await;
    tour(&phone, async |page| {
        for (variant, width, height, scheme) in
            [("light", 360, 640, "light"), ("wide", 640, 360, "dark"), ("dark", 360, 640, "dark")]
        {
            phone.resize(width, height).await;
            phone.prefer(scheme).await;
            std::fs::write(folder.join(format!("{page}-{variant}.png")), phone.screenshot().await).unwrap();
        }
    })
    .await;
}
