//! Names for new files, which work on every file system whatever the title.

use std::collections::HashSet;

use hexloom_model::Tile;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LONGEST_SLUG: usize = 40;

/// The names in a folder, in lower case because some file systems know no other.
pub(super) struct Names(HashSet<String>);

impl Names {
    pub(super) fn beside<'a>(existing: impl IntoIterator<Item = &'a str>) -> Self {
        Self(existing.into_iter().map(str::to_lowercase).collect())
    }

    /// `title-1a2b3c4d.md`. The start of the id keeps two people's new files apart, and rules out names such as `con`.
    /// An `earlier` name gives the title that the tile had then. It comes from a map, so it is trusted no further.
    pub(super) fn claim(&mut self, tile: &Tile, earlier: Option<&str>) -> String {
        let id = tile.id.to_string();
        let short = format!("-{}.md", &id[..8]);
        let slug = slug(earlier.and_then(|name| name.strip_suffix(&short)).unwrap_or(&tile.fields.title));
        let mut name = format!("{slug}{short}");
        let mut clashes = 0;
        while !self.0.insert(name.clone()) {
            clashes += 1;
            name = if clashes == 1 { format!("{slug}-{id}.md") } else { format!("{slug}-{id}-{clashes}.md") };
        }
        name
    }
}

/// Letters and digits in lower case. Accents go, because file systems disagree on how to spell them.
fn slug(title: &str) -> String {
    let start: String = title.chars().take(16 * LONGEST_SLUG).collect();
    let letters: String = start.nfkd().flat_map(char::to_lowercase).filter(|c| !is_combining_mark(*c)).nfc().collect();
    let words: Vec<&str> = letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(LONGEST_SLUG).collect();
    if slug.is_empty() { "tile".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}
