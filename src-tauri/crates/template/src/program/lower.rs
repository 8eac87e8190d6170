//! Lowers Mustache to the engine's code.
//!
//! `N|__step` carries out the sites from N up to the next one that the engine has to act on, and answers whether to
//! enter it. So `a{{#list}}b{{/list}}` becomes, with `0|__turns` as long as the list:
//!
//! ```text
//! {% if 0|__step %}{% for _ in 0|__turns %}{% if 2|__step %}{% endif %}{% endfor %}{% endif %}{% if 4|__step %}{% endif %}
//! ```

use std::fmt::Write;

use super::{Program, Purpose};
use crate::syntax::Op;

/// The code of a unit, if it can be reached.
pub(super) fn code(program: &Program, index: usize) -> Option<String> {
    let parsed = program.units[index].parsed.as_ref()?;
    let mut code = prologue(index).to_owned();
    if let Some(lowered) = &parsed.lowered {
        return Some(code + &lowered.code);
    }
    // Jinja may capture or drop what a Mustache template wrote, so the engine has to be handed it first.
    let flush = if program.has_jinja { "{{0|__flush}}" } else { "" };
    // Most sections are over flags, and a loop costs the engine several allocations.
    let loops = |site: usize| match &program.sites[site].op {
        Op::Open { name, inverted: false } => {
            program.has_jinja || program.purpose == Purpose::Eval || name.may_be_list()
        }
        _ => false,
    };
    let mut first = parsed.sites.start;
    for site in parsed.sites.clone() {
        let step = format_args!("{{%if {first}|__step%}}");
        _ = match &program.sites[site].op {
            Op::Open { .. } if loops(site) => write!(code, "{step}{{%for _ in 0|__turns%}}"),
            Op::Open { .. } => write!(code, "{step}"),
            Op::Close { open } if loops(*open) => write!(code, "{step}{{%endif%}}{{%endfor%}}{{%endif%}}"),
            Op::Close { .. } => write!(code, "{step}{{%endif%}}{{%endif%}}"),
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
