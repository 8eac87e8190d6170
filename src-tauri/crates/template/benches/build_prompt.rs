//! Times `build_prompt`, source map included, for a task with six 4 KB contexts and six subtasks.
//!
//! Prints the median in nanoseconds. With `--data FILE` it also writes its data there as JSON, so that another engine
//! can be timed on the same input.

use std::hint::black_box;
use std::time::Instant;

use hexloom_template::{BuiltIns, PromptData, RenderOptions, build_prompt};
use serde_json::{Value, json};

const SAMPLES: usize = 201;
const RENDERS_PER_SAMPLE: u32 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = data();
    if let Some(path) = std::env::args().skip_while(|argument| argument != "--data").nth(1) {
        std::fs::write(path, serde_json::to_string_pretty(&json)?)?;
    }
    let (data, options) = (serde_json::from_value::<PromptData>(json)?, RenderOptions::default());
    let mut samples = Vec::new();
    for _ in 0..SAMPLES {
        let start = Instant::now();
        for _ in 0..RENDERS_PER_SAMPLE {
            black_box(build_prompt(black_box(&data), &BuiltIns, &options)?);
        }
        samples.push(start.elapsed() / RENDERS_PER_SAMPLE);
    }
    samples.sort();
    println!("{}", samples[SAMPLES / 2].as_nanos());
    Ok(())
}

fn data() -> Value {
    let paragraph = "Products are indexed by name and description, and a query returns them best first. Keep the index \
        in step with the table, and write a test for each change.\n\n    fn search(query: &str) -> Vec<Product>;\n\n";
    let context = |n: usize| {
        let content = &paragraph.repeat(4096 / paragraph.len() + 1)[..4096];
        json!({"title": format!("Notes {n}"), "coords": format!("me,0:1,-{n}"), "content": content, "itemType": "context"})
    };
    let subtask = |n: usize| json!({"title": format!("Step {n}"), "coords": format!("me,0:1,{n}"), "preview": "Build it and test it", "itemType": "system"});
    let plan: Vec<_> = (1..=6).map(|n| format!("📋 {n}. Step {n} → me,0:1,{n}")).collect();
    json!({
        "task": {"title": "Ship search", "coords": "me,0:1", "content": "Add full-text search to the product list."},
        "ancestors": [],
        "composedChildren": (1..=6).map(context).collect::<Vec<_>>(),
        "structuralChildren": (1..=6).map(subtask).collect::<Vec<_>>(),
        "hexPlan": plan.join("\n"),
        "mcpServerName": "hexloom",
        "itemType": "system",
    })
}
