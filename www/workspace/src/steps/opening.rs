//! Leaving one piece of work for another. Nothing here touches the present work until the new
//! scenario has been read whole.

use arbiter_arena::scenario::{Attempt, Comparison, Link, Pane, Scenario};
use arbiter_arena::teaching::Lesson;

use super::{Handled, saving, showing};
use crate::host::Store;
use crate::saved::shelf::Kept;
use crate::saved::storage::StorageKey;
use crate::saved::work::{Bookmark, Work};
use crate::state::Workspace;
use crate::state::layout::Dialog;
use crate::state::notices::Notice;
use crate::state::study::StudyTask;

/// Opens a link at its tick. One with an assignment opens as a task, with the repairs that have
/// been made to it here.
pub fn open(workspace: &mut Workspace, link: Link, is_playing: bool) -> Handled {
    if let Some(repairs) = earlier_answer(workspace, &link) {
        return resume_task(workspace, &repairs, "assignment");
    }
    open_afresh(workspace, link);
    showing::play_if(workspace, is_playing);
    Ok(())
}

/// As [`open`], without any earlier repairs.
pub fn open_afresh(workspace: &mut Workspace, mut link: Link) {
    let is_repaired = match link.attempt() {
        Some(Attempt::Assignment(start)) => *start != link.scenario,
        Some(Attempt::Lesson(name)) => {
            Lesson::named(name).is_ok_and(|lesson| lesson.start() != link.scenario)
        }
        None => false,
    };
    // An embedded arena is there for its reader to solve.
    let is_handed_in =
        link.student.is_some() || is_repaired && !workspace.layout.framing.is_embedded;
    if link.attempt().is_none() && link.scenario.document().assignment.is_some() {
        *link.attempt_mut() = Some(Attempt::Assignment(link.scenario.clone()));
    }
    let work = Work { bookmark: is_handed_in.then(Bookmark::handed_in), ..new_work(workspace) };
    open_as(workspace, link, &work);
}

pub fn open_lesson(workspace: &mut Workspace, lesson: &'static Lesson) -> Handled {
    let id = format!("lesson/{}", lesson.name());
    if let Some(repairs) = workspace.saved.shelf.find(&id) {
        return resume_task(workspace, &repairs, "lesson");
    }
    open_as(workspace, StudyTask::of_lesson(lesson).link(), &Work::new(id));
    Ok(())
}

/// Goes on with earlier work.
pub fn resume(workspace: &mut Workspace, work: &Work) -> Handled {
    open_as(workspace, Link::parse(&work.fragment)?, work);
    Ok(())
}

/// Opens a link just as it is, and goes on with it as `work`.
pub fn open_as(workspace: &mut Workspace, link: Link, work: &Work) {
    return_to_work(workspace);
    if link.attempt().is_some() && workspace.study.task.is_none() {
        workspace.saved.sandbox = Some(saving::work_on_screen(workspace));
        workspace.storage.write(Store::Tab, StorageKey::Sandbox, &workspace.saved.sandbox);
    }
    let leaves_own_work = workspace.saved.is_own
        && workspace.saved.id != work.id
        && !workspace.layout.framing.is_embedded;
    let kept = leaves_own_work.then(|| saving::store_work(workspace));
    let is_foreign = link.revision != Link::current_revision();
    let (tick, checksum) = (link.tick, link.checksum.clone());
    showing::show(workspace, link, work);

    let mut remarks = Vec::from_iter(kept.map(fate_of_earlier_work));
    if is_foreign {
        remarks.push(
            "This comes from another revision of the engine, so the fight may differ.".into(),
        );
    } else {
        workspace.runs.expected_checksum = checksum.map(|checksum| (tick, checksum));
    }
    match kept {
        Some(Kept::InTab | Kept::UntilReload) => workspace.notices.warn(remarks.join(" ")),
        _ if remarks.is_empty() => workspace.notices.clear(),
        _ => workspace.notices.inform(remarks.join(" ")),
    }
}

/// Ends the viewing of one of the lab's runs, if there is one.
pub fn return_to_work(workspace: &mut Workspace) {
    let Some(viewing) = workspace.saved.viewing.take() else { return };
    match Link::parse(&viewing.work.fragment) {
        Ok(link) => {
            showing::show(workspace, link, &viewing.work);
            workspace.runs.session = viewing.session;
        }
        Err(error) => workspace.notices.complain("Your work could not be opened again.", &error),
    }
}

pub fn open_dialog(workspace: &mut Workspace, dialog: Dialog) {
    match dialog {
        Dialog::Lab | Dialog::Lessons | Dialog::Gallery => return_to_work(workspace),
        // These are about the tick at which they open.
        Dialog::Share | Dialog::Strategies => workspace.playback.is_playing = false,
        _ => {}
    }
    workspace.layout.settings_search.clear();
    workspace.layout.manual_page = None;
    workspace.layout.dialog = Some(dialog);
}

pub fn new_work(workspace: &Workspace) -> Work {
    Work::new(workspace.host.unique_id())
}

/// One fight twice: with direct calls, and with the arbiter.
pub fn first_visit(workspace: &Workspace) -> Link {
    // A frame without a link has a whole party, which the page around it may speak of.
    let name =
        if workspace.layout.framing.is_embedded { "void-zone" } else { showing::FIRST_FIGHT };
    let mut link = Link::new(Scenario::builtin(name).expect("it is built in"));
    let mut rival = link.scenario.clone();
    rival.set("movement.mode", "direct").expect("that is a setting");
    *link.comparison_mut() = Some(Comparison::new(rival, Pane::Right));
    link
}

/// The work that was last done here on the assignment that a link sets.
fn earlier_answer(workspace: &Workspace, link: &Link) -> Option<Work> {
    if link.attempt().is_some() || link.scenario.document().assignment.is_none() {
        return None;
    }
    let attempt = Attempt::Assignment(link.scenario.clone());
    let is_answer = |work: &Work| {
        work.bookmark.is_some_and(|bookmark| !bookmark.is_handed_in)
            && Link::parse(&work.fragment).is_ok_and(|answer| answer.attempt() == Some(&attempt))
    };
    workspace.saved.shelf.all().work.into_iter().find(is_answer)
}

fn resume_task(workspace: &mut Workspace, repairs: &Work, kind: &str) -> Handled {
    resume(workspace, repairs)?;
    if let None | Some(Notice::Info(_)) = workspace.notices.current {
        workspace
            .notices
            .inform(format!("This {kind} is as you left it. Start over takes your repairs back."));
    }
    Ok(())
}

fn fate_of_earlier_work(kept: Kept) -> String {
    let until = match kept {
        Kept::InBrowser => return "Your earlier work is kept under File, Saved work.".into(),
        Kept::InTab => "this tab closes",
        Kept::UntilReload => "you reload",
    };
    format!(
        "This browser has no room for your earlier work. It is in the gallery until {until}; \
         export it under Saved work."
    )
}
