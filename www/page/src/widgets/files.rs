//! Reading the files that are chosen or dropped.

use arbiter_arena::scenario::{FileKind, limits};
use arena_workspace::commands::OpenCommand;
use arena_workspace::saved::backup::BACKUP_BYTES;
use leptos::ev;
use leptos::prelude::*;

use crate::app::App;
use crate::browser;

/// A file's name, and its bytes.
pub type ChosenFile = (String, Vec<u8>);

/// Opens or imports the file that has been chosen in an input, whatever its kind.
pub fn open_chosen_file(app: App, event: &ev::Event) {
    open_files(app, browser::take_files(&event_target(event)));
}

pub fn open_files(app: App, files: Vec<web_sys::File>) {
    read_files(
        app,
        files,
        Box::new(move |files| {
            for (name, bytes) in files {
                app.send(OpenCommand::File { name, bytes });
            }
        }),
    );
}

/// Reads the files that have been chosen in an input, and then gives them to `take`.
pub fn read_chosen_files(
    app: App,
    event: &ev::Event,
    take: impl FnOnce(Vec<ChosenFile>) + 'static,
) {
    read_files(app, browser::take_files(&event_target(event)), Box::new(take));
}

fn read_files(app: App, files: Vec<web_sys::File>, take: Box<dyn FnOnce(Vec<ChosenFile>)>) {
    leptos::task::spawn_local(async move {
        let mut chosen = Vec::new();
        for file in files {
            let Some(bytes) = read_within_limit(&file).await else {
                return app.warn(format!(
                    "Nothing was opened. {}: the browser cannot read it",
                    file.name()
                ));
            };
            chosen.push((file.name(), bytes));
        }
        take(chosen);
    });
}

/// One byte over the limit for its kind is enough to refuse a file.
async fn read_within_limit(file: &web_sys::File) -> Option<Vec<u8>> {
    let start = browser::read_file(file, limits::BYTES + 1).await?;
    if start.len() > limits::BYTES && FileKind::of(&file.name(), &start) == FileKind::Backup {
        return browser::read_file(file, BACKUP_BYTES + 1).await;
    }
    Some(start)
}
