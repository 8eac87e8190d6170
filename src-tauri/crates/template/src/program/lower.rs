//! Lowers Mustache to the engine's code.
//!
//! `N|__step` carries out the sites from N up to the next one that the engine has to act on, and answers whether to
//! enter it. So `a{{#list}}b{{/list}}` becomes the following, where `0|__turns` is as long as the list.
//!
//! ```text
//! {% if 0|__step %}{% for _ in 0|__turns %}{% if 2|__step %}{% endif %}{% endfor %}{% endif %}
//! {% if 4|__step %}{% endif %}
//! ```
//!
//! Most sections are over flags and hold only text and tags. Those are folded into the step around them.

use std::fmt::Write;

use super::{Program, Purpose};
use crate::syntax::{Flow, Op};

/// Decides for each section what the engine has to do for it.
pub(super) fn choose_flows(program: &mut Program) {
    let any_name_may_be_list = program.has_jinja || program.purpose == Purpose::Eval;
    let mut last_for_engine = None;
    for close in 0..program.sites.len() {
        match program.sites[close].op {
            Op::Include(_) => last_for_engine = Some(close),
            Op::Close { open } => {
                let Op::Open { name, inverted, flow } = &mut program.sites[open].op else { continue };
                *flow = if !*inverted && (any_name_may_be_list || name.may_be_list()) {
                    last_for_engine = Some(close);
                    Flow::Loop
                } else if last_for_engine > Some(open) {
                    Flow::Branch
                } else {
                    Flow::Folded { close }
                };
            }
            _ => {}
        }
    }
}

/// The code of a unit, if it can be reached.
pub(super) fn code(program: &Program, index: usize) -> Option<String> {
    let parsed = program.units[index].parsed.as_ref()?;
    let mut code = prologue(index).to_owned();
    if let Some(lowered) = &parsed.lowered {
        return Some(code + &lowered.code);
    }
    // Jinja may capture or drop what a Mustache template wrote, so the engine has to be handed it first.
    let flush = if program.has_jinja { "{{0|__flush}}" } else { "" };
    let mut first = parsed.sites.start;
    for site in parsed.sites.clone() {
        let step = format_args!("{{%if {first}|__step%}}");
        _ = match &program.sites[site].op {
            Op::Open { flow: Flow::Loop, .. } => write!(code, "{step}{{%for _ in 0|__turns%}}"),
            Op::Open { flow: Flow::Branch, .. } => write!(code, "{step}"),
            Op::Close { open } => match program.sites[*open].op {
                Op::Open { flow: Flow::Loop, .. } => write!(code, "{step}{{%endif%}}{{%endfor%}}{{%endif%}}"),
                Op::Open { flow: Flow::Branch, .. } => write!(code, "{step}{{%endif%}}{{%endif%}}"),
                _ => continue,
            },
            Op::Include(include) => match include.target {
                Some(target) => write!(code, "{step}{flush}{{%include '{target}'%}}{{%endif%}}"),
                None => write!(code, "{step}{{%endif%}}"),
            },
            Op::End => write!(code, "{step}{{%endif%}}{flush}"),
            _ => continue,
        };
        first = site + 1;
    }
    Some(code)
}

/// What comes before a unit's own code. The first unit puts the render where the filters can reach it.
pub(super) fn prologue(index: usize) -> &'static str {
    if index == 0 { "{%if __render|__start%}{%endif%}" } else { "" }
}
