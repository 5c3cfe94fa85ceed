//! Looking after what is saved, and taking it out of the browser and back in.

use std::collections::BTreeSet;

use crate::saved::shelf::Kept;
use crate::saved::work::Work;
use crate::saved::{backup, progress};
use crate::state::Workspace;
use crate::steps::{Handled, opening, saving, showing};
use crate::words;

#[derive(Clone, Debug)]
pub enum SavedWorkCommand {
    /// Downloads the open scenario.
    SaveFile,
    ExportAll,
    /// By its id. Work that is on screen stays there, until something else is opened.
    Delete(String),
    PutBack(String),
    /// The page is being left, or loaded again.
    PageHidden,
}

pub(super) fn handle(workspace: &mut Workspace, command: SavedWorkCommand) {
    match command {
        SavedWorkCommand::SaveFile => save_file(workspace),
        SavedWorkCommand::ExportAll => export_all(workspace),
        SavedWorkCommand::Delete(id) => delete(workspace, &id),
        SavedWorkCommand::PutBack(id) => put_back(workspace, &id),
        SavedWorkCommand::PageHidden => {
            // The work goes first, since the rest may take up its room.
            leave_page(workspace);
            workspace.lab.form.store(&workspace.storage);
        }
    }
}

pub(super) fn leave_page(workspace: &mut Workspace) {
    opening::return_to_work(workspace);
    workspace.runs.session.history.end_gesture();
    workspace.saved.last_saved = None;
    saving::save_if_changed(workspace);
    saving::store_undo_steps(workspace);
    showing::confirm_opening(workspace, &workspace.saved.id);
}

fn save_file(workspace: &mut Workspace) {
    let scenario = workspace.runs.scenario();
    let title = words::title(scenario).to_lowercase();
    let parts: Vec<_> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect();
    let stem = if parts.is_empty() { "scenario".into() } else { parts.join("-") };
    workspace.effects.download(&format!("{stem}.json"), scenario.to_json());
}

fn export_all(workspace: &mut Workspace) {
    let Workspace { saved, study, storage, effects, .. } = workspace;
    // Another tab may have got further.
    progress::add(storage, &mut study.progress, Default::default());
    effects.download(
        "arbiter-arena-work.json",
        backup::write(saved.shelf.all(), study.progress.clone()),
    );
}

fn delete(workspace: &mut Workspace, id: &str) {
    let saved = &mut workspace.saved;
    let Some(work) = saved.shelf.find(id) else { return };
    saved.shelf.remove(id);
    saved.deleted.push(work);
    saved.is_own &= saved.id != id;
    saved.read_shelf();
    // There may now be room for work that had none.
    saved.last_saved = None;
}

fn put_back(workspace: &mut Workspace, id: &str) {
    let saved = &mut workspace.saved;
    saved.read_shelf();
    let Some(work) = saved.deleted.iter().find(|work| work.id == id) else { return };
    saved.shelf.put(work);
    saved.is_own |= saved.id == id;
    saved.read_shelf();
}

/// Adds to what is here, and replaces nothing.
pub(super) fn import_backup(workspace: &mut Workspace, bytes: &[u8]) -> Handled {
    let (mut new, lessons) = backup::read(bytes)?;
    let here = workspace.saved.shelf.all().work;
    let content = |work: &Work| (work.fragment.clone(), work.notes.own_part());
    let contents: BTreeSet<_> = here.iter().map(content).collect();
    let editions: BTreeSet<_> = here.iter().map(|work| (&work.id, &work.edition)).collect();
    new.work.retain(|work| {
        !contents.contains(&content(work)) && !editions.contains(&(&work.id, &work.edition))
    });

    let mut taken_ids: BTreeSet<String> = here.iter().map(|work| work.id.clone()).collect();
    taken_ids.insert(workspace.saved.id.clone());
    for work in &mut new.work {
        if !taken_ids.insert(work.id.clone()) {
            work.id = workspace.host.unique_id();
        }
    }
    let mut text = format!(
        "Imported {} of work, and the progress in {}.",
        words::count(new.work.len() as u64, "new piece"),
        words::count(lessons.len() as u64, "lesson")
    );
    if !new.damaged.is_empty() {
        let damaged = words::count(new.damaged.len() as u64, "damaged item");
        text += &format!(" It also has {damaged}, which cannot be opened.");
    }
    let is_work_kept = workspace.saved.shelf.put_all(&new) == Kept::InBrowser;
    let is_progress_kept =
        progress::add(&workspace.storage, &mut workspace.study.progress, lessons);
    workspace.saved.read_shelf();
    if is_work_kept && is_progress_kept {
        workspace.notices.inform(text);
    } else {
        workspace.notices.warn(text + " This browser has no room for all that, so keep the file.");
    }
    Ok(())
}
