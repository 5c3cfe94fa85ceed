//! A bot server's configuration file; see `docs/configuration.md`.

mod export;
mod keys;
mod lines;
mod note;
mod server;
mod statement;

use super::{InputError, Scenario, Setting, SettingValue, limits};
use crate::sorting::Sort;
pub use export::Caveats;
use keys::{ConfKey, ENABLE, Section};
use lines::Lines;
pub use note::{Fate, Note};
use server::{Misreading, ServerReading};
use statement::{Pair, Statement};

/// Finding the nearest key is slow, so only this many lines get a suggestion.
const MOST_SUGGESTIONS: usize = 100;

/// A configuration file as it was read, with what became of each of its keys.
///
/// ```
/// use arbiter_arena::scenario::{Conf, Settings};
///
/// let conf = Conf::from_bytes(b"Playerbot.AI.Weighting.SurvivalWeight = 260 # was 200\r\n")?;
/// let mut settings = Settings::default();
/// settings.set("scoring.weight.survival", 300.0)?;
/// assert_eq!(conf.rewritten(&settings), b"Playerbot.AI.Weighting.SurvivalWeight = 300 # was 200\r\n");
/// # Ok::<(), arbiter_arena::scenario::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Conf {
    lines: Lines,
    notes: Vec<Note>,
    /// The lines that have one of our keys, in order.
    entries: Vec<ConfLine>,
}

#[derive(Clone, Debug)]
struct ConfLine {
    line: usize,
    key: &'static ConfKey,
    /// `None` if it was refused.
    value: Option<SettingValue>,
    reading: ServerReading,
}

impl Conf {
    /// Reads a file in UTF-8, UTF-16 or Latin-1. A line that cannot be used is noted, and is no error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        if bytes.len() > limits::CONF_BYTES {
            return Err(InputError::new(
                "size",
                "it is over the limit of 2 MB for a configuration file",
            ));
        }
        let lines = Lines::split(bytes);
        if let Some(index) = lines.texts().position(|text| text.contains('\0')) {
            return Err(InputError::new(format!("line {}", index + 1), "this is not a text file"));
        }
        Ok(Self::read(&lines))
    }

    fn read(lines: &Lines) -> Self {
        let mut conf = Self { lines: lines.clone(), notes: Vec::new(), entries: Vec::new() };
        let (mut section, mut suggestions) = (Section::Other, 0);
        // Files get joined, so a section may run on into another module's keys. From the first of
        // those on, a bare `Enable` could be anyone's.
        let mut has_foreign_key = false;
        for (index, text) in lines.texts().enumerate() {
            let (name, fate, on_server) = match Statement::parse(&text) {
                Statement::Blank => continue,
                Statement::Section(name) => {
                    section = Section::named(name);
                    has_foreign_key = false;
                    (name, Section::fate_of_header(name), Some(Misreading::Header))
                }
                Statement::Junk(start) => (start, Fate::Unreadable, None),
                Statement::Pair(pair)
                    if has_foreign_key && pair.key.eq_ignore_ascii_case("Enable") =>
                {
                    (pair.key, Fate::Foreign, None)
                }
                Statement::Pair(pair) => match ConfKey::find(section, pair.key) {
                    Some(key) => {
                        let (fate, reading) = conf.add_entry(index, key, &pair, &text);
                        (pair.key, fate, reading.misreading())
                    }
                    None => {
                        let is_near = ConfKey::may_be_meant(section, pair.key);
                        suggestions += usize::from(is_near);
                        let meant = (is_near && suggestions <= MOST_SUGGESTIONS)
                            .then(|| ConfKey::nearest(pair.key))
                            .flatten();
                        has_foreign_key |= meant.is_none();
                        (pair.key, meant.map_or(Fate::Foreign, Fate::NearMiss), None)
                    }
                },
            };
            conf.notes.push(Note {
                line: index + 1,
                key: name.chars().take(100).collect(),
                fate,
                on_server: on_server.map(Misreading::sentence),
            });
        }
        conf.mark_repeats();
        conf.mark_refused_weights();
        conf
    }

    fn add_entry(
        &mut self,
        line: usize,
        key: &'static ConfKey,
        pair: &Pair<'_>,
        text: &str,
    ) -> (Fate, ServerReading) {
        let file_fault = if self.lines.is_utf16() {
            Some(Misreading::Utf16)
        } else {
            self.lines.follows_lone_return(line).then_some(Misreading::LineEnd)
        };
        let reading = ServerReading::of(pair, text, key, file_fault);
        let value = key.read(pair, text);
        self.entries.push(ConfLine { line, key, value: value.clone().ok(), reading });
        let after_number = pair.value(text)[pair.number(text).len()..].trim();
        let fate = match value {
            Ok(value @ SettingValue::Number(_)) if !after_number.is_empty() => Fate::Applied(
                format!("{}, without the \"{after_number:.40}\" after it", key.describe(&value)),
            ),
            Ok(value) => Fate::Applied(key.describe(&value)),
            Err(cause) => Fate::Refused(cause),
        };
        (fate, reading)
    }

    /// One for each line that is neither blank nor a comment.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The settings that it gives a value, in the order of its lines.
    pub fn values(&self) -> impl Iterator<Item = (&'static Setting, SettingValue)> {
        let winners = ConfKey::all().iter().filter_map(|key| self.winner(key));
        let mut winners: Vec<_> =
            winners.filter_map(|it| Some((it.line, it.key, it.value.clone()?))).collect();
        winners.order_by_key(|&(line, ..)| line);
        winners
            .into_iter()
            .flat_map(|(_, key, value)| key.settings.iter().map(move |&it| (it, value.clone())))
    }

    /// Whether the format has a key for a setting.
    pub fn carries(setting: &Setting) -> bool {
        ConfKey::all().iter().flat_map(|key| &key.settings).any(|it| it.key() == setting.key())
    }

    /// Whether it sets `Weighting.Enable` to 0. No weight matters here then.
    pub fn turns_scoring_off(&self) -> bool {
        let enable = ConfKey::find(Section::Other, ENABLE).and_then(|key| self.winner(key));
        enable.is_some_and(|entry| entry.value == Some("ordered".into()))
    }

    /// The note of an entry's line.
    fn note_at(&mut self, line: usize) -> &mut Note {
        let index = self.notes.partition_point(|note| note.line <= line);
        &mut self.notes[index]
    }

    fn entries_of(&self, key: &ConfKey) -> impl DoubleEndedIterator<Item = &ConfLine> {
        self.entries.iter().filter(move |entry| std::ptr::eq(entry.key, key))
    }

    /// The line that gives a key its value: the one that a server reads well, if we can use it too,
    /// and otherwise the last that we can use.
    fn winner(&self, key: &ConfKey) -> Option<&ConfLine> {
        let is_usable = |entry: &&ConfLine| entry.value.is_some();
        let shared = self.read_well_by_server(key).filter(is_usable);
        shared.or_else(|| self.entries_of(key).rfind(is_usable))
    }

    fn mark_repeats(&mut self) {
        for key in ConfKey::all() {
            let Some(winner) = self.winner(key).map(|entry| entry.line) else { continue };
            let losers = self.entries_of(key).filter(|it| it.value.is_some() && it.line != winner);
            for line in losers.map(|entry| entry.line).collect::<Vec<_>>() {
                self.note_at(line).fate = Fate::Repeated(winner + 1);
            }
        }
    }
}

