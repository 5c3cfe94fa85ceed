//! Starting, arranging and ending a comparison.

use std::sync::Arc;

use arbiter_arena::analysis::what_if::Remedy;
use arbiter_arena::bots::MovementMode;
use arbiter_arena::scenario::{Document, Pane, Scenario};
use arbiter_arena::world::TICK_MS;

use crate::state::lab::SettingValues;
use crate::state::{AfterReplay, Workspace};
use crate::steps::editing::change_view;
use crate::steps::{Handled, navigating};
use crate::words;

#[derive(Clone, Debug)]
pub enum CompareCommand {
    /// Sets the same fight beside this one, with these values, and plays both from the start.
    WithSettings(SettingValues),
    WithDefaultSettings,
    /// Edits then go to one of the two.
    WithCopy,
    WithOldFuture,
    /// Sets the fight with a remedy beside this one, and plays both from a tick.
    WithRemedy {
        remedy: Remedy,
        from_tick: u32,
    },
    KeepOnly(Pane),
    Focus(Pane),
    /// `None` is both.
    SendEditsTo(Option<Pane>),
    Overlay(bool),
    JumpToFirstDifference,
    /// Plays the one run again in another mode. That is fair only from its start.
    SwitchMovementMode(MovementMode),
}

pub(super) fn handle(workspace: &mut Workspace, command: CompareCommand) -> Handled {
    match command {
        CompareCommand::WithSettings(values) => {
            with_variant(workspace, &|rival| rival.set_all_for_whole_run(values.iter().cloned()))?;
        }
        CompareCommand::WithRemedy { remedy, from_tick } => {
            with_variant(workspace, &|rival| remedy.apply(rival))?;
            workspace.runs.session.aim_at(from_tick);
        }
        CompareCommand::WithDefaultSettings => with_variant(workspace, &Document::reset_settings)?,
        CompareCommand::WithCopy => {
            set_rival(workspace, Some(Arc::clone(workspace.runs.scenario())))?;
            workspace.runs.session.edits_both = false;
        }
        CompareCommand::WithOldFuture => change_view(workspace, &|session| {
            session.compare_with_old_future();
            Ok(())
        })?,
        CompareCommand::KeepOnly(pane) if workspace.runs.is_comparing() => {
            navigating::focus_pane(workspace, pane);
            set_rival(workspace, None)?;
        }
        CompareCommand::KeepOnly(_) => {}
        CompareCommand::Focus(pane) => navigating::focus_pane(workspace, pane),
        CompareCommand::SendEditsTo(pane) => {
            workspace.runs.session.edits_both = pane.is_none();
            if let Some(pane) = pane {
                navigating::focus_pane(workspace, pane);
            }
        }
        CompareCommand::Overlay(is_overlaid) => workspace.runs.is_overlaid = is_overlaid,
        CompareCommand::JumpToFirstDifference => jump_to_first_difference(workspace),
        CompareCommand::SwitchMovementMode(mode) => switch_movement_mode(workspace, mode)?,
    }
    Ok(())
}

/// With `None`, only the run in focus stays.
pub(super) fn set_rival(workspace: &mut Workspace, rival: Option<Arc<Scenario>>) -> Handled {
    workspace.runs.session.edits_both = true;
    workspace.runs.is_seeking_difference = false;
    change_view(workspace, &|session| {
        session.compare_with(rival.clone());
        Ok(())
    })
}

fn with_variant(workspace: &mut Workspace, change: &dyn Fn(&mut Document)) -> Handled {
    let mut rival = workspace.runs.document().clone();
    change(&mut rival);
    set_rival(workspace, Some(Arc::new(rival.into_scenario()?)))?;
    navigating::replay(workspace);
    Ok(())
}

/// If playing ahead has yet to find one, a later frame comes here again.
pub(super) fn jump_to_first_difference(workspace: &mut Workspace) {
    if let Some(difference) = workspace.runs.session.first_difference() {
        workspace.runs.is_seeking_difference = false;
        navigating::go_to(workspace, difference.tick, difference.unit.clone());
        workspace.after_replay = Some(AfterReplay::Explain(difference));
        return;
    }
    let is_searching = workspace.runs.is_comparing() && workspace.run_to_simulate_ahead().is_some();
    workspace.runs.is_seeking_difference = is_searching;
    let compared = workspace.runs.timelines().map(|(_, timeline)| timeline.chronicle().end()).min();
    let time = words::seconds(compared.unwrap_or(0) * TICK_MS);
    let next = if is_searching { "The search is still going." } else { "Play on to compare more." };
    workspace.notices.inform(format!("Nothing differs in the first {time}. {next}"));
}

fn switch_movement_mode(workspace: &mut Workspace, mode: MovementMode) -> Handled {
    if workspace.runs.is_comparing()
        || workspace.runs.run().settings().tuning().movement_mode == mode
    {
        return Ok(());
    }
    change_view(workspace, &|session| {
        session.edit(|document| {
            document.set_for_whole_run("movement.mode", mode.to_string()[..].into())
        })
    })?;
    workspace.runs.session.aim_at(0);
    Ok(())
}
