//! Carries out the sites of Mustache templates.

use hexloom_model::Result;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};

use super::datum::Datum;
use super::fragment::{Kind, Origin, View};
use super::scope::Frame;
use super::{Render, Shared, tape};
use crate::program::Program;
use crate::syntax::{Flow, Name, Op};

pub(super) fn register(engine: &mut Environment<'_>) {
    engine.add_filter("__step", step);
    engine.add_filter("__turns", |state: &State, _: &Value| -> Result<Value, Error> {
        let turns = match Shared::of(state)?.lock().frames.last() {
            Some(Frame::Loop { length, .. }) => *length,
            _ => 1,
        };
        Ok(Value::make_iterable(move || 0..turns))
    });
    engine.add_filter("__flush", |state: &State, _: &Value| -> Result<Value, Error> {
        Ok(Shared::of(state)?.lock().flush())
    });
}

/// Carries out sites up to the next one that the engine has to act on, and says whether it is to be entered.
fn step(state: &State, first: usize) -> Result<bool, Error> {
    let mut render = Shared::of(state)?.lock();
    let program = render.program.clone();
    let mut site = first;
    loop {
        let outcome = render.carry_out(&program, site, state);
        match render.settle(site, outcome)? {
            Next::After(done) => site = done + 1,
            Next::Engine { enters } => return Ok(enters),
        }
    }
}

/// Where to go on from a site.
enum Next {
    After(usize),
    Engine { enters: bool },
}

impl Render {
    /// A reference to what was written since the last one.
    pub(super) fn flush(&mut self) -> Value {
        let end = self.journal.text.len();
        tape::reference(std::mem::replace(&mut self.flushed, end)..end)
    }

    fn carry_out(&mut self, program: &Program, site: usize, state: &State) -> Result<Next> {
        let author = Origin::Template(program.sites[site].template as u32);
        match &program.sites[site].op {
            Op::Text(text) => self.write_markup(text, author),
            Op::Print { name, escaped } => {
                self.begin_line(author);
                if let Some(field) = self.field_of_current_tile(name) {
                    return self.print(&field, *escaped, author).map(|()| Next::After(site));
                }
                match self.resolve(name, state)? {
                    Ok(datum) => self.print(&datum, *escaped, author)?,
                    Err(missing) => self.warn_unknown(site, name, missing, state),
                }
            }
            Op::Primitive(call) => {
                self.begin_line(author);
                let item = self.item_named(call.item.as_ref(), site, state)?;
                let printed = self.primitive(call, item, site)?;
                self.write(printed.view(), false, author);
            }
            Op::Open { name, inverted, flow } => match (self.open(name, *inverted, state)?, flow) {
                (true, Flow::Folded { .. }) => {}
                (false, Flow::Folded { close }) => return Ok(Next::After(*close)),
                (enters, _) => return Ok(Next::Engine { enters }),
            },
            Op::Close { open } => {
                let open = &program.sites[*open].op;
                if matches!(open, Op::Open { inverted: false, .. }) {
                    self.next_turn();
                }
                if !matches!(open, Op::Open { flow: Flow::Folded { .. }, .. }) {
                    return Ok(Next::Engine { enters: false });
                }
            }
            Op::Include(include) => {
                self.enter(include.indent.as_deref(), author)?;
                return Ok(Next::Engine { enters: true });
            }
            Op::Return => {
                self.leave();
                if let Op::Include(include) = &program.sites[site - 1].op {
                    self.is_at_line_start = include.indent.is_some() && !self.indent.is_empty();
                }
            }
            _ => return Ok(Next::Engine { enters: false }),
        }
        Ok(Next::After(site))
    }

    fn open(&mut self, name: &Name, inverted: bool, state: &State) -> Result<bool> {
        let datum = match self.field_of_current_tile(name) {
            Some(field) => field,
            None => self.resolve(name, state)?.unwrap_or_default(),
        };
        let is_true = datum.is_true();
        if is_true && !inverted {
            self.frames.push(match datum.list_length() {
                Some(length) => Frame::Loop { item: datum.item(0), list: datum, length, turn: 0 },
                None => Frame::Section(datum),
            });
        }
        Ok(is_true != inverted)
    }

    fn next_turn(&mut self) {
        match self.frames.last_mut() {
            Some(Frame::Loop { list, length, turn, item }) if *turn + 1 < *length => {
                *turn += 1;
                *item = list.item(*turn);
            }
            _ => _ = self.frames.pop(),
        }
    }

    fn print(&mut self, datum: &Datum, escaped: bool, author: Origin) -> Result<()> {
        let (text, origin) = match datum {
            Datum::Nothing | Datum::Vars => return Ok(()),
            Datum::Flag(flag) => (if *flag { "true" } else { "false" }, author),
            Datum::Text(text, origin) => (self.snapshot.text(text), origin.printed_by(author)),
            Datum::Tile(tile) => (self.snapshot.text(&self.snapshot.tiles[*tile].title), Origin::Tile(*tile as u32)),
            Datum::Made(made) => {
                self.write(made.view(), escaped, author);
                return Ok(());
            }
            Datum::Value(number) if number.kind() == ValueKind::Number && !number.is_integer() => {
                (&*f64::try_from(number.clone()).unwrap_or_default().to_string(), author)
            }
            Datum::Value(value) if datum.list_length().is_none() => {
                let text = self.text_of(value)?;
                self.write(text.view(), escaped, author);
                return Ok(());
            }
            Datum::Value(_) | Datum::Tiles(_) => {
                for index in 0..datum.list_length().unwrap_or(0) {
                    self.journal.push(if index > 0 { "," } else { "" }, author, Kind::Markup);
                    self.print(&datum.item(index), escaped, author)?;
                    self.steps += 1;
                    self.journal.check()?;
                }
                return Ok(());
            }
        };
        if escaped {
            self.journal.push_escaped(text, origin)
        } else {
            self.journal.push(text, origin, Kind::Body)
        }
        Ok(())
    }

    /// Writes a value for the template that prints it.
    pub(super) fn write(&mut self, view: View<'_>, escaped: bool, author: Origin) {
        self.steps += view.pieces.len();
        for (text, origin, kind) in view.iter() {
            let origin = origin.printed_by(author);
            if escaped {
                self.journal.push_escaped_once(text, origin, kind)
            } else {
                self.journal.push(text, origin, kind)
            }
        }
    }
}
