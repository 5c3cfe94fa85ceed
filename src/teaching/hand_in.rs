//! Files that hold answers, as teachers collect them.

use std::collections::BTreeSet;

use super::mail;
use crate::scenario::{FileKind, InputError, Link, Scenario, check_size, decode, is_object};

/// At 72 characters to a line, that is a link of 14,000.
const MOST_WRAPPED_LINES: usize = 200;

/// Reads a scenario file, or any text with links in it: a list, a saved mail, a form's CSV. Each
/// link comes with its line, and one that is damaged does not spoil the others.
pub fn read_links(bytes: &[u8]) -> Vec<(usize, Result<Link, InputError>)> {
    if let Err(error) = check_size(bytes.len()) {
        return vec![(1, Err(error))];
    }
    let text = decode(bytes);
    if is_object(&text) {
        return vec![(1, Scenario::from_json(&text).map(Link::new))];
    }
    let links = links_in(&text, "v", Link::parse, Link::fragment);
    if links.is_empty() {
        let cause = "it holds neither a scenario nor a link, which would have \"#v1.\" in it";
        return vec![(1, Err(InputError::new("line 1", cause)))];
    }
    links
}

/// Whatever `parse` makes of each fragment that begins with `mark` and a version, with its line.
pub(crate) fn links_in<T>(
    text: &str,
    mark: &str,
    parse: fn(&str) -> Result<T, InputError>,
    fragment: fn(&T) -> String,
) -> Vec<(usize, Result<T, InputError>)> {
    // Mail filters wrap a link in another, with its "#" encoded.
    let (numbers, lines): (Vec<_>, Vec<_>) = (mail::decoded_lines(text).into_iter())
        .map(|(number, line)| (number, line.replace("%23", "#")))
        .unzip();
    let is_meant = |rest: &&str| {
        let version = packed_part(rest).strip_prefix(mark).and_then(|it| it.split_once('.'));
        version.is_some_and(|(digits, _)| digits.parse::<u64>().is_ok())
    };
    let links = lines.iter().zip(numbers).enumerate().flat_map(|(index, (line, number))| {
        let below = &lines[index + 1..];
        let starts = line.match_indices('#').map(|(at, _)| &line[at + 1..]);
        starts.filter(is_meant).map(move |rest| (number, unwrap(rest, below, parse)))
    });
    let mut links: Vec<_> = links.collect();
    // A mail says everything twice: as plain text, and as HTML.
    if mail::is_mail(text) {
        let mut seen = BTreeSet::new();
        links.retain(|(_, link)| link.as_ref().map_or(true, |it| seen.insert(fragment(it))));
    }
    links
}

/// As [`read_links`], without the link to `task` itself that a reply quotes. Never empty.
pub fn read_answers(task: &Scenario, bytes: &[u8]) -> Vec<(usize, Result<Link, InputError>)> {
    let mut links = read_links(bytes);
    let is_quoted = |link: &Link| {
        link.student.is_none()
            && link.attempt.is_none()
            && task.0.differences(&link.scenario.0).is_empty()
    };
    if !is_object(&decode(bytes)) {
        links.retain(|(_, link)| !link.as_ref().is_ok_and(is_quoted));
    }
    if links.is_empty() {
        links.push((
            1,
            Err(InputError::new("link", "it is the assignment's own, and not an answer")),
        ));
    }
    links
}

/// Reads a scenario file, or a text that holds one link.
pub fn read_link(bytes: &[u8]) -> Result<Link, InputError> {
    if FileKind::of("", bytes) != FileKind::Link {
        return Scenario::from_bytes(bytes).map(Link::new);
    }
    let mut links = read_links(bytes);
    links.dedup_by(|later, kept| later.1 == kept.1);
    match &links[..] {
        [_, (line, _), ..] => {
            Err(InputError::new(format!("line {line}"), "this is a second link; keep only one"))
        }
        _ => links.swap_remove(0).1,
    }
}

/// Mail wraps a long link, so one that is cut short at the end of its line may go on below.
fn unwrap<T>(
    rest: &str,
    below: &[String],
    parse: fn(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let mut link = packed_part(rest).to_owned();
    let mut parsed = parse(&link);
    let mut goes_on = link == rest.trim_end();
    for line in
        below.iter().take(MOST_WRAPPED_LINES).map(|it| it.trim_start_matches(['>', ' ']).trim_end())
    {
        if parsed.is_ok() || !goes_on {
            break;
        }
        link += packed_part(line);
        (parsed, goes_on) = (parse(&link), !line.is_empty() && packed_part(line) == line);
    }
    parsed
}

/// The start of a text, as far as a link's characters go.
fn packed_part(text: &str) -> &str {
    let is_foreign = |it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it);
    text.split(is_foreign).next().unwrap_or_default()
}
