//! Importing and exporting configuration files and weight profiles.

use std::sync::Arc;

use arbiter_arena::scenario::{Conf, Fate, InputError, Profile, Settings};
use leptos::prelude::*;

use crate::browser;
use crate::browser::storage::{Key, Store};
use crate::state::App;
use crate::state::lab::Bench;
use crate::state::lab::imported::Imported;
use crate::widgets::words;

/// What pasted text is called.
pub const PASTED: &str = "pasted.conf";

impl App {
    pub fn import_conf(self, name: &str, bytes: &[u8]) -> Result<(), InputError> {
        let imported = self.take_conf(name, bytes)?;
        self.apply_conf(&imported.conf);
        self.open_lab(Bench::Files);
        Ok(())
    }

    /// Takes the file to export into, and leaves the settings as they are.
    pub fn take_conf(self, name: &str, bytes: &[u8]) -> Result<Arc<Imported>, InputError> {
        let conf = Conf::from_bytes(bytes)?;
        // Its owner may have made a comment of every line.
        let is_named_so = name != PASTED && name.to_lowercase().contains(".conf");
        let is_tidy = is_named_so && conf.notes().iter().all(|it| it.fate != Fate::Unreadable);
        if !conf.is_plausible() && !is_tidy {
            let cause =
                "it is neither a scenario, a link, a weight profile nor a configuration file";
            return Err(InputError::new("content", cause));
        }
        self.notices.current.set(None);
        let imported = Arc::new(Imported { name: name.into(), conf, is_whole: true });
        if !imported.store() && !self.layout.framing.is_embedded {
            self.notices.inform(
                "This file will have to be imported again after a reload, for lack of room.",
            );
        }
        self.lab.imported.set(Some(Arc::clone(&imported)));
        Ok(imported)
    }

    pub fn import_profile(self, profile: &Profile) {
        let count = words::count(profile.values().count() as u64, "weight");
        self.notices.inform(format!("The profile has set {count}. Undo takes that back."));
        self.apply(&profile.values().collect());
    }

    /// In place of what earlier files have set.
    pub fn apply_conf(self, conf: &Conf) {
        // The file would make both runs alike, or else reach only one of them.
        if self.runs.is_comparing() {
            self.compare_with(None, true);
        }
        let earlier = self.saved.notes.read_untracked().file.clone();
        self.lay(
            |notes| &mut notes.file,
            |document| {
                earlier.lift(document);
                document.set_all_for_whole_run(conf.values());
            },
        );
    }

    pub fn remove_conf(self) {
        let layer = self.saved.notes.read_untracked().file.clone();
        self.edit(|document| layer.lift(document));
        Store::Tab.remove(Key::LabFile);
        self.lab.imported.set(None);
    }

    /// The imported file with its changes, or without the whole of one, just our keys.
    pub fn export_conf(self) {
        self.return_to_work();
        match self.lab.imported.get_untracked().filter(|file| file.is_whole) {
            Some(file) => {
                browser::download(&file.name, &file.conf.rewritten(&self.exported_settings()));
            }
            None => self.export_own_keys(),
        }
    }

    pub fn export_own_keys(self) {
        self.download("playerbots.conf", &Conf::write(&self.exported_settings()));
    }

    /// Those of this tick. Where neither the scenario nor an import into it has said anything of a
    /// setting, the file's value stays, so that an export from another scenario does not wipe it.
    pub fn exported_settings(self) -> Settings {
        let (mut settings, own) = self.runs.with_run(|run| {
            (run.settings().clone(), run.scenario().document().setting_histories())
        });
        let (file, notes) = (self.lab.imported.get_untracked(), self.saved.notes.read_untracked());
        for (setting, value) in file.iter().flat_map(|file| file.conf.values()) {
            if !own.contains_key(setting.key()) && !notes.file.has_covered(setting.key()) {
                setting.write(settings.tuning_mut(), &value);
            }
        }
        settings
    }
}
