//! Runs a program over data.

mod authors;
mod datum;
mod derive;
mod filter_calls;
mod filters;
mod finish;
mod fragment;
mod generated_plan;
mod guard;
mod jinja;
mod mustache;
mod primitives;
mod scope;
mod snapshot;
mod tape;
mod values;

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use datum::Datum;
use fragment::{Fragment, Kind, Origin};
use hexloom_model::{Diagnostic, Result};
use minijinja::value::Object;
use minijinja::{AutoEscape, Environment, ErrorKind, State, UndefinedBehavior, Value};
use scope::{Frame, Part};
pub(crate) use snapshot::Snapshot;

use crate::limits::{self, FUEL, MAX_DIAGNOSTICS, MAX_NAME_BYTES, MAX_NESTING, MAX_PROMPT_BYTES, MAX_STEPS};
use crate::program::{Program, Wanted};
use crate::syntax::mistake;

pub(crate) enum Outcome {
    Done(Rendered),
    /// Jinja computed the name of a template that has to be linked first.
    Wants {
        name: Wanted,
        fuel_spent: u64,
    },
}

/// What the templates wrote, before clean-up and escaping.
pub(crate) struct Rendered {
    program: Arc<Program>,
    fragment: Fragment,
    warnings: Vec<Diagnostic>,
}

/// Renders over the snapshot, or over `json` if that is given.
pub(crate) fn render(program: &Arc<Program>, snapshot: &Arc<Snapshot>, json: Option<&Value>) -> Result<Outcome> {
    let shared = Arc::new(Shared(Mutex::new(Render::new(program, snapshot, json))));
    let run = || program.engine.get_template("0")?.render(Value::from_dyn_object(shared.clone()));
    let cannot = || {
        let error =
            mistake("Jinja cannot carry out this template", "Look for an extreme number, or a call of no macro.");
        program.locate_at_start(error)
    };
    // minijinja's arithmetic can panic, and what a person types into a template must not take the window down.
    let run = AssertUnwindSafe(|| if program.is_shallow { run() } else { limits::with_deep_stack(run) });
    let result = catch_unwind(run).map_err(|_| cannot())?;
    let mut render = shared.lock();
    let tape = match (result, render.stop.take()) {
        (_, Some(Stop::Failed(error))) => return Err(error),
        (_, Some(Stop::Wants { name, fuel_spent })) => return Ok(Outcome::Wants { name, fuel_spent }),
        (Err(error), None) => return Err(program.explain(&error)),
        (Ok(tape), None) => tape,
    };
    let journal = std::mem::take(&mut render.journal);
    let fragment = if program.has_jinja { tape::play(&tape, journal.view()).ok_or_else(cannot)? } else { journal };
    fragment.check().map_err(|error| program.locate_at_start(error))?;
    let warnings = std::mem::take(&mut render.warnings);
    Ok(Outcome::Done(Rendered { program: program.clone(), fragment, warnings }))
}

/// An engine that knows the filters which lowered code calls.
pub(crate) fn engine(has_jinja: bool) -> Environment<'static> {
    // Mustache needs none of Jinja's filters, which take time to set up.
    static MUSTACHE: LazyLock<Environment> = LazyLock::new(|| configured(Environment::empty()));
    static JINJA: LazyLock<Environment> = LazyLock::new(|| {
        let mut engine = configured(Environment::new());
        jinja::register(&mut engine);
        filters::register(&mut engine);
        engine
    });
    if has_jinja { JINJA.clone() } else { MUSTACHE.clone() }
}

