//! Importing and exporting configuration files and weight profiles.

use std::sync::Arc;

use arbiter_arena::scenario::{Conf, Fate, InputError, Profile};

use crate::commands::compare;
use crate::host::Store;
use crate::saved::storage::StorageKey;
use crate::state::Workspace;
use crate::state::lab::form::Bench;
use crate::state::lab::imported::Imported;
use crate::state::layout::Dialog;
use crate::steps::{Handled, editing, opening};
use crate::words;

/// What pasted text is called.
pub const PASTED: &str = "pasted.conf";

pub(super) fn open_bench(workspace: &mut Workspace, bench: Bench) {
    opening::open_dialog(workspace, Dialog::Lab);
    workspace.lab.form.bench = bench;
}

pub(crate) fn import_profile(workspace: &mut Workspace, profile: &Profile) -> Handled {
    editing::edit(workspace, &|document| document.set_all_for_whole_run(profile.values()))?;
    let count = words::count(profile.values().count() as u64, "weight");
    workspace.notices.inform(format!("The profile has set {count}. Undo takes that back."));
    Ok(())
}

pub(crate) fn import_conf(workspace: &mut Workspace, name: &str, bytes: &[u8]) -> Handled {
    take_conf(workspace, name, bytes)?;
    open_bench(workspace, Bench::Files);
    // The file has been opened, also where a task forbids its settings.
    if let Err(error) = apply_conf(workspace) {
        workspace.notices.complain("Its settings were not applied.", &error);
    }
    Ok(())
}

pub(super) fn take_conf(workspace: &mut Workspace, name: &str, bytes: &[u8]) -> Handled {
    let conf = Conf::from_bytes(bytes)?;
    // Its owner may have made a comment of every line.
    let is_named_so = name != PASTED && name.to_lowercase().contains(".conf");
    let is_tidy = is_named_so && conf.notes().iter().all(|note| note.fate != Fate::Unreadable);
    if !conf.is_plausible() && !is_tidy {
        let cause = "it is neither a scenario, a link, a weight profile nor a configuration file";
        return Err(InputError::new("content", cause));
    }
    let imported = Imported { name: name.into(), conf, is_whole: true };
    if imported.store(&workspace.storage) || workspace.layout.framing.is_embedded {
        workspace.notices.clear();
    } else {
        workspace
            .notices
            .inform("This file will have to be imported again after a reload, for lack of room.");
    }
    workspace.lab.imported = Some(Arc::new(imported));
    Ok(())
}

/// In place of what earlier files have set.
pub(super) fn apply_conf(workspace: &mut Workspace) -> Handled {
    let Some(file) = workspace.lab.imported.clone() else { return Ok(()) };
    // The file would make both runs alike, or else reach only one of them.
    if workspace.runs.is_comparing() {
        compare::set_rival(workspace, None)?;
    }
    let (before, earlier) =
        (Arc::clone(workspace.runs.scenario()), workspace.saved.notes.file.clone());
    editing::edit(workspace, &|document| {
        earlier.lift(document);
        document.set_all_for_whole_run(file.conf.values());
    })?;
    workspace.saved.notes.file.cover(before.document(), workspace.runs.document());
    Ok(())
}

pub(super) fn remove_conf(workspace: &mut Workspace) -> Handled {
    workspace.storage.remove(Store::Tab, StorageKey::LabFile);
    workspace.lab.imported = None;
    let layer = workspace.saved.notes.file.clone();
    editing::edit(workspace, &|document| layer.lift(document))
}

pub(super) fn export_conf(workspace: &mut Workspace) {
    opening::return_to_work(workspace);
    match &workspace.lab.imported {
        Some(file) if file.is_whole => {
            let bytes = file.conf.rewritten(&workspace.exported_settings());
            workspace.effects.download(&file.name, bytes);
        }
        _ => export_own_keys(workspace),
    }
}

pub(super) fn export_own_keys(workspace: &mut Workspace) {
    let text = Conf::write(&workspace.exported_settings());
    workspace.effects.download("playerbots.conf", text);
}