impl Conf {
    /// Whether its lines are mostly keys with values, or any of them is meant for us.
    pub fn is_plausible(&self) -> bool {
        let count = |fate| self.notes.iter().filter(|note| note.fate == fate).count();
        let has_near_miss = self.notes.iter().any(|note| matches!(note.fate, Fate::NearMiss(_)));
        !self.entries.is_empty() || has_near_miss || count(Fate::Foreign) > count(Fate::Unreadable)
    }

    /// The settings that one line, counted from 1, gives a value.
    pub fn values_in_line(
        &self,
        line: usize,
    ) -> impl Iterator<Item = (&'static Setting, &SettingValue)> {
        let index = self.entries.binary_search_by_key(&line, |entry| entry.line + 1).ok();
        let entry = index.map(|index| &self.entries[index]);
        let given = entry.and_then(|entry| Some((entry.key, entry.value.as_ref()?)));
        given.into_iter().flat_map(|(key, value)| key.settings.iter().map(move |&it| (it, value)))
    }

    /// A file that sets the same, with nothing in it that is not ours. Other people's lines and
    /// all comments may hold passwords. Each of our lines keeps its number.
    pub fn own_lines(&self) -> String {
        let mut own = vec![String::new(); self.lines.last() + 1];
        for note in self.notes.iter().filter(|note| note.fate == Fate::Section) {
            own[note.line - 1] = format!("[{}]", keys::ARBITER);
        }
        for entry in &self.entries {
            let text = self.lines.text(entry.line);
            let Statement::Pair(pair) = Statement::parse(&text) else { continue };
            let value = match pair.number(&text) {
                "" if entry.value.is_some() => pair.value(&text),
                number => number,
            };
            own[entry.line] = format!("{}{value}", &text[..pair.span.start]);
        }
        own.join("\n")
    }
}

impl Scenario {
    /// Changes several settings from the start, such as a [`Conf`]'s or a [`Profile`](super::Profile)'s.
    pub fn set_all(
        &mut self,
        values: impl IntoIterator<Item = (&'static Setting, SettingValue)>,
    ) -> Result<(), InputError> {
        values.into_iter().try_for_each(|(setting, value)| self.set(setting.key(), value))
    }
}
