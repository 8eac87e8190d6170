//! Writes a Jinja template out again with its reading and writing turned into calls that name sites.
//!
//! minijinja alone cannot say whose text a macro, a `set` block or `a ~ b` holds, nor stop a value from nesting without
//! end. The filters that begin with `__` can; `render::jinja` defines them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use minijinja::machinery::ast::{self, Expr, Stmt};

use super::jinja_check::{self, bytes};
use super::{Include, IncludeKind, Op, Sink, mistake};
use crate::vocabulary::Variable;

/// A Jinja template, ready for the engine.
#[derive(Debug, Default)]
pub(crate) struct Lowered {
    pub(crate) code: String,
    /// Ranges of `code`, each with the range of the source that it stands for, inner ones first.
    pub(crate) origins: Vec<(Range<usize>, Range<usize>)>,
    /// Each name that the template binds, and whether it is always a tile.
    pub(crate) locals: BTreeMap<String, bool>,
}

pub(super) fn lower(sink: &mut Sink<'_>) -> Lowered {
    let first_site = sink.sites.len();
    let Some(tree) = jinja_check::parse(sink) else { return Lowered::default() };
    let mut writer = Writer { sink, lowered: Lowered::default(), place: Place::default(), depth: 0 };
    writer.statement(&tree);
    let lowered = writer.lowered;
    for site in &mut sink.sites[first_site..] {
        if let Op::Variable { name, is_local } = &mut site.op {
            *is_local = lowered.locals.contains_key(&*name.segments[0].key);
        }
    }
    lowered
}

pub(super) struct Writer<'a, 'b> {
    pub(super) sink: &'b mut Sink<'a>,
    pub(super) lowered: Lowered,
    place: Place,
    /// How deep the current expression is.
    pub(super) depth: usize,
}

/// What the statements around the current one mean for it.
#[derive(Clone, Copy, Default)]
struct Place {
    may_recur: bool,
    may_leave_loop: bool,
    escapes: bool,
}

impl Writer<'_, '_> {
    pub(super) fn put(&mut self, code: impl std::fmt::Display) {
        _ = write!(self.lowered.code, "{code}");
    }

