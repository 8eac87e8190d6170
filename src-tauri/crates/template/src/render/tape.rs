//! What the engine writes in place of text: references to the journal.
//!
//! Jinja may capture, drop or reorder its output. Whatever it does, the references that are left say which stretches of
//! the journal the result consists of, with their authors.

use std::ops::Range;

use super::fragment::{Fragment, View};

const MARK: u8 = 1;
const DIGITS: usize = 5;
const REFERENCE_BYTES: usize = 1 + 2 * DIGITS;

/// A reference to these bytes of the journal: a mark, then both offsets in base 64.
pub(super) fn reference(range: Range<usize>) -> minijinja::Value {
    if range.is_empty() {
        return "".into();
    }
    let mut bytes = [MARK; REFERENCE_BYTES];
    for (digits, offset) in bytes[1..].chunks_mut(DIGITS).zip([range.start, range.end]) {
        for (place, digit) in digits.iter_mut().rev().enumerate() {
            *digit = b'0' + (offset >> (6 * place) & 63) as u8;
        }
    }
    str::from_utf8(&bytes).unwrap_or_default().into()
}

/// The text that a tape stands for, unless it is no tape.
pub(super) fn play(tape: &str, journal: View<'_>) -> Option<Fragment> {
    let offset =
        |digits: &[u8]| digits.iter().fold(0, |offset, digit| offset << 6 | usize::from(digit.wrapping_sub(b'0') & 63));
    let mut fragment = Fragment::default();
    for reference in tape.as_bytes().chunks(REFERENCE_BYTES) {
        let (start, end) = reference.strip_prefix(&[MARK])?.split_at_checked(DIGITS)?;
        fragment.append(journal, offset(start)..offset(end));
        if fragment.check().is_err() {
            break;
        }
    }
    Some(fragment)
}
