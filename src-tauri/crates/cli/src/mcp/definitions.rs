//! What an agent is told about the server and its tools. It has nothing else to go by.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde_json::{Value, json};

pub(super) const DEFAULT_DEPTH: usize = 3;
pub(super) const DEFAULT_HITS: usize = 20;
pub(super) const TILES_PER_PAGE: usize = 100;

pub(super) const INSTRUCTIONS: &str = "\
Hexloom holds a person's tasks and reference material as tiles on a map, and composes prompts from them.

Coordinates such as me,0:1,-2 are a path of directions from the person's root, me,0. Under each tile, 1 to 6 are its \
subtasks, -1 to -6 its context and 0 its plan.

To carry out a task, find it with searchItems or getItemsForRootItem, call hexecute on it and follow the prompt that \
comes back. Record each step in the plan with updateItem, and call hexecute again until the status is COMPLETE or \
BLOCKED. The person sees your changes as you make them, and can undo them.";

pub(super) fn tools() -> Vec<Tool> {
    let hints = |title| ToolAnnotations::with_title(title).read_only(false).destructive(false).open_world(false);
    let mut new_tile = json!({ "coords": coords("An empty place under a tile that exists") });
    for (name, schema) in members(fields(|kind| json!(kind))) {
        new_tile[name] = schema;
    }
    vec![
        tool(
            "hexecute",
            "Get the prompt for a task: its goal, context, subtasks and plan, and what to do next. Follow that prompt, \
             record the step with updateItem, then call this again, until the prompt has a hexplan-status of COMPLETE \
             or BLOCKED. A prompt without a plan is followed once. The first call stores the plan, and later calls add \
             steps for new subtasks. Files and commands that the person has approved are read and run afresh. The \
             first text block is the prompt, and any others are warnings.",
            json!({
                "taskCoords": coords("The task"),
                "instruction": { "type": "string", "description": "What the person wants this time, added to the task" },
                "deleteHexplan": {
                    "type": "boolean",
                    "description": "First delete the plans of this task and of all below it, which loses their \
                                    progress. Only on the first call, and only if the person asks to start again",
                },
            }),
            &["taskCoords"],
        )
        .annotate(hints("Get a task's prompt").open_world(true)),
        tool(
            "getItemByCoords",
            "Read one tile: all its fields, its whole content, its revision, and the titles of its children. It runs \
             nothing. To work on a task, use hexecute instead.",
            json!({ "coords": coords("The tile") }),
            &["coords"],
        )
        .annotate(hints("Read a tile").read_only(true)),
        tool(
            "getItemsForRootItem",
            "List a tile and those below it, with coordinates, titles and previews but no content. Use it to get an \
             overview, or to find an empty place. A tile marked hasDeeperTiles goes on below the depth. If the answer \
             has a nextCursor, pass that as cursor for the next page.",
            json!({
                "coords": coords("The top of the list, by default the root me,0"),
                "depth": { "type": "integer", "minimum": 0, "default": DEFAULT_DEPTH, "description": "Levels to go down" },
                "cursor": { "type": "string", "description": "The nextCursor of the page before" },
            }),
            &[],
        )
        .annotate(hints("List tiles").read_only(true)),
        tool(
            "searchItems",
            "Find the tiles whose title, preview or content hold all of the given words, the best first.",
            json!({
                "query": { "type": "string", "description": "A few plain words. There is no query syntax" },
                "limit": { "type": "integer", "minimum": 1, "maximum": TILES_PER_PAGE, "default": DEFAULT_HITS },
            }),
            &["query"],
        )
        .annotate(hints("Search tiles").read_only(true)),
        tool(
            "addItem",
            "Add a tile. The last direction of its coordinates says what it is to its parent: 1 to 6 a subtask (they \
             are done in that order), -1 to -6 context. If all six are taken, group some under a new tile. A new \
             subtask gets a step in its parent's generated plan at the next hexecute.",
            new_tile,
            &["coords", "title"],
        )
        .annotate(hints("Add a tile")),
        tool(
            "updateItem",
            "Change the given fields of a tile. Absent fields stay, and null clears one. content replaces the whole \
             text, so send all of it. To record progress, update the plan, which is at the task's coordinates plus \
             direction 0 and is created if need be. A step is a line that begins with 📋 (open), 🟡 (under way), \
             ✅ (done) or 🔴 (blocked).",
            json!({
                "coords": coords("The tile"),
                "updates": {
                    "type": "object",
                    "properties": fields(|kind| json!([kind, "null"])),
                    "additionalProperties": false,
                },
                "revision": {
                    "type": "integer",
                    "description": "The revision that you read. If the tile has changed since, nothing is written",
                },
            }),
            &["coords", "updates"],
        )
        .annotate(hints("Change a tile").destructive(true).idempotent(true)),
        tool(
            "moveItem",
            "Move a tile with everything below it. If the new place is occupied, the two swap. Links and the steps of \
             plans follow the move, but other coordinates that you remember below either place are then stale.",
            json!({ "oldCoords": coords("The tile"), "newCoords": coords("Its new place, under a tile that exists") }),
            &["oldCoords", "newCoords"],
        )
        .annotate(hints("Move a tile").destructive(true)),
        tool(
            "deleteItem",
            "Delete a tile with everything below it: subtasks, context and plans. Only the person can undo it.",
            json!({ "coords": coords("The tile") }),
            &["coords"],
        )
        .annotate(hints("Delete a tile").destructive(true).idempotent(true)),
    ]
}

fn tool(name: &'static str, description: &'static str, properties: Value, required: &[&str]) -> Tool {
    let schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    Tool::new(name, description, members(schema))
}

fn coords(what: &str) -> Value {
    let parts = json!({
        "userId": { "type": "string" },
        "groupId": { "type": "integer" },
        "path": { "type": "array", "items": { "type": "integer", "minimum": -6, "maximum": 6 } },
    });
    json!({
        "description": format!("{what}. Coordinates are best given as a string, such as \"me,0:1,-2\""),
        "anyOf": [{ "type": "string" }, { "type": "object", "properties": parts, "required": ["userId", "path"] }],
    })
}

/// `typed` gives the schema's type for a JSON type, which in an update may also be null.
fn fields(typed: impl Fn(&str) -> Value) -> Value {
    let field = |kind, description: &str| json!({ "type": typed(kind), "description": description });
    let mut section = field(
        "object",
        "Makes the tile read a file or run a command at each render, for {file} and {command} in its content. \
         Neither happens until the person has approved it",
    );
    section["properties"] = json!({
        "file": field("string", "A path, from the project folder"),
        "command": field("string", "A command line"),
        "shell": field("string", "The program that runs it, such as bash or python3"),
        "commandTimeout": field("integer", "In seconds"),
    });
    json!({
        "title": field("string", "A short name. For a task, its goal"),
        "content": field("string", "The whole text, in Markdown"),
        "preview": field("string", "A sentence or two, which is all that the parent's prompt shows of a subtask"),
        "itemType": field(
            "string",
            "system (a task with a plan, the default in 1 to 6), task (one without), context (the default elsewhere), \
             role, organizational (a folder), template, or the name of a template",
        ),
        "inherit": field("boolean", "For context: also give it to every tile below its parent"),
        "link": field("string", "The coordinates of a tile that this one stands for"),
        "utd": section,
        "visibility": field("string", "private or public: whether a public export takes it along"),
        "templateName": field("string", "For a template: the name that it is found by"),
        "syntax": field("string", "For a template: mustache or jinja"),
    })
}

fn members(object: Value) -> JsonObject {
    if let Value::Object(members) = object { members } else { JsonObject::new() }
}
