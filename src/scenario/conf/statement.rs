//! One line of a configuration file. The INI crates neither keep a line's form nor give its number.

use std::ops::Range;

pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// In bytes. The bound keeps a long line cheap.
const LONGEST_NUMBER: usize = 64;

pub(super) enum Statement<'a> {
    /// A blank line, or a comment.
    Blank,
    Section(&'a str),
    Pair(Pair<'a>),
    Junk(&'a str),
}

pub(super) struct Pair<'a> {
    pub key: &'a str,
    /// Where the value is in the line, inside any quotes.
    pub span: Range<usize>,
}

impl<'a> Statement<'a> {
    pub fn parse(line: &'a str) -> Self {
        let comment = ["#", ";", "//"].iter().filter_map(|mark| line.find(mark)).min();
        let code = &line[..comment.unwrap_or(line.len())];
        let trimmed = code.trim_matches(is_space);
        if let Some(name) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            return Self::Section(name.trim_matches(is_space));
        }
        let Some((key, value)) = code.split_once('=') else {
            return if trimmed.is_empty() { Self::Blank } else { Self::Junk(trimmed) };
        };
        let is_padding = |letter| is_space(letter) || QUOTES.contains(&letter);
        let end = key.len() + 1 + value.trim_end_matches(is_padding).len();
        Self::Pair(Pair {
            key: key.trim_matches(is_space),
            span: end - value.trim_matches(is_padding).len()..end,
        })
    }
}

impl Pair<'_> {
    pub fn value<'a>(&self, line: &'a str) -> &'a str {
        &line[self.span.clone()]
    }

    /// The number that the value begins with, which is all that a server reads of `260.0f` or
    /// `260 (was 200)`. It may have a decimal comma, and is empty if there is none.
    pub fn number<'a>(&self, line: &'a str) -> &'a str {
        let value = self.value(line);
        // A server reads hexadecimal too. Whole, it is refused here instead of being taken for 0.
        if value.starts_with("0x") || value.starts_with("0X") {
            return value;
        }
        let mut starts = (1..=value.len().min(LONGEST_NUMBER)).filter_map(|end| value.get(..end));
        let is_number =
            |start: &&str| !start.ends_with(',') && start.replace(',', ".").parse::<f64>().is_ok();
        starts.rfind(is_number).unwrap_or_default()
    }
}

/// Files that have been joined have byte-order marks in the middle.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || ['\u{feff}', '\u{200b}', '\u{1a}'].contains(&letter)
}
