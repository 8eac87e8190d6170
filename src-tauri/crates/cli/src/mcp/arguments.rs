//! A call's arguments, read so that every mistake names the argument and says how to mend it.

use hexloom_model::{Code, Diagnostic, Result, TilePatch, nearest_name};
use rmcp::model::JsonObject;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(super) struct Arguments {
    given: JsonObject,
    known: Vec<&'static str>,
}

/// Coordinates as Hexframe's clients send them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parts {
    user_id: String,
    #[serde(default)]
    group_id: u32,
    path: Vec<i64>,
}

impl Arguments {
    pub(super) fn new(given: Option<JsonObject>) -> Self {
        Self { given: given.unwrap_or_default(), known: Vec::new() }
    }

    /// Null counts as absent.
    pub(super) fn optional<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        self.given.remove(name).map_or(Ok(None), |value| parsed(name, value))
    }

    pub(super) fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| bad(format!("The argument {name} is missing")))
    }

    /// Coordinates in either form, as text.
    pub(super) fn coords(&mut self, name: &'static str) -> Result<String> {
        coords_text(name, self.required(name)?)
    }

    pub(super) fn optional_coords(&mut self, name: &'static str) -> Result<Option<String>> {
        self.optional(name)?.map(|value| coords_text(name, value)).transpose()
    }

    /// A tile's fields, given as one object.
    pub(super) fn patch(&mut self, name: &'static str) -> Result<TilePatch> {
        patch(parsed(name, unquoted(self.required(name)?))?)
    }

    /// A tile's fields, given beside the arguments that have been taken.
    pub(super) fn rest_as_patch(self) -> Result<TilePatch> {
        patch(self.given)
    }

    /// Refuses what is left, because a slip that is passed over looks to the agent like success.
    pub(super) fn finish(self) -> Result<()> {
        let Some(unknown) = self.given.keys().next() else { return Ok(()) };
        let hint = match nearest_name(unknown, self.known.iter().copied()) {
            Some(nearest) => format!("Did you mean {nearest}?"),
            None => format!("The arguments are: {}.", self.known.join(", ")),
        };
        Err(Diagnostic::error(Code::BadInput, format!("There is no argument {unknown:.80}")).with_hint(hint))
    }
}

fn patch(mut fields: JsonObject) -> Result<TilePatch> {
    if let Some(link) = fields.get_mut("link").filter(|link| !link.is_null()) {
        *link = coords_text("link", link.take())?.into();
    }
    // Each on its own first, since serde does not say which field was wrong.
    for (name, value) in &fields {
        parsed::<TilePatch>(name, serde_json::json!({ name: value }))?;
    }
    parsed("updates", fields.into())
}

fn coords_text(name: &str, value: Value) -> Result<String> {
    match unquoted(value) {
        Value::String(text) => Ok(text),
        Value::Number(direction) => Ok(direction.to_string()),
        other => {
            let Parts { user_id, group_id, path } = parsed(name, other).map_err(|mut error| {
                error.code = Code::BadCoords;
                error.with_hint(r#"Write "me,0:1,-2", or {"userId": "me", "groupId": 0, "path": [1, -2]}."#)
            })?;
            let path: Vec<String> = path.iter().map(i64::to_string).collect();
            // A slip here must not be read as a title.
            Ok(format!("{user_id},{group_id}:{}", path.join(",")).parse::<hexloom_model::Coords>()?.to_string())
        }
    }
}

/// Some clients send an object as a string of JSON.
fn unquoted(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).map_or(value, Value::Object)
}

fn parsed<T: DeserializeOwned>(name: &str, value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|error| bad(format!("{name:.80} is not valid: {:.400}", error.to_string())))
}

fn bad(message: String) -> Diagnostic {
    Diagnostic::error(Code::BadInput, message).with_hint("Correct it as the tool's input schema says, and call again.")
}
