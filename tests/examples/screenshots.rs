//! Photographs the pages in Chromium, against the real core: `./x screenshots`. Names after the folder choose pages.

use std::path::PathBuf;

use uttt_tests::{Device, Phone, tour};

const VIEWS: [(&str, u32, u32, &str); 7] = [
    ("small", 320, 568, "light"),
    ("tall", 390, 844, "dark"),
    ("wide", 640, 360, "dark"),
    ("laptop", 1280, 720, "light"),
    ("laptop-dark", 1440, 900, "dark"),
    ("light", 360, 640, "light"),
    ("dark", 360, 640, "dark"),
];

#[tokio::main]
async fn main() {
    let folder = PathBuf::from(std::env::args().nth(1).expect("give a folder for the pictures"));
    std::fs::create_dir_all(&folder).unwrap();
    let chosen: Vec<String> = std::env::args().skip(2).collect();
    let device = Device::default();
    let phone = Phone::open(&device).await;
    std::fs::write(folder.join("first-paint.html"), phone.main_screen_as_first_paint().await).unwrap();
    tour(&phone, async |page| {
        if !chosen.is_empty() && !chosen.iter().any(|name| name == page) {
            return;
        }
        for (variant, width, height, scheme) in VIEWS {
            phone.resize(width, height).await;
            phone.prefer(scheme).await;
            std::fs::write(folder.join(format!("{page}-{variant}.png")), phone.screenshot().await).unwrap();
        }
    })
    .await;
}
