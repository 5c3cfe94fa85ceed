//! A bot server's configuration file; see `docs/configuration.md`.

mod export;
mod keys;
mod lines;
mod note;
mod statement;

use super::{InputError, Scenario, Setting, SettingValue, limits};
pub use export::Caveats;
use keys::{Key, Section};
use lines::Lines;
pub use note::{Fate, Note};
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
        let mut conf = Self {
            lines: lines.clone(),
            notes: Vec::new(),
            entries: Vec::new(),
            arbiter_header: None,
        };
        let (mut section, mut suggestions) = (Section::Other, 0);
        for (index, text) in lines.texts().enumerate() {
            if text.contains('\0') {
                return Err(InputError::new(
                    format!("line {}", index + 1),
                    "this is not a text file",
                ));
            }
            let (name, fate, on_server) = match Statement::parse(&text) {
                Statement::Blank => continue,
                Statement::Section(name) => {
                    section = Section::named(name);
                    conf.arbiter_header =
                        conf.arbiter_header.or((section == Section::Arbiter).then_some(index));
                    let Some((fate, on_server)) = Section::remark(name) else { continue };
                    (name, fate, on_server)
                }
                Statement::Junk(start) => (start, Fate::Unreadable, None),
                Statement::Pair(pair) => match Key::find(section, pair.key) {
                    Some(key) => {
                        let value = key.read(pair.value(&text));
                        conf.entries.push(Entry { line: index, key, value: value.clone().ok() });
                        let fate = value.map_or_else(Fate::Refused, |value| {
                            Fate::Applied(key.describe(&value))
                        });
                        (pair.key, fate, pair.on_server(&text, key))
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
                on_server,
            });
        }
        conf.mark_repeats();
        Ok(conf)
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
        winners.sort_by_key(|&(line, ..)| line);
        winners
            .into_iter()
            .flat_map(|(_, key, value)| key.settings.iter().map(move |&it| (it, value.clone())))
    }

    /// Whether the format has a key for a setting.
    pub fn carries(setting: &Setting) -> bool {
        Key::all().iter().flat_map(|key| &key.settings).any(|it| it.key() == setting.key())
    }

    /// The last line that gives a key a usable value.
    fn winner(&self, key: &Key) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| std::ptr::eq(entry.key, key) && entry.value.is_some())
    }

    fn mark_repeats(&mut self) {
        for key in Key::all() {
            let Some(last) = self.winner(key).map(|entry| entry.line) else { continue };
            for earlier in self
                .entries
                .iter()
                .filter(|it| std::ptr::eq(it.key, key) && it.value.is_some() && it.line < last)
            {
                let index = self.notes.partition_point(|note| note.line <= earlier.line);
                self.notes[index].fate = Fate::Repeated(last + 1);
            }
        }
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
