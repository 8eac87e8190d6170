//! The filters that minijinja lacks.

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, Value};

pub(super) fn register(engine: &mut Environment<'_>) {
    // Nothing lets a person's text past the escape mode.
    engine.add_filter("safe", |value: Value| value);
    engine.add_filter("truncate", truncate);
    engine.add_filter("wordcount", |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).count()
    });
    engine.add_filter("__lstrip", |text: &str| text.trim_start().to_owned());
    engine.add_filter("__rstrip", |text: &str| text.trim_end().to_owned());
    engine.add_filter("__startswith", |text: &str, prefix: &str| text.starts_with(prefix));
    engine.add_filter("__endswith", |text: &str, suffix: &str| text.ends_with(suffix));
    engine.add_filter("__values", |map: &Value| -> Result<Vec<Value>, Error> {
        map.try_iter()?.map(|key| map.get_item(&key)).collect()
    });
    engine.add_filter("__get", |map: &Value, key: &Value, default: Option<Value>| {
        map.get_item(key).ok().filter(|value| !value.is_undefined()).or(default).unwrap_or(Value::from(()))
    });
}

/// As in Jinja: `truncate(length=255, killwords=false, end='...', leeway=5)`.
fn truncate(
    text: &str,
    length: Option<usize>,
    cuts_words: Option<bool>,
    end: Option<&str>,
    options: Kwargs,
) -> Result<String, Error> {
    let length = options.get::<Option<usize>>("length")?.or(length).unwrap_or(255);
    let cuts_words = options.get::<Option<bool>>("killwords")?.or(cuts_words).unwrap_or(false);
    let end = options.get::<Option<&str>>("end")?.or(end).unwrap_or("...");
    let leeway = options.get::<Option<usize>>("leeway")?.unwrap_or(5);
    options.assert_all_used()?;
    if text.chars().nth(length.saturating_add(leeway)).is_none() {
        return Ok(text.to_owned());
    }
    let cut = text.char_indices().nth(length.saturating_sub(end.chars().count())).map_or(text.len(), |(at, _)| at);
    let kept = text[..cut].rsplit_once(' ').filter(|_| !cuts_words).map_or(&text[..cut], |(words, _)| words);
    Ok([kept, end].concat())
}
