//! Files as editors really save them, and files that are no text at all.

use hexloom_model::{Code, MAX_TEXT_BYTES};
use hexloom_utd::{Decoded, decode, read_text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::project::{Project, codes, command, section};

fn wide(text: &str) -> [Vec<u8>; 4] {
    [
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn marked_text_comes_back_whole(text in "[^\0\u{feff}]*") {
        let marked = format!("\u{feff}{text}");
        for bytes in wide(&marked).into_iter().chain([marked.into_bytes()]) {
            prop_assert_eq!(decode(&bytes), Ok(Decoded { text: text.clone(), guessed: false }));
        }
    }

    #[test]
    fn noise_is_refused(bytes in prop::collection::vec(any::<u8>(), 512..1024)) {
        prop_assert_eq!(decode(&bytes).unwrap_err().code, Code::BadInput);
    }
}

#[test]
fn unmarked_text_is_guessed() {
    for text in ["café 😀 – ok\r\n", "Привет, мир\n"] {
        for bytes in wide(text) {
            assert_eq!(decode(&bytes), Ok(Decoded { text: text.to_owned(), guessed: true }), "{bytes:?}");
        }
    }
    for (bytes, text) in [
        (&b"caf\xe9 \x93\x80\x94"[..], "café “€”"),
        (b"\xabCAF\xc9\xbb", "«CAFÉ»"),
        (b"-caf\xe9\n+caf\xc3\xa9 \xe2\x86\x92", "-café\n+café →"),
    ] {
        assert_eq!(decode(bytes), Ok(Decoded { text: text.to_owned(), guessed: true }));
    }
}

#[test]
fn binary_data_is_named() {
    for (bytes, cause) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], "a PNG image"),
        (b"%PDF-1.7\n%\xe2\xe3", "a PDF document"),
        (b"\0\0\0\0\0\0\0\0", "NUL"),
        (b"\x01\0\x02\0\x03\0\x04\0", "NUL"),
        (b"some\nmore\0text", "a NUL byte on line 2"),
        (b"\x01\x02\xfe", "control bytes"),
        (b"\xff\xfea\0b", "UTF-16"),
    ] {
        let error = decode(bytes).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn what_is_not_a_text_file_is_refused_at_once() {
    let project = Project::new();
    project.check(command(r"mkfifo pipe; ln -s loop loop; printf '\0\1\2' > data"), Some(""), &[]).await;
    for (name, cause) in
        [("pipe", "pipe"), ("/dev/zero", "device"), (".", "folder"), ("data", "binary"), ("loop", "link")]
    {
        let outcome = project.check(section(name, "", ""), None, &[Code::FileUnreadable]).await;
        assert!(outcome.diagnostics[0].message.contains(cause), "{outcome:?}");
        project.check(section(name, "", "<{file}>"), Some("<>"), &[Code::FileUnreadable]).await;
        let error = read_text(&project.path(name), 100).unwrap_err();
        assert!(error.message.contains(cause) && error.file.is_some(), "{error}");
    }
}

#[tokio::test]
async fn a_large_file_is_cut_at_a_character() {
    let project = Project::new();
    let text = "→".repeat(MAX_TEXT_BYTES / 3 + 1);
    project.write("f", &text);
    let outcome = project.resolve(section("f", "", "")).await;
    assert_eq!(codes(&outcome.diagnostics), [Code::LimitExceeded]);
    assert!(outcome.text.unwrap() == text[..MAX_TEXT_BYTES - 1]);
}

#[test]
fn read_text_holds_to_its_limit() {
    let project = Project::new();
    let path = project.write("f", b"caf\xe9");
    let (text, warnings) = read_text(&path, 4).unwrap();
    assert_eq!((text.as_str(), codes(&warnings)), ("café", vec![Code::GuessedEncoding]));
    assert_eq!(read_text(&path, 3).unwrap_err().code, Code::LimitExceeded);
    assert_eq!(read_text(&project.path("no"), 4).unwrap_err().code, Code::FileNotFound);
}

#[test]
fn read_text_takes_a_pipe_that_a_shell_hands_over() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"piped").unwrap();
    drop(writer);
    assert_eq!(read_text(format!("/dev/fd/{}", reader.as_raw_fd()).as_ref(), 100).unwrap().0, "piped");
}
