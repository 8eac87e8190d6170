//! The expressions of a lowered Jinja template. Each is written so that a filter can follow it.

use std::ops::Range;

use minijinja::machinery::ast::{self, BinOpKind, CallArg, CallType, CompareOpKind, Expr, Spanned, UnaryOpKind};
use minijinja::value::{Value, ValueKind};

use super::jinja::Writer;
use super::jinja_check::{bytes, check_filter, check_test};
use super::{Argument, Call, Name, Op, Segment};
use crate::limits::{self, MAX_NAME_BYTES};
use crate::vocabulary::{Primitive, Variable};

/// Chains such as `a ~ b ~ …` count as depth too, so this is looser than the limit on nesting.
const MAX_DEPTH: usize = 256;

/// What is done with an expression's value, which decides whether an unknown name in it is a mistake.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It is printed or looped over: rendering warns.
    Needed,
    /// It is a condition or an argument: only the checker warns.
    Tested,
    /// It is asked whether it exists.
    Probed,
    /// It is the start of a longer name.
    Subject,
}

impl Writer<'_, '_> {
    /// Writes an expression that is printed or looped over, so that a name in it deserves a warning if it is unknown.
    pub(super) fn needed(&mut self, expression: &Expr<'_>) {
        self.write(expression, Role::Needed);
    }

    pub(super) fn expression(&mut self, expression: &Expr<'_>) {
        self.write(expression, Role::Tested);
    }

    /// Appends one of the renderer's filters, with a site for its errors.
    pub(super) fn apply(&mut self, filter: &str, range: Range<usize>) {
        let site = self.sink.add(range, Op::Expression);
        self.put(format_args!("|{filter}({site})"));
    }

    /// Begins the chain of filters for a block's text.
    pub(super) fn captured(&mut self, range: Range<usize>) {
        let site = self.sink.add(range, Op::Expression);
        self.put(format_args!("__returned({site})"));
    }

    fn write(&mut self, expression: &Expr<'_>, role: Role) {
        let (start, range) = (self.lowered.code.len(), bytes(expression.span()));
        if self.depth == MAX_DEPTH {
            return self.sink.report(range, limits::too_deep("Expressions"));
        }
        self.depth += 1;
        self.node(expression, role);
        self.depth -= 1;
        match path(expression).filter(|_| role != Role::Subject) {
            Some((name, first)) if role == Role::Needed => {
                let site = self.sink.add(first..range.end, Op::Path(name));
                self.put(format_args!("|__known({site})"));
            }
            // A name that is asked about may well be missing, but one of `vars` still belongs in the form.
            Some((name, first)) if role == Role::Tested || name.segments[0].variable == Some(Variable::Vars) => {
                self.sink.add(first..range.end, Op::Tested(name));
            }
            _ => {}
        }
        self.lowered.origins.push((start..self.lowered.code.len(), range));
    }

    fn node(&mut self, expression: &Expr<'_>, role: Role) {
        let range = bytes(expression.span());
        match expression {
            Expr::Var(variable) => {
                let name = Name { segments: vec![Segment::new(variable.id)] };
                let site = self.sink.add(range, Op::Variable { name, is_local: false });
                self.put(format_args!("{}|__variable({site})", variable.id));
            }
            Expr::Const(constant) => self.constant(&constant.value, range),
            Expr::GetAttr(attribute) => {
                self.subject(&attribute.expr);
                self.put(format_args!(".{}", attribute.name));
            }
            Expr::GetItem(item) => {
                self.subject(&item.expr);
                self.between("[", &item.subscript_expr, "]");
            }
            Expr::Slice(slice) => {
                self.put("(");
                self.write(&slice.expr, role);
                self.put("|__hold)[");
                for (bound, after) in [(&slice.start, ":"), (&slice.stop, ":"), (&slice.step, "]")] {
                    bound.iter().for_each(|bound| self.expression(bound));
                    self.put(after);
                }
                self.apply("__derived", range);
            }
            Expr::UnaryOp(unary) => match unary.op {
                UnaryOpKind::Not => self.between("(not ", &unary.expr, ")"),
                UnaryOpKind::Neg => self.between("(-(", &unary.expr, "))"),
            },
            Expr::BinOp(binary) => self.binary(binary, role),
            Expr::Compare(comparison) => {
                self.between("(", &comparison.expr, "");
                comparison.ops.iter().for_each(|link| self.between(comparator(link.op), &link.expr, ""));
                self.put(")");
            }
            Expr::IfExpr(choice) => {
                self.put("(");
                self.write(&choice.true_expr, role);
                self.between(" if ", &choice.test_expr, "");
                if let Some(otherwise) = &choice.false_expr {
                    self.put(" else ");
                    self.write(otherwise, role);
                }
                self.put(")");
            }
            Expr::Filter(filter) => {
                match &filter.expr {
                    Some(subject) if matches!(filter.name, "default" | "d") => self.write(subject, Role::Probed),
                    Some(subject) => self.write(subject, role),
                    None => self.captured(range.clone()),
                }
                check_filter(filter.name).unwrap_or_else(|error| self.sink.report(range.clone(), error));
                self.filter(filter.name, &filter.args, range);
            }
            Expr::Test(test) => {
                check_test(test.name).unwrap_or_else(|error| self.sink.report(range, error));
                self.put("(");
                self.write(&test.expr, Role::Probed);
                self.put(format_args!(" is {}(", test.name));
                self.arguments(&test.args);
                self.put("))");
            }
            Expr::Call(call) => self.call(call),
            Expr::List(list) => self.sequence("[", &list.items, "]", range),
            Expr::Tuple(tuple) => self.sequence("(", &tuple.items, ")", range),
            Expr::Map(map) => {
                self.put("{");
                for (key, value) in map.keys.iter().zip(&map.values) {
                    self.expression(key);
                    self.between(":", value, ",");
                }
                self.put("}");
                self.apply("__stored", range);
            }
        }
    }

