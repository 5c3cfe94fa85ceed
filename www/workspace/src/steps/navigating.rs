//! Going to a tick, a bot, a pane or a mode.

use std::sync::Arc;

use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Since;
use arbiter_arena::world::Name;

use super::editing;
use crate::host::Store;
use crate::saved::storage::StorageKey;
use crate::state::Workspace;
use crate::state::layout::{PageMode, Tab, Toggle};
use crate::state::selection::SelectedItem;
use crate::state::tools::Tool;

pub fn pause_at(workspace: &mut Workspace, tick: u32) {
    workspace.playback.is_playing = false;
    workspace.runs.session.aim_at(tick);
}

/// Pauses on a tick, with a bot selected.
pub fn go_to(workspace: &mut Workspace, tick: u32, bot: Name) {
    pause_at(workspace, tick);
    select(workspace, Some(SelectedItem::Entity(bot)));
}

/// Plays from the start; in a task, to the end of what is marked.
pub fn replay(workspace: &mut Workspace) {
    replay_until(workspace, workspace.study.ticks().unwrap_or(u32::MAX));
}

pub fn replay_until(workspace: &mut Workspace, tick: u32) {
    workspace.runs.session.aim_at(0);
    workspace.playback.stop_at = Some(tick);
    workspace.playback.is_playing = true;
}

pub fn select(workspace: &mut Workspace, item: Option<SelectedItem>) {
    let bot = match &item {
        Some(SelectedItem::Entity(name)) if workspace.runs.is_bot(name) => Some(name.clone()),
        _ => None,
    };
    let tab = workspace.layout.tab;
    workspace.layout.tab = match (tab, &bot) {
        _ if item.is_none() => tab,
        (Tab::Placement, _) => tab,
        (Tab::Scene | Tab::Events, _) | (_, None) if workspace.is_building() => Tab::Edit,
        // An enemy has no other tab.
        (_, None) => Tab::Decisions,
        (_, Some(_)) => tab,
    };
    workspace.selected.item = item;
    if bot.is_some() {
        watch(workspace, bot);
    }
}

pub fn watch(workspace: &mut Workspace, bot: Option<Name>) {
    workspace.runs.session.watch(bot.as_deref());
    workspace.selected.bot = bot;
}

pub fn focus_pane(workspace: &mut Workspace, pane: Pane) {
    if !workspace.runs.is_comparing() || workspace.runs.session.pane() == pane {
        return;
    }
    // An event is selected by its place in one scenario's list.
    workspace.selected.item.take_if(|item| matches!(item, SelectedItem::Event(_)));
    let left = Arc::clone(workspace.runs.scenario());
    workspace.runs.session.focus(pane);
    let entered = Arc::clone(workspace.runs.scenario());
    editing::keep_selection(workspace, left.document(), entered.document());
}

pub fn set_mode(workspace: &mut Workspace, mode: PageMode) {
    if mode != PageMode::Scene {
        workspace.tool = Tool::Select;
    }
    if workspace.layout.mode != mode {
        workspace.layout.set_calm(false);
        workspace.layout.mode = mode;
        workspace.storage.write(Store::Tab, StorageKey::Mode, &mode);
        reset_since(workspace);
    }
}

/// A task is marked from its start, so that is when its edits apply.
pub fn reset_since(workspace: &mut Workspace) {
    workspace.runs.since = if workspace.study.task.is_some() { Since::Start } else { Since::Now };
}

pub fn open_brain_editor(workspace: &mut Workspace) {
    if workspace.study.task.is_none() {
        set_mode(workspace, PageMode::Brain);
    }
    workspace.layout.is_on[Toggle::BrainAsText] = false;
    workspace.layout.open_tab(Tab::Brain);
}
