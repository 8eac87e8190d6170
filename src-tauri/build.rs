//! Build.
fn main() {
    let a = tauri_build::Attributes::new().capabilities_path_pattern("./src-tauri/capabilities/*.json");
    tauri_build::try_build(a).unwrap();
}
