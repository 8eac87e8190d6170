//! Keeps the most recently used programs, by their text.

use std::sync::{Arc, Mutex, PoisonError};

use hexloom_model::Result;

use super::{Program, Purpose};
use crate::{TemplateRepository, TemplateWithChildren};

const CAPACITY: usize = 32;
const MAX_SOURCE_BYTES: usize = 128 << 10;

/// Newest first.
static PROGRAMS: Mutex<Vec<(TemplateWithChildren, Arc<Program>)>> = Mutex::new(Vec::new());

/// The program for a prompt with this top-level template.
pub(crate) fn cached(root: &TemplateWithChildren, repository: &dyn TemplateRepository) -> Result<Arc<Program>> {
    let lock = || PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner);
    let known = {
        let mut programs = lock();
        programs.iter().position(|(known, _)| known == root).map(|at| {
            programs[..=at].rotate_right(1);
            programs[0].1.clone()
        })
    };
    if let Some(program) = known
        && is_current(&program, repository)?
    {
        return Ok(program);
    }
    let program = Arc::new(Program::compile(root, repository, Purpose::Prompt, &[])?);
    if program.units.iter().map(|unit| unit.template.content.len()).sum::<usize>() <= MAX_SOURCE_BYTES {
        let mut programs = lock();
        programs.retain(|(known, _)| known != root);
        programs.truncate(CAPACITY - 1);
        programs.insert(0, (root.clone(), program.clone()));
    }
    Ok(program)
}

fn is_current(program: &Program, repository: &dyn TemplateRepository) -> Result<bool> {
    for (name, answer) in &program.answers {
        if repository.find_by_name_with_children(name)? != *answer {
            return Ok(false);
        }
    }
    Ok(true)
}
