//! Finds the links in a text that people have pasted together: a list, a form's CSV, saved mails.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Lesson, mail};
use crate::scenario::{InputError, as_written};
use crate::sorting::Sort;

/// At 72 characters to a line, that is a link of 14,000.
const MOST_WRAPPED_LINES: usize = 200;

/// Without its `#`, a word has to be this long to be meant as a link, and not as "v1.2".
const SHORTEST_BARE_LINK: usize = 24;

/// What a search needs to know of the things that links hold.
pub trait Linked: Sized {
    /// What their links have after the `#`, before the version.
    const MARKS: &[&str];

    /// `fragment` begins with one of the marks.
    fn parse(fragment: &str) -> Result<Self, InputError>;

    /// The same for two links if, and only if, they say the same.
    fn identity(&self) -> String;

    /// Whether it says who has handed it in.
    fn is_signed(&self) -> bool;
}

/// Each link in a text, once, with its line. A damaged link is an error, and so is an address that
/// has lost its link on the way.
pub fn links_in<T: Linked>(
    text: &str,
    is_wanted: impl Fn(&T) -> bool,
) -> Vec<(usize, Result<T, InputError>)> {
    let (numbers, lines): (Vec<_>, Vec<_>) = (mail::decoded_lines(text).into_iter())
        .map(|(number, line)| (number, as_written(&line)))
        .unzip();
    let is_mail = mail::is_mail(text);
    let (mut found, mut lost) = (Vec::new(), Vec::new());
    let (mut seen, mut answered) = (BTreeSet::new(), BTreeSet::new());
    let mails = mail::number_mails(&lines);
    for (index, (line, &number)) in lines.iter().zip(&numbers).enumerate() {
        let below = &lines[index + 1..];
        let starts = distinct_links(starts_of_links::<T>(line));
        lost.extend((0..lost_links::<T>(line, below)).map(|_| (number, mails[index])));
        // A mail says everything twice, as plain text and as HTML, and a reply quotes.
        let is_echo = is_mail || line.trim_start().starts_with(['>', '<']);
        for start in starts {
            let link = unwrap::<T>(start, below);
            let (identity, is_signed) = match &link {
                Ok(link) if !is_wanted(link) => continue,
                Ok(link) => (link.identity(), link.is_signed()),
                Err(_) => (packed_part(start).to_owned(), false),
            };
            answered.insert(mails[index]);
            // Two people who give no name may well hand in the same.
            let may_be_anothers = !is_signed && !is_echo;
            if seen.insert(identity) || may_be_anothers {
                found.push((number, link));
            }
        }
    }
    // In a mail that has given a link, the other addresses are signatures and the like.
    lost.retain(|(_, mail)| *mail == 0 || !answered.contains(mail));
    found.extend(lost.into_iter().map(|(number, _)| (number, Err(lost_link()))));
    found.order_by_key(|&(number, _)| number);
    found
}

/// Mail and Markdown show an address beside its target, as `URL<URL>` or `[URL](URL)`. The one on
/// show may have been shortened.
fn distinct_links(mut starts: Vec<&str>) -> Vec<&str> {
    let packed = |rest| packed_part(rest).trim_end_matches(['.', '_']);
    // In this order, a link stands straight before any that begins with it.
    starts.order_by_key(|&rest| packed(rest));
    let mut whole: Vec<&str> = Vec::new();
    for rest in starts {
        whole.pop_if(|last| packed(rest).starts_with(packed(last)));
        whole.push(rest);
    }
    whole.order_by_key(|rest| Reverse(rest.len()));
    whole
}

/// The rest of the line from the mark of each link on.
fn starts_of_links<T: Linked>(line: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    for (at, mark) in T::MARKS.iter().flat_map(|mark| line.match_indices(mark)) {
        let (before, rest) = line.split_at(at);
        if before.ends_with(is_packed) {
            continue;
        }
        let word = packed_part(rest);
        let Some((version, packed)) = word[mark.len()..].split_once('.') else { continue };
        let is_meant =
            before.ends_with('#') || packed.find('.').unwrap_or(packed.len()) >= SHORTEST_BARE_LINK;
        if is_meant && version.parse::<u64>().is_ok() {
            starts.push(rest);
        }
    }
    starts
}

/// The number of a line's addresses that have no link, be it on the next line.
fn lost_links<T: Linked>(line: &str, below: &[String]) -> usize {
    let has_address = |text: &str| text.contains("http://") || text.contains("https://");
    let has_link = |text: &str| !starts_of_links::<T>(text).is_empty();
    // A line that begins with a link's mark is somebody else's, unless the address asks for one.
    let goes_on = |next: &String| {
        let is_bare = T::MARKS.iter().any(|it| next.trim_start_matches(['#', ' ']).starts_with(it));
        let is_open = ["/", "#", ".html"].iter().any(|end| line.ends_with(end));
        !has_address(next) && has_link(next) && (is_open || !is_bare)
    };
    // In `URL <URL>` the second is the first one's target.
    let has_any_link = has_link(line);
    let is_lost = |word: &&str| {
        let is_target = word.starts_with('<') && has_any_link;
        has_address(word) && !has_link(word) && !word.contains(Lesson::FRAGMENT) && !is_target
    };
    let words = line.split([' ', '\t', ',', ';']).filter(is_lost).count();
    match has_any_link {
        true => words,
        false => usize::from(words > 0 && !below.first().is_some_and(goes_on)),
    }
}

fn lost_link() -> InputError {
    let cause = "this address has nothing of ours after a \"#\"; if a mail gateway or a shortener \
        has replaced it, ask for the link in an attached text file";
    InputError::new("link", cause)
}

/// Mail wraps a long link, so one that is cut short at the end of its line may go on below.
fn unwrap<T: Linked>(rest: &str, below: &[String]) -> Result<T, InputError> {
    let mut link = packed_part(rest).to_owned();
    let mut parsed = T::parse(&link);
    let mut goes_on = link == rest.trim_end();
    for line in below.iter().take(MOST_WRAPPED_LINES) {
        if parsed.is_ok() || !goes_on {
            break;
        }
        let line = line.trim_start_matches(['>', ' ']).trim_end();
        link += packed_part(line);
        parsed = T::parse(&link);
        goes_on = !line.is_empty() && packed_part(line) == line;
    }
    parsed
}

/// The start of a text, as far as a link's characters go.
fn packed_part(text: &str) -> &str {
    text.split(|letter| !is_packed(letter)).next().unwrap_or_default()
}

fn is_packed(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-_.".contains(letter)
}
