//! Turns what was typed into scenarios.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use arbiter_arena::scenario::{InputError, Link, Scenario, limits};

use crate::changes::Changes;

/// Reads a file, a link or a built-in, and applies the changes to it.
pub fn open(source: &str, changes: &Changes) -> Result<Link, InputError> {
    let mut link = open_unchanged(source)?;
    changes.apply(&mut link.scenario)?;
    Ok(link)
}

pub fn open_unchanged(source: &str) -> Result<Link, InputError> {
    let path = Path::new(source);
    let is_builtin = Scenario::builtin_names().contains(&source);
    let link = if !is_builtin && is_link(source) {
        Link::parse(source)?
    } else if !is_builtin && is_path(source) {
        Link::new(Scenario::from_bytes(&read(path)?).map_err(|error| error.within(source))?)
    } else {
        // If it is none, the error suggests the name that was meant.
        Link::new(Scenario::builtin(source)?)
    };
    if link.revision != Link::current_revision() {
        eprintln!("note: another revision of the engine made this link, so the fight may differ");
    }
    Ok(link)
}

pub fn is_link(source: &str) -> bool {
    Link::is_link(source) && !Path::new(source).is_file()
}

pub fn is_path(source: &str) -> bool {
    let path = Path::new(source);
    path.extension().is_some() || path.components().count() > 1 || path.exists()
}

pub fn read(path: &Path) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    // One byte over the limit is enough to refuse it.
    File::open(path)
        .and_then(|file| file.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(path.display(), format!("cannot read it: {error}")))?;
    Ok(bytes)
}
