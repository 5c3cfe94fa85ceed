//! How the published server module reads a file: it knows no sections, checks no range, compares
//! exact bytes, and takes the last line of a key.

use super::keys::{ENABLE, Key, Section};
use super::statement::{Pair, QUOTES, Statement};
use super::{Conf, Entry};
use crate::scenario::Settings;

/// Why a server would read a line otherwise than we do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Misreading {
    Utf16,
    ByteOrderMark,
    OddSpace,
    LetterCase,
    Quotes,
    DecimalComma,
    Header,
    OutOfRange,
    Overruled,
}

impl Misreading {
    /// How a server reads a line that has one of our keys, by its form alone.
    pub fn of(pair: &Pair<'_>, line: &str, key: &Key) -> Option<Self> {
        let lead = &line[..pair.span.start];
        let is_odd = |letter: char| !letter.is_ascii() && !QUOTES.contains(&letter);
        let checks = [
            (lead.contains('\u{feff}'), Self::ByteOrderMark),
            (lead.contains(is_odd), Self::OddSpace),
            (pair.key != key.name && pair.key != key.whole_name(), Self::LetterCase),
            (lead.ends_with(QUOTES), Self::Quotes),
            (pair.value(line).contains(','), Self::DecimalComma),
        ];
        checks.into_iter().find_map(|(holds, misreading)| holds.then_some(misreading))
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Utf16 => "A server would match no key in a UTF-16 file.",
            Self::ByteOrderMark => "A server would not match a key after a byte-order mark.",
            Self::OddSpace => {
                "A server would take the no-break or invisible space for a part of the key or value."
            }
            Self::LetterCase => "A server is case-sensitive, and would not know this key.",
            Self::Quotes => "A server would misread a number in quotes.",
            Self::DecimalComma => "A server would misread a decimal comma.",
            Self::Header => "A server knows no sections, and would log this line as malformed.",
            Self::OutOfRange => "A server checks no range, and would use this value.",
            Self::Overruled => "A server would use the later line that was refused here.",
        }
    }
}

impl Conf {
    /// As [`rewritten`](Self::rewritten), and such that a server reads it as we do. Section headers
    /// and refused values become comments, our keys get their exact and whole names, UTF-16 becomes
    /// UTF-8, and a missing `Enable` is added.
    pub fn mended(&self, settings: &Settings) -> Vec<u8> {
        let Self { lines, entries, .. } = self.reread(settings);
        let mut lines = lines.into_single_bytes();
        let mut entries = entries.iter().peekable();
        let mut has_enable = false;
        for index in 0..=lines.last() {
            let text = lines.text(index).replace('\u{feff}', "");
            let entry = entries.next_if(|entry| entry.line == index);
            has_enable |= entry.is_some_and(|it| it.key.name == ENABLE && it.value.is_some());
            lines.replace(index, &mended_line(&text, entry));
        }
        if !has_enable && let Some(key) = Key::find(Section::Other, ENABLE) {
            lines.add_after(lines.last(), &[key.line(&settings.get(key.settings[0]))]);
        }
        lines.into_bytes()
    }

    /// Notes where a server would use a base weight that we have refused.
    pub(super) fn mark_unchecked_values(&mut self) {
        for key in Key::all().iter().filter(|key| key.is_read_by_server()) {
            let last = self.entries.iter().rfind(|it| std::ptr::eq(it.key, key) && it.is_matched);
            let Some(last) = last.filter(|it| it.is_out_of_range) else { continue };
            let overruled = self.winner(key).filter(|winner| winner.line < last.line);
            let overruled = overruled.map(|winner| (winner.line, Misreading::Overruled));
            for (line, misreading) in
                [(last.line, Misreading::OutOfRange)].into_iter().chain(overruled)
            {
                self.note_at(line).on_server.get_or_insert(misreading.sentence());
            }
        }
    }
}

fn mended_line(text: &str, entry: Option<&Entry>) -> String {
    match (Statement::parse(text), entry) {
        (Statement::Pair(pair), Some(Entry { key, value: Some(value), .. })) => {
            if pair.key == key.whole_name() && Misreading::of(&pair, text, key).is_none() {
                return text.into();
            }
            let rest = text[pair.span.end..].trim_start_matches(QUOTES);
            format!("{} = {}{rest}", key.whole_name(), key.write(value))
        }
        (Statement::Section(_), _) | (_, Some(_)) => format!("# {text}"),
        _ => text.into(),
    }
}
