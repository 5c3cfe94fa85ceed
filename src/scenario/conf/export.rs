//! Settings as a configuration file: a new one, or the user's own with as little changed as can be.

use super::keys::{ConfKey, Section};
use super::lines::Lines;
use super::note::WEIGHTS_RANK_NOTHING;
use super::statement::Statement;
use super::{Conf, ConfLine};
use crate::scenario::{SettingValue, Settings};
use crate::sorting::Sort;

/// A sentence names this many keys at most.
const MOST_LISTED: usize = 12;

/// What will not get from here to a server's bots. Each is a list of keys.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caveats {
    /// Changed settings that we write no key for.
    pub not_carried: Vec<String>,
    /// DPS keys for which melee and ranged differ, so that only one of the two is written.
    pub merged: Vec<String>,
    /// Changed keys that the published server module does not read: all but the six base weights.
    pub ignored_by_server: Vec<String>,
    /// Keys that a server would read otherwise than we do, unless the file is
    /// [mended](Conf::mended).
    pub misread: Vec<String>,
    /// The rest of [`sentences`](Self::sentences).
    remarks: Vec<String>,
}

impl Conf {
    /// A new file with all of our keys. It has no sections, of which a server would complain.
    pub fn write(settings: &Settings) -> String {
        let empty = Self::empty();
        ConfKey::all().iter().map(|key| key.line(&empty.wanted(key, settings)) + "\n").collect()
    }

    /// This file, byte for byte, except where a value has to change or be added for it to give these settings.
    pub fn rewritten(&self, settings: &Settings) -> Vec<u8> {
        let (mut lines, mut added) = (self.lines.clone(), Vec::new());
        for (key, value) in self.changes(settings) {
            let Some(last) = self.entries_of(key).next_back() else {
                added.push(key.line(&value));
                continue;
            };
            // A server goes by an earlier line if it cannot match the last.
            for entry in [last].into_iter().chain(self.last_on_server(key)) {
                let text = self.lines.text(entry.line);
                lines.replace(entry.line, &with_value(text, &key.write(&value)));
            }
        }
        let last_weight = self.entries.iter().rfind(|entry| entry.key.section == Section::Other);
        lines.add_after(last_weight.map_or(lines.last(), |entry| entry.line), &added);
        lines.into_bytes()
    }

    /// What [`rewritten`](Self::rewritten) cannot pass on. For [`write`](Self::write), ask an empty file.
    pub fn caveats(&self, settings: &Settings) -> Caveats {
        let lost = settings.changed().filter(|it| !Self::carries(it));
        let is_merged = |key: &&ConfKey| {
            key.settings.windows(2).any(|pair| settings.get(pair[0]) != settings.get(pair[1]))
        };
        let unread = self.changes(settings).filter(|(key, _)| !key.is_read_by_server());
        let written = self.reread(settings);
        let mut misread = written.misread_entries();
        misread.order_by_key(|(entry, _)| entry.line);
        let mut remarks: Vec<_> =
            ConfKey::all().iter().filter(is_merged).map(|key| self.merger(key, settings)).collect();
        remarks.extend(written.remarks_on_weights(settings));
        if self.entries.is_empty() && !self.notes.is_empty() {
            remarks.push(
                "This file has none of our keys. It may be another module's, which would \
                ignore those that are added."
                    .into(),
            );
        }
        Caveats {
            not_carried: lost.map(|it| it.key().into()).collect(),
            merged: ConfKey::all().iter().filter(is_merged).map(|key| key.name.clone()).collect(),
            ignored_by_server: unread.map(|(key, _)| key.whole_name().into()).collect(),
            misread: misread.into_iter().map(|(entry, _)| place_of(entry)).collect(),
            remarks,
        }
    }

    /// What there is to say of the only keys of ours that a server reads.
    fn remarks_on_weights(&self, settings: &Settings) -> Vec<String> {
        let weights = || ConfKey::all().iter().filter(|key| key.is_read_by_server());
        let mut remarks = Vec::new();
        if weights().map(|key| key.settings[0]).any(|it| settings.get(it) != it.default_value()) {
            remarks.push(WEIGHTS_RANK_NOTHING.into());
        }
        let on_server = weights().filter_map(|key| self.read_well_by_server(key));
        for entry in on_server.filter(|entry| entry.value.is_none()) {
            let place = place_of(entry);
            remarks.push(format!("A server would use {place}, whose value was refused here."));
        }
        remarks
    }

    /// The file that [`rewritten`](Self::rewritten) gives.
    #[doc(hidden)]
    pub fn reread(&self, settings: &Settings) -> Self {
        Self::read(&Lines::split(&self.rewritten(settings)))
    }

    /// Says which of a DPS key's two values is written.
    fn merger(&self, key: &ConfKey, settings: &Settings) -> String {
        let written = self.wanted(key, settings);
        let [melee, ranged] = [0, 1].map(|index| settings.get(key.settings[index]));
        let (taken, loser, lost) =
            if melee == written { ("melee", "ranged", ranged) } else { ("ranged", "melee", melee) };
        format!(
            "Melee and ranged differ, but have to share {}. It gets the {taken} value, {written}, \
             and so {loser} bots lose their {lost}.",
            key.name
        )
    }

    /// A file with nothing in it.
    pub fn empty() -> Self {
        Self::from_bytes(&[]).expect("nothing is within every limit")
    }

    fn changes(
        &self,
        settings: &Settings,
    ) -> impl Iterator<Item = (&'static ConfKey, SettingValue)> {
        let wanted = ConfKey::all().iter().map(|key| (key, self.wanted(key, settings)));
        wanted.filter(|(key, value)| *value != self.present(key))
    }

    /// The file's value as a setting would hold it, which may be with fewer digits.
    fn present(&self, key: &ConfKey) -> SettingValue {
        let (setting, mut settings) = (key.settings[0], Settings::default());
        if let Some(value) = self.winner(key).and_then(|it| it.value.as_ref()) {
            setting.write(&mut settings.tuning, value);
        }
        settings.get(setting)
    }

    /// The value to write. Of a DPS key's two settings, it is the first that has been changed.
    fn wanted(&self, key: &ConfKey, settings: &Settings) -> SettingValue {
        let present = self.present(key);
        key.settings
            .iter()
            .map(|it| settings.get(it))
            .find(|value| *value != present)
            .unwrap_or(present)
    }
}

impl Caveats {
    /// All that there is to say, a point at a time.
    pub fn sentences(&self) -> Vec<String> {
        let lists = [
            ("The export has no key for", &self.not_carried),
            ("The published server module would ignore the change to", &self.ignored_by_server),
            ("Unless the file is mended, a server would misread", &self.misread),
        ];
        lists
            .iter()
            .filter(|(_, keys)| !keys.is_empty())
            .map(|(lead, keys)| format!("{lead} {}.", listed(keys)))
            .chain(self.remarks.iter().cloned())
            .collect()
    }
}

/// A line with a new value. Whatever follows a number, such as a remark, stays.
fn with_value(mut line: String, value: &str) -> String {
    if let Statement::Pair(pair) = Statement::parse(&line) {
        let end = match pair.number(&line).len() {
            0 => pair.span.end,
            length => pair.span.start + length,
        };
        line.replace_range(pair.span.start..end, value);
    }
    line
}

fn place_of(entry: &ConfLine) -> String {
    format!("{} (line {})", entry.key.whole_name(), entry.line + 1)
}

fn listed(keys: &[String]) -> String {
    match keys.split_at_checked(MOST_LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => keys.join(", "),
    }
}
