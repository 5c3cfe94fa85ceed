//! How the published server module reads a file: it knows no sections, checks no range, compares
//! exact bytes, takes the last line of a key, and reads a number as far as it goes.

use super::keys::ConfKey;
use super::statement::{Pair, QUOTES, Statement, is_space};
use super::{Conf, ConfLine};
use crate::scenario::Settings;

/// What a server makes of a line that has one of our keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ServerReading {
    /// One of the arbiter's short names, which is no key of ours without its section.
    ShortName,
    /// It does not recognise the key.
    Unmatched(Misreading),
    /// It takes this line for the key, and gets another value than was meant.
    Garbled(Misreading),
    /// It gets the value as it is written, be that in our range or not.
    Good,
}

/// Why a server would read a line otherwise than we do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Misreading {
    Utf16,
    LineEnd,
    ByteOrderMark,
    OddSpace,
    LetterCase,
    Quotes,
    DecimalComma,
    NoValue,
    Header,
    OutOfRange,
    Overruled,
}

impl ServerReading {
    /// By the line's form alone. `file_fault` is whatever hides the whole line from a server.
    pub fn of(pair: &Pair<'_>, line: &str, key: &ConfKey, file_fault: Option<Misreading>) -> Self {
        let (name, padding) = line[..pair.span.start].split_once('=').unwrap_or_default();
        let is_odd = |letter: char| is_space(letter) && letter != ' ' && letter != '\t';
        if !pair.key.eq_ignore_ascii_case(key.whole_name()) {
            Self::ShortName
        } else if let Some(fault) = file_fault {
            Self::Unmatched(fault)
        } else if name.contains('\u{feff}') {
            Self::Unmatched(Misreading::ByteOrderMark)
        } else if name.contains(is_odd) {
            Self::Unmatched(Misreading::OddSpace)
        } else if pair.key != key.whole_name() {
            Self::Unmatched(Misreading::LetterCase)
        } else if pair.number(line).is_empty() && key.read(pair, line).is_err() {
            Self::Garbled(Misreading::NoValue)
        } else if padding.contains(is_odd) {
            Self::Garbled(Misreading::OddSpace)
        } else if padding.contains(QUOTES) {
            Self::Garbled(Misreading::Quotes)
        } else if pair.number(line).contains(',') {
            Self::Garbled(Misreading::DecimalComma)
        } else {
            Self::Good
        }
    }

    pub fn misreading(self) -> Option<Misreading> {
        match self {
            Self::Unmatched(misreading) | Self::Garbled(misreading) => Some(misreading),
            Self::ShortName | Self::Good => None,
        }
    }
}

impl Misreading {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Utf16 => "A server would match no key in a UTF-16 file.",
            Self::LineEnd => "A server would not see a line that follows a lone carriage return.",
            Self::ByteOrderMark => "A server would not match a key after a byte-order mark.",
            Self::OddSpace => {
                "A server would take the no-break or invisible space for a part of the key or value."
            }
            Self::LetterCase => "A server is case-sensitive, and would not know this key.",
            Self::Quotes => "A server would misread a number in quotes.",
            Self::DecimalComma => "A server would misread a decimal comma.",
            Self::NoValue => {
                "A server would find no value here, and use its default if this is the key's last line."
            }
            Self::Header => "A server knows no sections, and would log this line as malformed.",
            Self::OutOfRange => "A server checks no range, and would use this value.",
            Self::Overruled => "A server would go by the later line that was refused here.",
        }
    }
}

impl Conf {
    /// As [`rewritten`](Self::rewritten), with those lines of ours mended that a server would
    /// misread. The line that counts gets its plain form, and any other becomes a comment. UTF-16
    /// becomes UTF-8. Whatever a server reads well keeps its value, and so do other people's lines.
    pub fn mended(&self, settings: &Settings) -> Vec<u8> {
        let conf = self.reread(settings);
        let mut lines = conf.lines.clone().into_plain();
        for (entry, counts) in conf.misread_entries() {
            let text = lines.text(entry.line);
            let mended = match (Statement::parse(&text), &entry.value) {
                (Statement::Pair(pair), Some(value)) if counts => {
                    let rest = text[pair.span.end..].trim_start_matches(QUOTES);
                    format!("{}{rest}", entry.key.line(value))
                }
                _ => format!("# {}", text.replace('\u{feff}', "")),
            };
            lines.replace(entry.line, &mended);
        }
        lines.into_bytes()
    }

    /// The lines that mending changes, each with whether it is the one that gives its key a value.
    pub(super) fn misread_entries(&self) -> Vec<(&ConfLine, bool)> {
        let mut misread = Vec::new();
        for key in ConfKey::all() {
            let kept = self.read_well_by_server(key).or_else(|| self.winner(key));
            let kept_line = kept.map(|entry| entry.line);
            for entry in self.entries_of(key).filter(|it| it.reading != ServerReading::ShortName) {
                // Once the lines after it are comments, a server would go by this one.
                let overrides_kept = Some(entry.line) > kept_line;
                if overrides_kept || entry.reading != ServerReading::Good {
                    misread.push((entry, Some(entry.line) == kept_line));
                }
            }
        }
        misread
    }

    /// The line that a server goes by.
    pub(super) fn last_on_server(&self, key: &ConfKey) -> Option<&ConfLine> {
        let is_matched =
            |it: &&ConfLine| matches!(it.reading, ServerReading::Good | ServerReading::Garbled(_));
        self.entries_of(key).rfind(is_matched)
    }

    pub(super) fn read_well_by_server(&self, key: &ConfKey) -> Option<&ConfLine> {
        self.last_on_server(key).filter(|entry| entry.reading == ServerReading::Good)
    }

    /// Notes where a server would go by a base weight's line that we have refused.
    pub(super) fn mark_refused_weights(&mut self) {
        for key in ConfKey::all().iter().filter(|key| key.is_read_by_server()) {
            let Some(last) = self.last_on_server(key).filter(|it| it.value.is_none()) else {
                continue;
            };
            let refused_line = last.line;
            let winning_line = self.winner(key).map(|entry| entry.line);
            self.note_at(refused_line).on_server.get_or_insert(Misreading::OutOfRange.sentence());
            if let Some(line) = winning_line.filter(|&line| line < refused_line) {
                self.note_at(line).on_server.get_or_insert(Misreading::Overruled.sentence());
            }
        }
    }
}
