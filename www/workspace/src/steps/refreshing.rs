//! Bringing up to date all that follows from the rest of the workspace, before the views read it.

use arbiter_arena::analysis::Divergence;
use arbiter_arena::placement::Refusal;
use arbiter_arena::scenario::{EventAction, Pane};
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{PlacementStep, TICK_MS};

use super::navigating;
use crate::state::layout::Tab;
use crate::state::{AfterReplay, Workspace};
use crate::words;

pub fn refresh(workspace: &mut Workspace) {
    if workspace.runs.session.is_caught_up() {
        match workspace.after_replay.take() {
            Some(AfterReplay::RemarkOn(actions)) => remark_on(workspace, &actions),
            Some(AfterReplay::Explain(difference)) => explain(workspace, difference),
            None => {}
        }
    }
    // A switch that cannot be seen decides nothing.
    if !workspace.has_since_switch_by_clock() && !workspace.has_since_switch_in_dialog() {
        navigating::reset_since(workspace);
    }
    for pane in Pane::BOTH {
        look_one_tick_ahead(workspace, pane);
    }
}

fn look_one_tick_ahead(workspace: &mut Workspace, pane: Pane) {
    workspace.runs.ahead[pane] = None;
    let Some(timeline) = workspace.runs.session.in_pane(pane) else { return };
    let run = timeline.run();
    if workspace.is_running() || !run.is_watching() || !workspace.playback.has_ticks_to_spare(run) {
        return;
    }
    let began_ms = workspace.host.now_ms();
    workspace.runs.ahead[pane] = Some(timeline.analysed().next());
    workspace.playback.note_tick_time(workspace.host.now_ms() - began_ms);
}

fn explain(workspace: &mut Workspace, difference: Divergence) {
    let Divergence { tick, unit, does: [left, right] } = difference;
    // The panels explain a run that has the unit.
    if workspace.runs.run().world().find(&unit).is_none() {
        navigating::focus_pane(workspace, workspace.runs.session.pane().other());
    }
    if workspace.runs.is_bot(&unit) {
        workspace.layout.tab = Tab::Decisions;
    }
    let time = words::seconds(tick * TICK_MS);
    workspace
        .notices
        .inform(format!("At {time}, {unit} {left} on the left, and {right} on the right."));
}

fn remark_on(workspace: &mut Workspace, actions: &[EventAction]) {
    let run = workspace.runs.run();
    let remark = actions.iter().find_map(|action| {
        failed_placement(run, action)
            .or_else(|| later_override(run, action))
            .or_else(|| own_priorities(run, action))
    });
    if let Some(text) = remark {
        workspace.notices.inform(text);
    }
}

fn failed_placement(run: &Simulation, action: &EventAction) -> Option<String> {
    let world = run.world();
    let last = world.placing().log.last().filter(|it| it.at_ms == world.now_ms())?;
    let PlacementStep::Refused(why @ Refusal::NoRoom(_)) = last.step else { return None };
    (action.subject() == Some(&last.unit))
        .then(|| format!("{} was not placed, as {why}.", last.unit))
}

fn later_override(run: &Simulation, action: &EventAction) -> Option<String> {
    let later = run.scenario().document().next_override(action, run.world().now_ms())?;
    let (time, what) = (words::seconds(later.at_ms), words::action(&later.action));
    Some(format!("That holds until {time}, when an event changes it again: {what}."))
}

fn own_priorities(run: &Simulation, action: &EventAction) -> Option<String> {
    let EventAction::Set { key, .. } = action else { return None };
    let source = key.strip_prefix("movement.priority.")?.parse().ok()?;
    let own = run.scenario().document().own_priorities(source, run.world().now_ms());
    let (bot, number) = own.first_key_value()?;
    let others =
        if own.len() > 1 { format!(" So do {} more.", own.len() - 1) } else { String::new() };
    Some(format!(
        "{bot} keeps its own number, {number}.{others} In the ladder, “all bots” changes it for every one."
    ))
}
