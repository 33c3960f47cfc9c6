fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Listing the commands puts them under `capabilities/`, like any plugin's.
    let manifest = tauri_build::AppManifest::new().commands(&["subscribe", "request", "ask_phone"]);
    Ok(tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))?)
}
