//! A Tauri window of Hexloom's size with one blank page, whose colour shows when it has been drawn.

use tauri::http::header::CONTENT_TYPE;
use tauri::http::{HeaderValue, Response};
use tauri::{WebviewUrl, WebviewWindowBuilder};

fn main() -> tauri::Result<()> {
    let page = || {
        let mut page = Response::new(b"<!doctype html><body style='background: #123456'>".as_slice());
        page.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/html"));
        page
    };
    tauri::Builder::default()
        .register_uri_scheme_protocol("blank", move |_, _| page())
        .setup(|app| {
            let url = WebviewUrl::CustomProtocol("blank://localhost".parse()?);
            WebviewWindowBuilder::new(app, "main", url).inner_size(1440.0, 900.0).build()?;
            Ok(())
        })
        .run(tauri::generate_context!())
}