fn configured(mut engine: Environment<'static>) -> Environment<'static> {
    engine.set_fuel(Some(FUEL));
    // An include counts 10 and a loop 1, so this leaves room for the deepest nesting that is allowed.
    engine.set_recursion_limit(14 * MAX_NESTING);
    engine.set_debug(false);
    engine.set_undefined_behavior(UndefinedBehavior::Chainable);
    engine.set_auto_escape_callback(|_| AutoEscape::None);
    engine.add_filter("__start", |state: &mut State, shared: &Value| {
        shared.downcast_object::<Shared>().map(|shared| state.get_or_insert_extension(shared)).is_some()
    });
    mustache::register(&mut engine);
    engine
}

/// The state of one render.
struct Render {
    program: Arc<Program>,
    snapshot: Arc<Snapshot>,
    json: Option<Datum>,
    /// All that was written, in order. Without Jinja that is the prompt; with it, the [`tape`] says what is.
    journal: Fragment,
    /// How much of the journal the engine has been handed.
    flushed: usize,
    frames: Vec<Frame>,
    /// What goes before each line of the current template, and the same for each template that includes it.
    indent: String,
    outer_indents: Vec<String>,
    is_at_line_start: bool,
    steps: usize,
    /// When Jinja first ran.
    started: Option<std::time::Instant>,
    parts: [Option<Arc<Fragment>>; Part::COUNT],
    generated_plan: Option<Arc<Fragment>>,
    /// Jinja's strings, by site.
    constants: HashMap<usize, Value>,
    /// The operands of the slices and products that Jinja is working out.
    held: Vec<Value>,
    warnings: Vec<Diagnostic>,
    warned: HashSet<(usize, usize)>,
    stop: Option<Stop>,
}

/// Why the engine was made to stop.
enum Stop {
    Failed(Diagnostic),
    Wants { name: Wanted, fuel_spent: u64 },
}

impl Render {
    fn new(program: &Arc<Program>, snapshot: &Arc<Snapshot>, json: Option<&Value>) -> Self {
        // What a macro writes is in the journal once more when its result is printed.
        let limit = if program.has_jinja { 2 * MAX_PROMPT_BYTES } else { MAX_PROMPT_BYTES };
        Self {
            program: program.clone(),
            snapshot: snapshot.clone(),
            json: json.cloned().map(Datum::from),
            journal: Fragment::new(snapshot.size().min(1 << 20) + 4096, 128, limit),
            flushed: 0,
            frames: Vec::new(),
            indent: String::new(),
            outer_indents: Vec::new(),
            is_at_line_start: false,
            steps: 0,
            started: None,
            parts: Default::default(),
            generated_plan: None,
            constants: HashMap::new(),
            held: Vec::new(),
            warnings: program.warnings.clone(),
            warned: HashSet::new(),
            stop: None,
        }
    }

    /// Makes the outcome of the work at a site into one for the engine, which also stops it past a limit.
    #[inline]
    fn settle<T>(&mut self, site: usize, outcome: Result<T>) -> Result<T, minijinja::Error> {
        self.steps += 1;
        let within_limits = if self.steps > MAX_STEPS { Err(limits::too_much_work()) } else { self.journal.check() };
        within_limits.and(outcome).map_err(|error| self.halt(Stop::Failed(self.program.locate(error, site))))
    }

    fn halt(&mut self, stop: Stop) -> minijinja::Error {
        self.stop.get_or_insert(stop);
        ErrorKind::InvalidOperation.into()
    }

    /// Adds a warning, unless this site has given one about this subject.
    fn warn_once(&mut self, site: usize, subject: usize, warning: impl FnOnce(&Self) -> Diagnostic) {
        if self.warned.len() < MAX_DIAGNOSTICS && self.warned.insert((site, subject)) {
            let warning = warning(self);
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    /// The template that holds a site.
    fn author_of(&self, site: usize) -> Origin {
        Origin::Template(self.program.sites.get(site).map_or(0, |site| site.template as u32))
    }

    /// Writes a template's own text.
    fn write_markup(&mut self, text: &str, origin: Origin) {
        if self.indent.is_empty() {
            return self.journal.push(text, origin, Kind::Markup);
        }
        for line in text.split_inclusive('\n') {
            self.begin_line(origin);
            self.journal.push(line, origin, Kind::Markup);
            self.is_at_line_start = line.ends_with('\n');
        }
    }

    /// Writes the indentation of a partial, if it is due.
    fn begin_line(&mut self, origin: Origin) {
        if std::mem::take(&mut self.is_at_line_start) {
            self.journal.push(&self.indent, origin, Kind::Markup);
        }
    }

    /// Goes into another template. Only a partial that is alone on its line has an indentation.
    fn enter(&mut self, indent: Option<&str>, origin: Origin) -> Result<()> {
        if self.outer_indents.len() == MAX_NESTING {
            return Err(limits::too_deep("Templates"));
        }
        if indent.is_none() {
            self.begin_line(origin);
        }
        let inner = indent.map(|indent| self.indent.clone() + indent).unwrap_or_default();
        if inner.len() > MAX_NAME_BYTES {
            let message = format!("This partial is indented by more than {MAX_NAME_BYTES} characters");
            return Err(limits::exceeded(message, "Remove the spaces before it."));
        }
        self.is_at_line_start = !inner.is_empty();
        self.outer_indents.push(std::mem::replace(&mut self.indent, inner));
        Ok(())
    }

    fn leave(&mut self) {
        let inner = std::mem::replace(&mut self.indent, self.outer_indents.pop().unwrap_or_default());
        self.is_at_line_start &= !inner.is_empty() && !self.indent.is_empty();
    }
}

/// A render as the engine holds it. It is also the context, with one name: its own.
struct Shared(Mutex<Render>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Render> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn of<'a>(state: &'a State) -> Result<&'a Arc<Self>, minijinja::Error> {
        state.get_extension().ok_or_else(|| ErrorKind::InvalidOperation.into())
    }
}

impl Object for Shared {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        (key == "__render").then(|| Value::from_dyn_object(self.clone()))
    }
}

impl std::fmt::Debug for Shared {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("render")
    }
}
