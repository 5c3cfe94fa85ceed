//! One line of a configuration file. The INI crates neither keep a line's form nor give its number.

use std::ops::Range;

pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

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
}

/// Files that have been joined have byte-order marks in the middle.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || ['\u{feff}', '\u{200b}', '\u{1a}'].contains(&letter)
}