    fn between(&mut self, before: &str, expression: &Expr<'_>, after: &str) {
        self.put(before);
        self.expression(expression);
        self.put(after);
    }

    /// Writes an expression so that a dot or a bracket can follow it.
    fn subject(&mut self, expression: &Expr<'_>) {
        match expression {
            Expr::GetAttr(_) | Expr::GetItem(_) => self.write(expression, Role::Subject),
            _ => {
                self.put("(");
                self.write(expression, Role::Subject);
                self.put(")");
            }
        }
    }

    fn constant(&mut self, value: &Value, range: Range<usize>) {
        match (value.as_str(), f64::try_from(value.clone())) {
            (Some(text), _) => {
                let site = self.sink.add(range, Op::Text(text.into()));
                self.put(format_args!("{site}|__text"));
            }
            (_, Ok(number)) if value.kind() == ValueKind::Number && !value.is_integer() => {
                self.put(format!("{number:?}").replace("inf", "1e999"));
            }
            _ => self.put(value),
        }
    }

    fn sequence(&mut self, open: &str, items: &[Expr<'_>], close: &str, range: Range<usize>) {
        self.put(open);
        items.iter().for_each(|item| self.between("", item, ","));
        self.put(close);
        self.apply("__stored", range);
    }

    fn binary(&mut self, binary: &Spanned<ast::BinOp<'_>>, role: Role) {
        let range = bytes(binary.span());
        let operator = match binary.op {
            BinOpKind::Concat | BinOpKind::Add => {
                self.write(&binary.left, role);
                let site = self.sink.add(range, Op::Expression);
                let filter = if matches!(binary.op, BinOpKind::Add) { "__add" } else { "__concat" };
                self.put(format_args!("|{filter}({site},"));
                self.write(&binary.right, role);
                return self.put(")");
            }
            BinOpKind::Mul => {
                self.between("(", &binary.left, "|__hold * ");
                self.between("", &binary.right, ")");
                return self.apply("__derived", range);
            }
            BinOpKind::Eq => " == ",
            BinOpKind::Ne => " != ",
            BinOpKind::Lt => " < ",
            BinOpKind::Lte => " <= ",
            BinOpKind::Gt => " > ",
            BinOpKind::Gte => " >= ",
            BinOpKind::ScAnd => " and ",
            BinOpKind::ScOr => " or ",
            BinOpKind::Sub => " - ",
            BinOpKind::Div => " / ",
            BinOpKind::FloorDiv => " // ",
            BinOpKind::Rem => " % ",
            BinOpKind::Pow => " ** ",
            BinOpKind::In => " in ",
        };
        self.between("(", &binary.left, operator);
        self.between("", &binary.right, ")");
    }

    fn filter(&mut self, name: &str, arguments: &[CallArg<'_>], range: Range<usize>) {
        let site = self.sink.add(range, Op::Expression);
        self.put(format_args!("|__filter({site},'{name}',"));
        self.arguments(arguments);
        self.put(")");
    }

    pub(super) fn call(&mut self, call: &Spanned<ast::Call<'_>>) {
        let range = bytes(call.span());
        match call.identify_call() {
            CallType::Function(name) if !self.lowered.locals.contains_key(name) => {
                if let Some(primitive) = Primitive::named(name) {
                    self.check_arguments(primitive, &call.args, range.clone());
                    let site = self.sink.add(range, Op::Expression);
                    self.put(format_args!("{site}|__primitive('{name}',"));
                    self.arguments(&call.args);
                    return self.put(")");
                }
                self.put(if matches!(name, "range" | "dict" | "namespace") { "__" } else { "" });
            }
            // Python's methods, which Jinja templates use freely.
            CallType::Method(subject, method) => {
                if let Some(filter) = method_as_filter(method) {
                    self.note_key(subject, method, &call.args);
                    self.expression(subject);
                    return self.filter(filter, &call.args, range);
                }
            }
            _ => {}
        }
        self.plain_call(call);
        self.apply("__returned", range);
    }

    /// Tells the checker that `vars.get('name')` reads `vars.name`.
    fn note_key(&mut self, subject: &Expr<'_>, method: &str, arguments: &[CallArg<'_>]) {
        if let (Expr::Var(map), "get", [CallArg::Pos(Expr::Const(key)), ..]) = (subject, method, arguments)
            && map.id == "vars"
        {
            let segments = vec![Segment::new(map.id), Segment::new(&key.value.to_string())];
            self.sink.add(bytes(key.span()), Op::Tested(Name { segments }));
        }
    }

    pub(super) fn plain_call(&mut self, call: &Spanned<ast::Call<'_>>) {
        let start = self.lowered.code.len();
        match call.identify_call() {
            CallType::Function(name) => self.put(name),
            CallType::Block(name) => self.put(format_args!("self.{name}")),
            CallType::Method(..) | CallType::Object(_) => self.subject(&call.expr),
        }
        self.put("(");
        self.arguments(&call.args);
        self.put(")");
        self.lowered.origins.push((start..self.lowered.code.len(), bytes(call.span())));
    }

    fn arguments(&mut self, arguments: &[CallArg<'_>]) {
        for argument in arguments {
            match argument {
                CallArg::Pos(value) => self.between("", value, ","),
                CallArg::Kwarg(name, value) => self.between(&format!("{name}="), value, ","),
                CallArg::PosSplat(values) => self.between("*", values, ","),
                CallArg::KwargSplat(values) => self.between("**", values, ","),
            }
        }
    }

    /// Finds the mistakes in a primitive's arguments that show without rendering.
    fn check_arguments(&mut self, primitive: Primitive, arguments: &[CallArg<'_>], range: Range<usize>) {
        let mut known = Vec::new();
        for argument in arguments {
            let (name, value) = match argument {
                CallArg::Pos(value) => (None, value),
                CallArg::Kwarg(name, value) => (Some(*name), value),
                CallArg::PosSplat(_) | CallArg::KwargSplat(_) => return,
            };
            // A long chain is slow to fold, and is no likely argument.
            let constant = matches!(value, Expr::Const(_) | Expr::List(_)).then(|| value.as_const()).flatten();
            known.push((name, constant.map_or(Argument::Absent, Argument::from)));
        }
        if let Err(error) = Call::bind(primitive, known) {
            self.sink.report(range, error);
        }
    }
}

impl From<Value> for Argument<Value> {
    fn from(value: Value) -> Self {
        let text = |item: Value| item.as_str().filter(|text| text.len() <= MAX_NAME_BYTES).map(str::to_owned);
        let argument = match value.kind() {
            ValueKind::None => Some(Self::Absent),
            ValueKind::String => text(value.clone()).map(Self::Text),
            ValueKind::Number => value.as_i64().map(Self::Number),
            ValueKind::Seq => {
                value.try_iter().ok().and_then(|items| items.take(64).map(text).collect()).map(Self::List)
            }
            _ => None,
        };
        argument.unwrap_or(Self::Item(value))
    }
}

/// The name that an expression such as `a.b[0]` spells, and the offset at which it starts.
fn path(mut expression: &Expr<'_>) -> Option<(Name, usize)> {
    let mut segments = Vec::new();
    loop {
        expression = match expression {
            Expr::Var(variable) => {
                segments.push(Segment::new(variable.id));
                segments.reverse();
                return Some((Name { segments }, bytes(variable.span()).start));
            }
            Expr::GetAttr(attribute) => {
                segments.push(Segment::new(attribute.name));
                &attribute.expr
            }
            Expr::GetItem(item) => {
                let Expr::Const(key) = &item.subscript_expr else { return None };
                segments.push(Segment::new(&key.value.to_string()));
                &item.expr
            }
            _ => return None,
        };
    }
}

fn comparator(kind: CompareOpKind) -> &'static str {
    match kind {
        CompareOpKind::Eq => " == ",
        CompareOpKind::Ne => " != ",
        CompareOpKind::Lt => " < ",
        CompareOpKind::Lte => " <= ",
        CompareOpKind::Gt => " > ",
        CompareOpKind::Gte => " >= ",
        CompareOpKind::In => " in ",
        CompareOpKind::NotIn => " not in ",
    }
}

fn method_as_filter(method: &str) -> Option<&str> {
    Some(match method {
        "upper" | "lower" | "title" | "capitalize" | "replace" | "split" | "items" => method,
        "strip" => "trim",
        "splitlines" => "lines",
        "keys" => "list",
        "startswith" => "__startswith",
        "endswith" => "__endswith",
        "values" => "__values",
        "get" => "__get",
        _ => return None,
    })
}
