//! Files that are chosen or dropped, of whatever kind.

use arbiter_arena::scenario::{BrainFile, FileKind, InputError, Profile, decode, limits};
use arbiter_arena::teaching::{Lesson, read_link};
use leptos::ev;
use leptos::prelude::*;

use super::backup::BACKUP_BYTES;
use crate::browser;
use crate::browser::input::typing;
use crate::state::App;

impl App {
    pub fn open_chosen_file(self, event: &ev::Event) {
        if let Some(file) = browser::take_files(&event_target(event)).pop() {
            self.open_file(file);
        }
    }

    /// An open dialog that collects files, such as answers or a tournament's entries, gets them all.
    pub fn open_dropped_files(self, files: &web_sys::FileList) {
        if browser::give_files("dialog[open] input[type=file][multiple]", files).is_some() {
            return;
        }
        match files.get(0) {
            Some(file) if files.length() == 1 => self.open_file(file),
            _ => self.notices.warn("Nothing was opened. Drop one file at a time, or drop several on Lab, Tournament, or on Share, Mark answers."),
        }
    }

    fn open_file(self, file: web_sys::File) {
        leptos::task::spawn_local(async move {
            match read_within_limit(&file).await {
                Some(bytes) => _ = self.open_bytes(&file.name(), &bytes),
                None => self.notices.complain(
                    "Nothing was opened.",
                    &InputError::new(file.name(), "the browser cannot read it"),
                ),
            }
        });
    }

    /// Opens a scenario or a link, or imports any other file that the page knows. Says whether that worked.
    pub fn open_bytes(self, name: &str, bytes: &[u8]) -> bool {
        typing::finish();
        self.return_to_work();
        let lesson = Lesson::in_link(decode(bytes).trim()).and_then(Result::ok);
        let opened = match FileKind::of(name, bytes) {
            _ if let Some(lesson) = lesson => {
                self.open_lesson(lesson);
                Ok(())
            }
            FileKind::Scenario | FileKind::Link => read_link(bytes).map(|it| self.open(it, false)),
            FileKind::Profile => Profile::from_bytes(bytes).map(|it| self.import_profile(&it)),
            FileKind::Brain => BrainFile::from_bytes(bytes).and_then(|it| self.import_brain(&it)),
            FileKind::Backup => self.import_backup(bytes),
            FileKind::Conf => self.import_conf(name, bytes),
        };
        opened
            .map_err(|error| self.notices.complain("Nothing was opened.", &error.within(name)))
            .is_ok()
    }
}

/// One byte over the limit for its kind is enough to refuse a file.
async fn read_within_limit(file: &web_sys::File) -> Option<Vec<u8>> {
    let start = browser::read_file(file, limits::BYTES + 1).await?;
    if start.len() > limits::BYTES && FileKind::of(&file.name(), &start) == FileKind::Backup {
        return browser::read_file(file, BACKUP_BYTES + 1).await;
    }
    Some(start)
}
