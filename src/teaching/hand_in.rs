//! Files that hold answers, as teachers collect them.

use crate::scenario::{InputError, Link, Scenario, check_size, decode, is_object};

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
    // Mail filters wrap a link in another, with its "#" encoded.
    let text = text.replace("%23", "#");
    let lines: Vec<&str> = text.lines().collect();
    let links = lines.iter().enumerate().flat_map(|(index, line)| {
        let below = &lines[index + 1..];
        let starts = line.match_indices("#v").map(|(at, _)| &line[at + 1..]);
        starts
            .filter(|rest| Link::is_link(packed_part(rest)))
            .map(move |rest| (index + 1, unwrap(rest, below)))
    });
    let links: Vec<_> = links.collect();
    if links.is_empty() {
        let cause = "it holds neither a scenario nor a link, which would have \"#v1.\" in it";
        return vec![(1, Err(InputError::new("line 1", cause)))];
    }
    links
}

/// Mail wraps a long link, so one that is cut short at the end of its line may go on below.
fn unwrap(rest: &str, below: &[&str]) -> Result<Link, InputError> {
    let mut link = packed_part(rest).to_owned();
    let mut parsed = Link::parse(&link);
    let mut goes_on = link == rest.trim_end();
    for line in
        below.iter().take(MOST_WRAPPED_LINES).map(|it| it.trim_start_matches(['>', ' ']).trim_end())
    {
        if parsed.is_ok() || !goes_on {
            break;
        }
        link += packed_part(line);
        (parsed, goes_on) = (Link::parse(&link), !line.is_empty() && packed_part(line) == line);
    }
    parsed
}

/// The start of a text, as far as a link's characters go.
fn packed_part(text: &str) -> &str {
    let is_foreign = |it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it);
    text.split(is_foreign).next().unwrap_or_default()
}
