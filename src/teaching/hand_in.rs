//! Files that hold answers, as teachers collect them.

use std::collections::BTreeSet;

use super::link_search::{Linked, links_in};
use crate::scenario::{FileKind, InputError, Link, Scenario, check_size, decode, is_object};

type Links = Vec<(usize, Result<Link, InputError>)>;

impl Linked for Link {
    const MARKS: &[&str] = &["v"];

    fn parse(fragment: &str) -> Result<Self, InputError> {
        Self::parse(fragment)
    }

    fn identity(&self) -> String {
        self.fragment()
    }

    fn is_signed(&self) -> bool {
        self.student.is_some()
    }
}

/// Reads a scenario file, or any text with links in it: a list, a saved mail, a form's CSV. Each
/// link comes once, with its line, and one that is damaged does not spoil the others. Never empty.
pub fn read_links(bytes: &[u8]) -> Links {
    let links = read_wanted(bytes, |_| true);
    if links.is_empty() {
        let cause = "it holds neither a scenario nor a link, which would have \"#v1.\" in it";
        return vec![(1, Err(InputError::new("line 1", cause)))];
    }
    links
}

/// As [`read_links`], without the link to `task` itself that a reply quotes.
pub fn read_answers(task: &Scenario, bytes: &[u8]) -> Links {
    let is_answer = |link: &Link| {
        link.student.is_some()
            || link.attempt.is_some()
            || !task.0.differences(&link.scenario.0).is_empty()
    };
    let answers = read_wanted(bytes, is_answer);
    if !answers.is_empty() {
        return answers;
    }
    let own = InputError::new("link", "it is the assignment's own, and not an answer");
    let (line, link) = read_links(bytes).swap_remove(0);
    vec![(line, link.and(Err(own)))]
}

/// Keeps the first of a student's equal answers, which may have come in several files.
pub fn drop_repeated_answers<Place>(answers: &mut Vec<(Place, Result<Link, InputError>)>) {
    let mut seen = BTreeSet::new();
    answers.retain(|(_, answer)| match answer {
        Ok(link) if link.is_signed() => seen.insert(link.identity()),
        _ => true,
    });
}

/// What a mark has to say if the task or the answer, by their links' revisions, was made with
/// fights that may have gone otherwise than today's.
pub fn revision_remark(task: &str, answer: &str) -> Option<String> {
    let subject = match [task, answer].map(|revision| revision == Link::current_revision()) {
        [true, true] => return None,
        [true, false] => "the answer was",
        [false, true] => "the task was",
        [false, false] => "the task and the answer were",
    };
    Some(format!("{subject} made under another revision of the engine"))
}

/// Reads a scenario file, or a text that holds one link.
pub fn read_link(bytes: &[u8]) -> Result<Link, InputError> {
    if FileKind::of("", bytes) != FileKind::Link {
        return Scenario::from_bytes(bytes).map(Link::new);
    }
    let (mut whole, mut damaged): (Links, Links) =
        read_links(bytes).into_iter().partition(|(_, link)| link.is_ok());
    whole.dedup_by(|later, kept| later.1 == kept.1);
    match &whole[..] {
        [] => damaged.swap_remove(0).1,
        [_] => whole.swap_remove(0).1,
        [_, (line, _), ..] => {
            Err(InputError::new(format!("line {line}"), "this is a second link; keep only one"))
        }
    }
}

fn read_wanted(bytes: &[u8], is_wanted: impl Fn(&Link) -> bool) -> Links {
    if let Err(error) = check_size(bytes.len()) {
        return vec![(1, Err(error))];
    }
    let text = decode(bytes);
    if is_object(&text) {
        return vec![(1, Scenario::from_json(&text).map(Link::new))];
    }
    links_in(&text, is_wanted)
}
