//! Saving after every edit. Own work is on the shelf from its first edit on, so nothing has to be
//! rescued when something else is opened, and two tabs never write over each other.

use arbiter_arena::scenario::Link;
use arbiter_arena::session::Version;
use serde::{Deserialize, Serialize};

use crate::host::Store;
use crate::saved::shelf::Kept;
use crate::saved::storage::StorageKey;
use crate::saved::work::{Work, hash};
use crate::state::Workspace;
use crate::state::notices::Notice;
use crate::state::saved_work::SavedState;
use crate::state::study::StudyTask;
use crate::words;

/// Real time that a reload may spend on writing, and again on reading, the steps to undo.
const UNDO_BUDGET_MS: f64 = 400.0;

/// Their links together, so that they leave room in the tab's store for the work itself.
const UNDO_BYTES: usize = 1 << 20;

const NOT_KEEPING: &str =
    "This browser is not keeping your work. Use Save file or Share to keep it.";

/// The steps to undo and to redo, as links, the nearest first.
#[derive(Serialize, Deserialize)]
struct UndoSteps {
    edition: String,
    stacks: [Vec<String>; 2],
}

/// A drag is saved once it is let go.
pub fn save_if_changed(workspace: &mut Workspace) {
    let is_in_gesture = workspace.runs.session.history.is_in_gesture();
    if is_in_gesture || workspace.saved.last_saved == Some(saved_state(workspace)) {
        return;
    }
    let is_kept = store_work(workspace) == Kept::InBrowser;
    workspace.saved.last_saved = Some(saved_state(workspace));

    let warning = Notice::Error(NOT_KEEPING.into());
    let is_at_stake = workspace.saved.is_own && !workspace.layout.framing.is_embedded;
    match &workspace.notices.current {
        Some(notice) if *notice == warning && (is_kept || !is_at_stake) => {
            workspace.notices.clear()
        }
        // The reason for a refusal, or for a pause, is the more urgent.
        None | Some(Notice::Info(_)) if !is_kept && is_at_stake => workspace.notices.show(warning),
        _ => {}
    }
}

fn saved_state(workspace: &Workspace) -> SavedState {
    let Workspace { runs, saved, study, playback, .. } = workspace;
    SavedState {
        openings: saved.openings,
        version: runs.session.version(),
        notes: saved.notes.clone(),
        bookmark: study.bookmark(),
        student: study.name_on_answer(),
        is_own: saved.is_own,
        is_playing: playback.is_playing,
        is_overlaid: runs.is_overlaid,
        edits_both: runs.session.edits_both,
    }
}

/// Writes the work on screen to storage.
pub fn store_work(workspace: &mut Workspace) -> Kept {
    if workspace.saved.viewing.is_some() && !adopt_viewed_run(workspace) {
        return Kept::InBrowser;
    }
    let mut work = work_on_screen(workspace);
    let Workspace { saved, storage, host, .. } = workspace;
    let shelved = saved.shelf.find(&work.id);
    let is_from_other_tab =
        |other: &Work| other.edition != saved.base_edition && other.edition != work.edition;
    if shelved.as_ref().is_some_and(is_from_other_tab) {
        if work.edition == saved.base_edition {
            // That tab has gone on with it, and this one has nothing to add.
            storage.write(Store::Tab, StorageKey::Work, &work);
            return Kept::InBrowser;
        }
        work.id = host.unique_id();
    } else if shelved.is_some() && !work.is_own {
        saved.shelf.remove(&work.id);
    }
    saved.continue_with(&work);
    let kept = if work.is_own { saved.shelf.put(&work) } else { Kept::UntilReload };
    storage.write(Store::Tab, StorageKey::Work, &work);
    let opens_next_time = saved.shelf.show_next_time(&work);
    saved.read_shelf();
    if opens_next_time { Kept::InBrowser } else { kept }
}

/// An edit makes one of the lab's runs a piece of work, unless a task waits. Says whether it has.
fn adopt_viewed_run(workspace: &mut Workspace) -> bool {
    let Workspace { saved, notices, .. } = workspace;
    if !saved.is_own {
        return false;
    }
    if saved.viewing.as_ref().is_some_and(|viewing| viewing.work.bookmark.is_some()) {
        notices.inform("This is a replay, and changes to it are not kept. Back to my work returns to the task.");
        return false;
    }
    saved.viewing = None;
    notices.inform("With this edit, the run has become a piece of work of its own.");
    true
}

pub fn work_on_screen(workspace: &Workspace) -> Work {
    let Workspace { saved, study, playback, host, .. } = workspace;
    let mut link = workspace.link_without_checksum();
    link.student = study.name_on_answer();
    let rival = link.comparison().as_ref().map(|other| other.rival.to_json()).unwrap_or_default();
    let own_notes = saved.notes.own_part();
    // A lesson can be had again at any time.
    let is_untouched_lesson =
        |task: &StudyTask| task.lesson.is_some() && *task.start == link.scenario;
    let is_bare_lesson =
        own_notes.is_empty() && study.task.as_ref().is_some_and(is_untouched_lesson);
    let kind = match &study.task {
        Some(StudyTask { lesson: Some(lesson), .. }) => words::lesson(lesson) + ": ",
        Some(_) => "Answer to ".into(),
        None => String::new(),
    };
    Work {
        title: format!("{kind}{}, {}", words::title(&link.scenario), host.date_and_time()),
        fragment: link.fragment(),
        is_playing: playback.is_playing,
        is_own: saved.is_own && !is_bare_lesson,
        id: saved.id.clone(),
        edition: hash(&(link.scenario.to_json() + &rival + &own_notes)),
        saved_at: host.unix_time_ms(),
        bookmark: study.bookmark(),
        notes: saved.notes.clone(),
    }
}

/// As many as there are time and room for.
pub fn store_undo_steps(workspace: &Workspace) {
    let Workspace { runs, storage, host, .. } = workspace;
    let (deadline_ms, mut bytes) = (host.now_ms() + UNDO_BUDGET_MS, 0);
    let stacks = runs.session.history.stacks().map(|stack| {
        let mut links = Vec::new();
        for version in stack.iter().rev().take_while(|_| host.now_ms() < deadline_ms) {
            let link = version.to_link().fragment();
            bytes += link.len();
            if bytes > UNDO_BYTES {
                break;
            }
            links.push(link);
        }
        links
    });
    let steps = UndoSteps { edition: work_on_screen(workspace).edition, stacks };
    if !storage.write(Store::Tab, StorageKey::Undo, &steps) {
        storage.remove(Store::Tab, StorageKey::Undo);
    }
}

pub fn restore_undo_steps(workspace: &mut Workspace, work: &Work) {
    let Workspace { runs, storage, host, .. } = workspace;
    let stored: Option<UndoSteps> = storage.read(Store::Tab, StorageKey::Undo);
    storage.remove(Store::Tab, StorageKey::Undo);
    let Some(steps) = stored.filter(|steps| steps.edition == work.edition) else { return };
    let deadline_ms = host.now_ms() + UNDO_BUDGET_MS;
    runs.session.history.set_stacks(steps.stacks.map(|links| {
        let in_time = links.iter().take_while(|_| host.now_ms() < deadline_ms);
        let mut stack: Vec<_> =
            in_time.map_while(|link| Link::parse(link).ok().map(Version::from)).collect();
        stack.reverse();
        stack
    }));
}
