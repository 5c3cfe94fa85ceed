//! Turns what was typed into scenarios.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use arbiter_arena::scenario::{InputError, Link, Scenario, limits};
use arbiter_arena::sim::Simulation;
use arbiter_arena::teaching::read_link;

use crate::changes::Changes;

/// The word that stands for standard input, in place of a file's name.
const STANDARD_INPUT: &str = "-";

/// Reads a file, a link or a built-in, and applies the changes to it.
pub fn open(source: &str, changes: &Changes) -> Result<Link, InputError> {
    let mut link = open_unchanged(source)?;
    changes.apply(&mut link.scenario)?;
    Ok(link)
}

/// As [`open`], for a command that will play the scenario.
pub fn open_to_play(source: &str, changes: &Changes) -> Result<Scenario, InputError> {
    let scenario = open(source, changes)?.scenario;
    check_load(&scenario, changes)?;
    Ok(scenario)
}

pub fn check_load(scenario: &Scenario, changes: &Changes) -> Result<(), InputError> {
    if changes.is_forced {
        return Ok(());
    }
    Simulation::new(scenario.clone()).check_worst_load(limits::COMMAND_LOAD).map_err(|error| {
        InputError::new(error.place, error.cause + "; --force plays it anyway, slowly")
    })
}

pub fn open_unchanged(source: &str) -> Result<Link, InputError> {
    let path = Path::new(source);
    let is_builtin = Scenario::builtin_names().contains(&source);
    let link = if !is_builtin && is_link(source) {
        Link::parse(source)?
    } else if !is_builtin && is_path(source) {
        read_link(&read(path)?).map_err(|error| error.within(source))?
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
    source == STANDARD_INPUT
        || path.extension().is_some()
        || path.components().count() > 1
        || path.exists()
}

pub fn read(path: &Path) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    // One byte over the limit is enough to refuse it.
    let mut read =
        |from: &mut dyn Read| from.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes);
    let length = match path == Path::new(STANDARD_INPUT) {
        true => read(&mut std::io::stdin()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    length.map_err(|error| InputError::new(path.display(), format!("cannot read it: {error}")))?;
    Ok(bytes)
}
