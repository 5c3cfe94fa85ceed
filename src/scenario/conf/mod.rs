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
use keys::{ENABLE, Key, Section};
use lines::Lines;
pub use note::{Fate, Note};
use server::Misreading;
use statement::Statement;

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
    entries: Vec<Entry>,
    /// The index of the line that begins the arbiter's section.
    arbiter_header: Option<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    line: usize,
    key: &'static Key,
    /// `None` if it was refused.
    value: Option<SettingValue>,
    /// The value was refused, though it is a number.
    is_out_of_range: bool,
    /// A server would read its key and value as they are meant.
    is_matched: bool,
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
        let mut conf = Self {
            lines: lines.clone(),
            notes: Vec::new(),
            entries: Vec::new(),
            arbiter_header: None,
        };
        let (mut section, mut suggestions) = (Section::Other, 0);
        for (index, text) in lines.texts().enumerate() {
            let (name, fate, on_server) = match Statement::parse(&text) {
                Statement::Blank => continue,
                Statement::Section(name) => {
                    section = Section::named(name);
                    conf.arbiter_header =
                        conf.arbiter_header.or((section == Section::Arbiter).then_some(index));
                    (name, Section::fate_of_header(name), Some(Misreading::Header))
                }
                Statement::Junk(start) => (start, Fate::Unreadable, None),
                Statement::Pair(pair) => match Key::find(section, pair.key) {
                    Some(key) => {
                        let value = key.read(pair.value(&text));
                        let misreading = (lines.is_utf16().then_some(Misreading::Utf16))
                            .or_else(|| Misreading::of(&pair, &text, key));
                        let is_number = pair.value(&text).parse().is_ok_and(f64::is_finite);
                        conf.entries.push(Entry {
                            line: index,
                            key,
                            value: value.clone().ok(),
                            is_out_of_range: value.is_err() && is_number,
                            is_matched: misreading.is_none(),
                        });
                        let fate = value.map_or_else(Fate::Refused, |value| {
                            Fate::Applied(key.describe(&value))
                        });
                        (pair.key, fate, misreading)
                    }
                    None => {
                        let is_near = Key::may_be_meant(section, pair.key);
                        suggestions += usize::from(is_near);
                        let meant = (is_near && suggestions <= MOST_SUGGESTIONS)
                            .then(|| Key::nearest(pair.key))
                            .flatten();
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
        conf.mark_unchecked_values();
        conf
    }

    /// One for each line that is neither blank nor a comment.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The settings that it gives a value, in the order of its lines.
    pub fn values(&self) -> impl Iterator<Item = (&'static Setting, SettingValue)> {
        let winners = Key::all().iter().filter_map(|key| self.winner(key));
        let mut winners: Vec<_> =
            winners.filter_map(|it| Some((it.line, it.key, it.value.clone()?))).collect();
        winners.order_by_key(|&(line, ..)| line);
        winners
            .into_iter()
            .flat_map(|(_, key, value)| key.settings.iter().map(move |&it| (it, value.clone())))
    }

    /// Whether the format has a key for a setting.
    pub fn carries(setting: &Setting) -> bool {
        Key::all().iter().flat_map(|key| &key.settings).any(|it| it.key() == setting.key())
    }

    /// Whether it sets `Enable` to 0, as the stock file does. No weight matters then.
    pub fn turns_scoring_off(&self) -> bool {
        self.enable().is_some_and(|mode| *mode == "ordered".into())
    }

    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn has_enable(&self) -> bool {
        self.enable().is_some()
    }

    fn enable(&self) -> Option<&SettingValue> {
        self.winner(Key::find(Section::Other, ENABLE)?)?.value.as_ref()
    }

    /// The note of an entry's line.
    fn note_at(&mut self, line: usize) -> &mut Note {
        let index = self.notes.partition_point(|note| note.line <= line);
        &mut self.notes[index]
    }

    /// The last line that gives a key a usable value.
    fn winner(&self, key: &Key) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| std::ptr::eq(entry.key, key) && entry.value.is_some())
    }

    fn mark_repeats(&mut self) {
        for key in Key::all() {
            let Some(last) = self.winner(key).map(|entry| entry.line) else { continue };
            let is_earlier =
                |it: &&Entry| std::ptr::eq(it.key, key) && it.value.is_some() && it.line < last;
            let earlier: Vec<_> =
                self.entries.iter().filter(is_earlier).map(|it| it.line).collect();
            for line in earlier {
                self.note_at(line).fate = Fate::Repeated(last + 1);
            }
        }
    }
}

#[cfg(feature = "unstable")]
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

    /// The file as it was read.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.lines.clone().into_bytes()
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
