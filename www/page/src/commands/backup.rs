//! All saved work and the progress in the lessons, as one file.

use std::collections::BTreeSet;

use arbiter_arena::scenario::{InputError, decode};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::browser;
use crate::state::App;
use crate::state::study::Progress;
use crate::state::work::entries::Entries;
use crate::state::work::shelf::Kept;
use crate::state::work::{Work, shelf};
use crate::widgets::words;

const VERSION: u32 = 1;

/// Many times what a browser stores, so that whatever has been exported can be imported.
pub const BACKUP_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Backup<W> {
    /// The format's version. The key tells the file from a scenario.
    arbiter_arena_backup: u32,
    #[serde(default)]
    work: W,
    #[serde(default)]
    lessons: Progress,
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
        let Backup { work, lessons, .. } = read(bytes)?;
        let mut new = Entries::sort_out(work);
        let here = shelf::all().work;
        let content = |work: &Work| (work.fragment.clone(), work.notes.own_part());
        let contents: BTreeSet<_> = here.iter().map(content).collect();
        let editions: BTreeSet<_> = here.iter().map(|work| (&work.id, &work.edition)).collect();
        new.work.retain(|work| {
            !contents.contains(&content(work)) && !editions.contains(&(&work.id, &work.edition))
        });
        let mut ids: BTreeSet<String> = here.iter().map(|it| it.id.clone()).collect();
        ids.insert(self.saved.id.get_untracked());
        for work in &mut new.work {
            if !ids.insert(work.id.clone()) {
                work.id = browser::unique_name();
            }
        }
        let kept = shelf::put_all(&new);
        let mut text = format!(
            "Imported {} of work, and the progress in {}.",
            words::count(new.work.len() as u64, "new piece"),
            words::count(lessons.len() as u64, "lesson")
        );
        if !new.damaged.is_empty() {
            let damaged = words::count(new.damaged.len() as u64, "damaged item");
            text += &format!(" It also has {damaged}, which cannot be opened.");
        }
        let is_progress_kept = self.study.add_progress(lessons);
        self.saved.refresh_shelf();
        if kept == Kept::InBrowser && is_progress_kept {
            self.notices.inform(text);
        } else {
            self.notices.warn(text + " This browser has no room for all that, so keep the file.");
        }
        Ok(())
    }
}

fn read(bytes: &[u8]) -> Result<Backup<Vec<Box<RawValue>>>, InputError> {
    if bytes.len() > BACKUP_BYTES {
        return Err(InputError::new("size", "it is over the limit of 256 MB for saved work"));
    }
    let text = decode(bytes);
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let backup: Backup<_> = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| InputError::new(error.path(), error.inner()))?;
    if backup.arbiter_arena_backup != VERSION {
        let cause = format!("this Arbiter Arena reads version {VERSION} alone");
        return Err(InputError::new("arbiter_arena_backup", cause));
    }
    Ok(backup)
}
