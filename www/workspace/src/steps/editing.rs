//! Changing the scenario. Every edit passes through [`change_session`].

use std::sync::Arc;

use arbiter_arena::scenario::{Document, EventAction};
use arbiter_arena::session::{Session, Since};
use arbiter_arena::world::Name;

use super::Handled;
use crate::state::selection::SelectedItem;
use crate::state::{AfterReplay, Workspace};

/// In a comparison, `change` may be called for the rival's document too.
pub fn edit(workspace: &mut Workspace, change: &dyn Fn(&mut Document)) -> Handled {
    try_edit(workspace, &|document| {
        change(document);
        Ok(())
    })
}

pub fn try_edit(workspace: &mut Workspace, change: &dyn Fn(&mut Document) -> Handled) -> Handled {
    change_session(workspace, &|session| session.try_edit(change))
}

/// Makes actions happen, from now or from the start as the user has chosen.
pub fn act(workspace: &mut Workspace, actions: Vec<EventAction>) -> Handled {
    act_since(workspace, actions, workspace.runs.since)
}

pub fn act_since(workspace: &mut Workspace, actions: Vec<EventAction>, since: Since) -> Handled {
    change_session(workspace, &|session| session.act(&actions, since))?;
    workspace.after_replay = Some(AfterReplay::RemarkOn(actions));
    Ok(())
}

/// A change that is a way of looking, and not work that has to be kept.
pub fn change_view(workspace: &mut Workspace, change: &dyn Fn(&mut Session) -> Handled) -> Handled {
    let was_own = workspace.saved.is_own;
    let outcome = change_session(workspace, change);
    workspace.saved.is_own = was_own;
    outcome
}

pub fn change_session(
    workspace: &mut Workspace,
    change: &dyn Fn(&mut Session) -> Handled,
) -> Handled {
    let before = Arc::clone(workspace.runs.scenario());
    change(&mut workspace.runs.session)?;
    workspace.notices.forget_refusal();
    let after = Arc::clone(workspace.runs.scenario());
    if before == after {
        return Ok(());
    }
    workspace.saved.is_own = true;
    // Whoever edits an assignment sets it anew.
    if workspace.study.task.is_none() {
        workspace.saved.notes.task_revision = None;
    }
    workspace.study.forget_check();
    workspace.runs.expected_checksum = None;
    workspace.playback.slowest_tick_ms = 0.0;
    keep_selection(workspace, before.document(), after.document());
    Ok(())
}

/// What is selected stays so, although its name or its place among the events may have changed.
pub fn keep_selection(workspace: &mut Workspace, before: &Document, after: &Document) {
    let follow = |name: &mut Name| {
        if let Some(new) = before.name_in(after, name) {
            *name = new;
        }
    };
    let selected = &mut workspace.selected;
    match &mut selected.item {
        Some(SelectedItem::Entity(name)) => follow(name),
        // With as many events as before, it has been changed where it stands.
        Some(SelectedItem::Event(index)) if before.events.len() != after.events.len() => {
            let event = before.events.get(*index);
            let moved_to = after.events.iter().position(|other| Some(other) == event);
            selected.item = moved_to.map(SelectedItem::Event);
        }
        _ => {}
    }
    if let Some((bot, _)) = &mut selected.death {
        follow(bot);
    }
    if let Some(bot) = &mut selected.bot {
        follow(bot);
        workspace.runs.session.watch(Some(bot));
    }
}
