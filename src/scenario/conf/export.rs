//! Settings as a configuration file: a new one, or the user's own with as little changed as can be.

use super::Conf;
use super::keys::{ARBITER, ENABLE, Key, Section};
use super::lines::Lines;
use super::statement::Statement;
use crate::scenario::{Setting, SettingValue, Settings};

/// A sentence names this many keys at most.
const MOST_LISTED: usize = 12;

/// What will not get from here to a server's bots. Each is a list of keys.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caveats {
    /// Changed settings that the format has no key for.
    pub not_carried: Vec<String>,
    /// DPS keys for which melee and ranged differ, so that only one of the two is written.
    pub merged: Vec<String>,
    /// Changed keys that the published server module does not read: all but the six base weights.
    pub ignored_by_server: Vec<String>,
    /// Keys and headers that a server would read otherwise than we do, unless the file is
    /// [mended](Conf::mended).
    pub misread: Vec<String>,
    /// The rest of [`sentences`](Self::sentences).
    remarks: Vec<String>,
}

impl Conf {
    /// A new file with all of our keys.
    pub fn write(settings: &Settings) -> String {
        let empty = Self::empty();
        let lines = |section| {
            let keys = Key::all().iter().filter(|key| key.section == section);
            keys.map(|key| key.line(&empty.wanted(key, settings)) + "\n").collect::<String>()
        };
        format!(
            "[worldserver]\n{}\n[{ARBITER}]\n{}",
            lines(Section::Other),
            lines(Section::Arbiter)
        )
    }

    /// This file, byte for byte, except where a value has to change or be added for it to give these settings.
    pub fn rewritten(&self, settings: &Settings) -> Vec<u8> {
        let mut lines = self.lines.clone();
        let (mut weighting, mut arbiter) = (Vec::new(), Vec::new());
        for (key, value) in self.changes(settings) {
            let Some(entry) = self.entries.iter().rfind(|entry| std::ptr::eq(entry.key, key))
            else {
                if key.section == Section::Arbiter { &mut arbiter } else { &mut weighting }
                    .push(key.line(&value));
                continue;
            };
            let mut text = lines.text(entry.line);
            if let Statement::Pair(pair) = Statement::parse(&text) {
                text.replace_range(pair.span, &key.write(&value));
                lines.replace(entry.line, &text);
            }
        }
        let last_weight = self.entries.iter().rfind(|entry| entry.key.section == Section::Other);
        let before_arbiter = self.arbiter_header.and_then(|header| header.checked_sub(1));
        lines.add_after(
            last_weight.map(|entry| entry.line).or(before_arbiter).unwrap_or(lines.last()),
            &weighting,
        );
        if self.arbiter_header.is_none() && !arbiter.is_empty() {
            arbiter.splice(..0, [String::new(), format!("[{ARBITER}]")]);
        }
        lines.add_after(self.arbiter_header.unwrap_or(lines.last()), &arbiter);
        lines.into_bytes()
    }

    /// What [`rewritten`](Self::rewritten) cannot pass on. For [`write`](Self::write), ask an empty file.
    pub fn caveats(&self, settings: &Settings) -> Caveats {
        let is_lost = |it: &&Setting| !Self::carries(it) && settings.get(it) != it.default_value();
        let is_merged = |key: &&Key| {
            key.settings.windows(2).any(|pair| settings.get(pair[0]) != settings.get(pair[1]))
        };
        let unread = self.changes(settings).filter(|(key, _)| !key.is_read_by_server());
        let written = self.reread(settings);
        // An empty file stands for a new one, whose form is not the user's concern yet.
        let misread =
            written.notes.iter().filter(|it| it.on_server.is_some() && !self.notes.is_empty());
        let shared = Key::all().iter().filter(is_merged).map(|key| self.merger(key, settings));
        let is_foreign = self.entries.is_empty() && !self.notes.is_empty();
        let foreign = is_foreign.then(|| {
            "This file has none of our keys. It may be another module's, which would ignore those that are added.".into()
        });
        let no_enable = (!written.has_enable() && !self.notes.is_empty()).then(|| {
            format!("This file has no {ENABLE}. In the design, scoring is off until that is 1.")
        });
        Caveats {
            not_carried: Setting::all().iter().filter(is_lost).map(|it| it.key().into()).collect(),
            merged: Key::all().iter().filter(is_merged).map(|key| key.name.clone()).collect(),
            ignored_by_server: unread.map(|(key, _)| key.name.clone()).collect(),
            misread: misread.map(|note| format!("{} (line {})", note.key, note.line)).collect(),
            remarks: shared.chain(foreign).chain(no_enable).collect(),
        }
    }

    /// The file that [`rewritten`](Self::rewritten) gives.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn reread(&self, settings: &Settings) -> Self {
        Self::read(&Lines::split(&self.rewritten(settings)))
    }

    /// Says which of a DPS key's two values is written.
    fn merger(&self, key: &Key, settings: &Settings) -> String {
        let written = self.wanted(key, settings);
        let [melee, ranged] = [0, 1].map(|index| settings.get(key.settings[index]));
        let (taken, loser, lost) =
            if melee == written { ("melee", "ranged", ranged) } else { ("ranged", "melee", melee) };
        format!(
            "Melee and ranged differ, but have to share {}. It gets the {taken} value, {written}, and so {loser} bots lose their {lost}.",
            key.name
        )
    }

    /// A file with nothing in it.
    pub fn empty() -> Self {
        Self::from_bytes(&[]).expect("nothing is within every limit")
    }

    fn changes(&self, settings: &Settings) -> impl Iterator<Item = (&'static Key, SettingValue)> {
        let wanted = Key::all().iter().map(|key| (key, self.wanted(key, settings)));
        wanted.filter(|(key, value)| *value != self.present(key))
    }

    /// The file's value as a setting would hold it, which may be with fewer digits.
    fn present(&self, key: &Key) -> SettingValue {
        let (setting, mut settings) = (key.settings[0], Settings::default());
        if let Some(value) = self.winner(key).and_then(|it| it.value.as_ref()) {
            setting.write(&mut settings.tuning, value);
        }
        settings.get(setting)
    }

    /// The value to write. Of a DPS key's two settings, it is the first that has been changed.
    fn wanted(&self, key: &Key, settings: &Settings) -> SettingValue {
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
            ("A configuration file has no key for", &self.not_carried),
            (
                "The published server module reads only the six base weights, and would ignore the change to",
                &self.ignored_by_server,
            ),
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

fn listed(keys: &[String]) -> String {
    match keys.split_at_checked(MOST_LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => keys.join(", "),
    }
}
