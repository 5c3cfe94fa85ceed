//! All saved work and the progress in the lessons, as one file.

use std::collections::{BTreeMap, BTreeSet};

use arbiter_arena::scenario::{InputError, check_size, decode};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::browser;
use crate::state::App;
use crate::state::study::Standing;
use crate::state::work::shelf::Kept;
use crate::state::work::{Work, shelf};
use crate::widgets::words;

const VERSION: u32 = 1;

const MOST_WORKS: usize = 1000;

#[derive(Serialize, Deserialize)]
struct Backup {
    /// The format's version. The key tells the file from a scenario.
    arbiter_arena_backup: u32,
    #[serde(default)]
    work: Vec<Work>,
    #[serde(default)]
    lessons: BTreeMap<String, Standing>,
}

impl App {
    pub fn export_backup(self) {
        self.save();
        let (work, lessons) = (shelf::all(), self.study.all_progress());
        let backup = Backup { arbiter_arena_backup: VERSION, work, lessons };
        let json = serde_json::to_string_pretty(&backup).expect("a backup's keys are all strings");
        self.download("arbiter-arena-work.json", &json);
    }

    /// Adds to what is here, and replaces nothing.
    pub fn import_backup(self, bytes: &[u8]) -> Result<(), InputError> {
        let Backup { work, lessons, .. } = Backup::read(bytes)?;
        let here = shelf::all();
        let is_here = |work: &Work| {
            let is_same = |it: &Work| it.id == work.id && it.edition == work.edition;
            here.iter().any(|it| it.fragment == work.fragment || is_same(it))
        };
        let mut new: Vec<Work> =
            work.into_iter().map(Work::with_id).filter(|it| !is_here(it)).collect();
        let mut ids: BTreeSet<String> = here.iter().map(|it| it.id.clone()).collect();
        ids.insert(self.saved.id.get_untracked());
        for work in &mut new {
            work.is_own = true;
            if !ids.insert(work.id.clone()) {
                work.id = browser::unique_name();
            }
        }
        let kept = shelf::put(&new);
        let lesson_count = lessons.len() as u64;
        let is_progress_kept = self.study.add_progress(lessons);
        self.saved.refresh_shelf();
        let count = words::count(new.len() as u64, "new piece");
        let text = format!(
            "Imported {count} of work, and the progress in {}.",
            words::count(lesson_count, "lesson")
        );
        match kept == Kept::InBrowser && is_progress_kept {
            true => self.notices.inform(text),
            false => self
                .notices
                .warn(text + " This browser has no room for all that, so keep the file."),
        }
        Ok(())
    }
}

impl Backup {
    fn read(bytes: &[u8]) -> Result<Self, InputError> {
        check_size(bytes.len())?;
        let text = decode(bytes);
        let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
        let backup: Self = serde_path_to_error::deserialize(&mut reader)
            .map_err(|error| InputError::new(error.path(), error.inner()))?;
        if backup.arbiter_arena_backup != VERSION {
            let cause = format!("this Arbiter Arena reads version {VERSION} alone");
            return Err(InputError::new("arbiter_arena_backup", cause));
        }
        if backup.work.len() > MOST_WORKS {
            return Err(InputError::new(
                "work",
                format!("it has over the limit of {MOST_WORKS} entries"),
            ));
        }
        Ok(backup)
    }
}
