//! Finding brains in what people hand in.

use crate::scenario::{
    BrainFile, InputError, Link, Scenario, check_size, decode, is_object, limits, nearest,
    object_length,
};
use crate::sorting::Sort;
use crate::teaching::{Linked, links_in};

/// One brain that has been handed in, or the reason why it cannot be read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) source: String,
    pub(super) brain: Result<BrainFile, InputError>,
}

/// Each with the line on which it begins.
type Found = Vec<(usize, Result<BrainFile, InputError>)>;

/// A brain that came in a link, its own or a scenario's.
struct LinkedBrain {
    brain: BrainFile,
    is_signed: bool,
}

impl Entry {
    /// `source` says where it came from.
    pub fn new(source: &str, brain: Result<BrainFile, InputError>) -> Self {
        Self { source: source.into(), brain }
    }

    /// Reads a text with any number of brains in it: as JSON, as links, or by a built-in's name on
    /// a line of its own. From a scenario it takes the blue team's brain. Never empty.
    pub fn read_all(source: &str, bytes: &[u8]) -> Vec<Self> {
        if let Err(error) = check_size(bytes.len()) {
            return vec![Self::new(source, Err(error))];
        }
        let (mut found, rest) = take_objects(&decode(bytes));
        let links = links_in::<LinkedBrain>(&rest, |_| true);
        found.extend(links.into_iter().map(|(line, link)| (line, link.map(|it| it.brain))));
        found.extend(named_builtins(&rest));
        found.order_by_key(|&(line, _)| line);
        if found.is_empty() {
            let cause = "it holds neither a brain nor a link, which would have \"#brain1.\" in it";
            found.push((1, Err(InputError::new("line 1", cause))));
        }
        let is_alone = found.len() == 1;
        let place = |line| if is_alone { source.to_owned() } else { format!("{source}:{line}") };
        found.into_iter().map(|(line, brain)| Self { source: place(line), brain }).collect()
    }
}

impl Linked for LinkedBrain {
    const MARKS: &[&str] = &[BrainFile::MARK, "v"];

    fn parse(fragment: &str) -> Result<Self, InputError> {
        if BrainFile::is_link(fragment) {
            let brain = BrainFile::from_bytes(fragment.as_bytes())?;
            return Ok(Self { brain, is_signed: false });
        }
        let link = Link::parse(fragment)?;
        Ok(Self { is_signed: link.student.is_some(), brain: brain_in(link)? })
    }

    fn identity(&self) -> String {
        self.brain.to_json()
    }

    fn is_signed(&self) -> bool {
        self.is_signed
    }
}

/// Reads the JSON objects in a text, and gives the rest of it with every line in its place.
fn take_objects(text: &str) -> (Found, String) {
    let (mut found, mut others) = (Found::new(), String::new());
    let (mut rest, mut line) = (text, 1);
    // A file may have comments before its first field, but a bare link only looks like one.
    let head = text.split('{').next().unwrap_or_default();
    let has_link = head.lines().any(|line| line.starts_with("#v1.") || line.starts_with("#brain"));
    let mut start = if is_object(text) && !has_link { Some(0) } else { start_of_object(text) };
    while let Some(at) = start {
        let (before, from_object) = rest.split_at(at);
        let (object, after) = from_object.split_at(object_length(from_object));
        line += before.matches('\n').count();
        found.push((line, read_object(object)));
        let line_ends = object.matches('\n').count();
        line += line_ends;
        others += before;
        others += &"\n".repeat(line_ends);
        rest = after;
        start = start_of_object(rest);
    }
    (found, others + rest)
}

/// A brace before a quotation mark, which the styles of an HTML mail do not have.
fn start_of_object(text: &str) -> Option<usize> {
    let mut braces = text.match_indices('{').map(|(at, _)| at);
    braces.find(|&at| text[at + 1..].trim_start().starts_with(['"', '“']))
}

fn read_object(json: &str) -> Result<BrainFile, InputError> {
    BrainFile::from_bytes(json.as_bytes()).or_else(|error| match Scenario::from_json(json) {
        Ok(scenario) => brain_in(Link::new(scenario)),
        Err(_) => Err(error),
    })
}

/// The lines that hold nothing but the names of built-in brains, be they misspelt. A label may come
/// first, as in `Ann: veteran` or `1. champion`.
fn named_builtins(text: &str) -> Found {
    let builtins: Vec<_> = BrainFile::builtins().collect();
    let is_meant = |word: &str| nearest(word, builtins.iter().map(BrainFile::name)).is_some();
    let mut names = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split_once(": ").or(line.split_once(". ")).map_or(line, |it| it.1);
        let words = || line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        if words().all(is_meant) {
            names.extend(words().map(|word| (number, word)));
        }
    }
    // One more than a tournament takes is enough to be refused.
    names.truncate(limits::ENTRIES as usize + 1);
    names.into_iter().map(|(number, name)| (number, BrainFile::builtin(name))).collect()
}

/// It is named after whoever hands the link in, if that says.
fn brain_in(link: Link) -> Result<BrainFile, InputError> {
    let team = link.scenario.0.driven_team();
    let found = link.scenario.0.brain_of_team(team);
    let (name, spec) = found.ok_or_else(|| {
        InputError::new("brains", format!("no {team} bot has a brain of its own"))
    })?;
    Ok(BrainFile { name: link.student.clone().unwrap_or_else(|| name.clone()), spec: spec.clone() })
}