    fn body(&mut self, place: Place, body: &[Stmt<'_>], end: &str) {
        let outer = std::mem::replace(&mut self.place, place);
        body.iter().for_each(|statement| self.statement(statement));
        self.place = outer;
        self.put(end);
    }

    fn statement(&mut self, statement: &Stmt<'_>) {
        let place = self.place;
        // minijinja's `break` would leave such a block half open.
        let enclosed = Place { may_leave_loop: false, ..place };
        match statement {
            Stmt::Template(template) => self.body(place, &template.children, ""),
            Stmt::EmitRaw(raw) => {
                let site = self.sink.add(bytes(raw.span()), Op::Text(raw.raw.into()));
                self.put(format_args!("{{{{{site}|__raw}}}}"));
            }
            Stmt::EmitExpr(emit) => {
                self.put("{{ ");
                self.needed(&emit.expr);
                self.print(&emit.expr, bytes(emit.span()));
                self.put(" }}");
            }
            Stmt::ForLoop(for_loop) => self.for_loop(for_loop),
            Stmt::IfCond(condition) => self.condition(condition),
            Stmt::WithBlock(with) => {
                self.put("{% with ");
                for (at, (target, value)) in with.assignments.iter().enumerate() {
                    self.put(if at > 0 { "," } else { "" });
                    self.assignment(target, value);
                }
                self.put(" %}");
                self.body(enclosed, &with.body, "{% endwith %}");
            }
            Stmt::Set(set) => {
                self.put("{% set ");
                self.assignment(&set.target, &set.expr);
                self.put(" %}");
            }
            Stmt::SetBlock(set) => {
                self.put("{% set ");
                self.target(&set.target, false);
                self.put("|");
                match &set.filter {
                    Some(filter) => self.expression(filter),
                    None => self.captured(bytes(set.span())),
                }
                self.apply("__stored", bytes(set.span()));
                self.put(" %}");
                self.body(enclosed, &set.body, "{% endset %}");
            }
            Stmt::FilterBlock(block) => {
                self.put("{% filter ");
                self.expression(&block.filter);
                self.print(&block.filter, bytes(block.filter_span));
                self.put(" %}");
                self.body(enclosed, &block.body, "{% endfilter %}");
            }
            Stmt::AutoEscape(block) => {
                let escapes =
                    block.enabled.as_const().is_none_or(|mode| mode.is_true() && mode.as_str() != Some("none"));
                self.body(Place { escapes, ..place }, &block.body, "");
            }
            Stmt::Block(block) => {
                self.put(format_args!("{{% block {}{} %}}", block.name, if block.required { " required" } else { "" }));
                self.body(enclosed, if block.required { &[] } else { &block.body }, "{% endblock %}");
            }
            Stmt::Macro(declaration) => {
                self.bind(declaration.name, false);
                self.put(format_args!("{{% macro {}", declaration.name));
                self.parameters(declaration);
                self.put(" %}");
                self.body(Place { may_recur: true, ..enclosed }, &declaration.body, "{% endmacro %}");
            }
            Stmt::CallBlock(block) => {
                self.put("{% call");
                self.parameters(&block.macro_decl);
                self.put(" ");
                self.plain_call(&block.call);
                self.put(" %}");
                self.body(enclosed, &block.macro_decl.body, "{% endcall %}");
            }
            Stmt::Do(tag) => {
                self.put("{% if ");
                self.call(&tag.call);
                self.put(" %}{% endif %}");
            }
            Stmt::Include(tag) => {
                self.load("include", &tag.name, tag.ignore_missing);
                self.put(" %}{% if 0|__leave %}{% endif %}");
            }
            Stmt::Extends(tag) => {
                self.load("extends", &tag.name, false);
                self.put(" %}{% if 0|__leave %}{% endif %}");
            }
            Stmt::Import(tag) => {
                self.load("import", &tag.expr, false);
                self.put(" as ");
                self.target(&tag.name, false);
                self.put(" %}{% if 0|__leave %}{% endif %}");
            }
            Stmt::FromImport(tag) => self.import_names(tag),
            Stmt::Continue(tag) => self.leave_loop("continue", bytes(tag.span())),
            Stmt::Break(tag) => self.leave_loop("break", bytes(tag.span())),
        }
    }

    fn print(&mut self, printed: &Expr<'_>, range: Range<usize>) {
        if self.place.escapes && !matches!(printed, Expr::Filter(filter) if filter.name == "safe") {
            self.apply("__autoescaped", range.clone());
        }
        self.apply("__print", range);
    }

    fn for_loop(&mut self, for_loop: &ast::ForLoop<'_>) {
        let over_tiles = matches!(&for_loop.iter, Expr::Var(list)
            if Variable::named(list.id).is_some_and(|list| list.shape() == crate::vocabulary::Shape::Tiles));
        self.bind("loop", false);
        self.put("{% for ");
        self.target(&for_loop.target, over_tiles);
        self.put(" in ");
        self.needed(&for_loop.iter);
        self.apply("__iterable", bytes(for_loop.iter.span()));
        if let Some(filter) = &for_loop.filter_expr {
            self.put(" if ");
            self.expression(filter);
        }
        self.put(if for_loop.recursive { " recursive %}" } else { " %}" });
        self.body(Place { may_recur: true, may_leave_loop: true, ..self.place }, &for_loop.body, "");
        if !for_loop.else_body.is_empty() {
            self.put("{% else %}");
        }
        self.body(self.place, &for_loop.else_body, "{% endfor %}");
    }

    fn condition(&mut self, mut condition: &ast::IfCond<'_>) {
        self.put("{% if ");
        loop {
            self.expression(&condition.expr);
            self.put(" %}");
            self.body(self.place, &condition.true_body, "");
            let [Stmt::IfCond(next)] = &condition.false_body[..] else { break };
            self.put("{% elif ");
            condition = next;
        }
        self.put("{% else %}");
        self.body(self.place, &condition.false_body, "{% endif %}");
    }

    fn leave_loop(&mut self, keyword: &str, range: Range<usize>) {
        if !self.place.may_leave_loop {
            let hint = "Move it out of the with, set or filter block, so that only “if” is between it and its loop.";
            self.sink.report(range, mistake(format!("“{keyword}” cannot stand here"), hint));
        }
        self.put(format_args!("{{% {keyword} %}}"));
    }

    fn assignment(&mut self, target: &Expr<'_>, value: &Expr<'_>) {
        self.target(target, false);
        self.put(" = ");
        self.expression(value);
        if !matches!(target, Expr::Var(_)) {
            self.apply("__stored", bytes(value.span()));
        }
    }

    fn target(&mut self, target: &Expr<'_>, is_tile: bool) {
        match target {
            Expr::Var(variable) => {
                self.bind(variable.id, is_tile);
                self.put(variable.id);
            }
            Expr::GetAttr(attribute) => {
                self.target(&attribute.expr, false);
                let start = self.lowered.code.len();
                self.put(format_args!(".{}", attribute.name));
                let name = bytes(attribute.expr.span()).start..bytes(attribute.span()).end;
                self.lowered.origins.push((start..self.lowered.code.len(), name));
            }
            Expr::List(list) => {
                self.put("(");
                for item in &list.items {
                    self.target(item, false);
                    self.put(",");
                }
                self.put(")");
            }
            other => self.sink.report(bytes(other.span()), mistake("This cannot be assigned to", "Write a name here.")),
        }
    }

    fn bind(&mut self, name: &str, is_tile: bool) {
        *self.lowered.locals.entry(name.to_owned()).or_insert(is_tile) &= is_tile;
    }

    fn parameters(&mut self, declaration: &ast::Macro<'_>) {
        self.bind("caller", false);
        let required = declaration.args.len() - declaration.defaults.len();
        self.put("(");
        for (at, parameter) in declaration.args.iter().enumerate() {
            self.put(if at > 0 { "," } else { "" });
            self.target(parameter, false);
            if let Some(default) = at.checked_sub(required) {
                self.put("=");
                self.expression(&declaration.defaults[default]);
            }
        }
        self.put(")");
    }

    fn import_names(&mut self, tag: &ast::FromImport<'_>) {
        self.load("from", &tag.expr, false);
        self.put(" import ");
        for (at, (name, alias)) in tag.names.iter().enumerate() {
            self.put(if at > 0 { "," } else { "" });
            self.target(name, false);
            if let Some(alias) = alias {
                self.put(" as ");
                self.target(alias, false);
            }
        }
        self.put(" %}{% if 0|__leave %}{% endif %}");
    }

    /// Begins a tag that loads a template. Names that are spelled out get sites, so that they are linked and checked.
    fn load(&mut self, keyword: &str, name: &Expr<'_>, optional: bool) {
        let (choices, is_choice) = match name {
            Expr::List(list) => (&list.items[..], true),
            name => (std::slice::from_ref(name), false),
        };
        for choice in choices {
            if let Some(text) = choice.as_const().as_ref().and_then(|constant| constant.as_str()) {
                let kind = IncludeKind::Jinja { optional: optional || is_choice, may_recur: self.place.may_recur };
                let include = Include { name: text.to_owned(), kind, indent: None, target: None };
                self.sink.add(bytes(choice.span()), Op::Include(include));
            }
        }
        self.put(format_args!("{{% {keyword} "));
        let start = self.lowered.code.len();
        self.needed(name);
        let site = self.sink.add(bytes(name.span()), Op::Expression);
        self.put(format_args!("|__enter({site},{optional})"));
        self.lowered.origins.push((start..self.lowered.code.len(), bytes(name.span())));
    }
}
