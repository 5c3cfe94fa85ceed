//! Edits of the scene: its entities, its events and its own properties.

use std::sync::Arc;

use arbiter_arena::analysis::what_if::Remedy;
use arbiter_arena::analysis::why::TargetAdvice;
use arbiter_arena::scenario::{
    Assignment, Document, EntityId, EntitySpec, Event, EventAction, Patch, SceneGoal,
};
use arbiter_arena::scoring::Context;
use arbiter_arena::session::Since;
use arbiter_arena::world::Name;

use super::drafts::BrainEditContext;
use crate::state::Workspace;
use crate::state::selection::SelectedItem;
use crate::steps::editing::{act, act_since, change_session, edit, try_edit};
use crate::steps::{Handled, navigating};

#[derive(Clone, Debug)]
pub enum SceneCommand {
    /// From now or from the start, as the user has chosen.
    Act(EventAction),
    /// For an action that makes sense only after what has happened so far.
    ActNow(EventAction),
    /// Goes to the tick of an explanation, and makes the change that it has suggested.
    TryRemedy {
        tick: u32,
        action: EventAction,
        /// The tick to pause on afterwards.
        shows_at: u32,
    },
    KeepRemedy(Remedy),
    /// Adds the rule, and pauses where the bot first goes by it.
    TryTargetRule(TargetAdvice),
    Amend {
        entity: EntityId,
        set: Patch,
    },
    Rename {
        entity: EntityId,
        name: Name,
    },
    DeleteSelection,
    ReplaceEvent {
        old: Box<Event>,
        new: Box<Event>,
    },
    /// Makes what an event sets hold from the start of the run.
    HoldFromStart(Event),
    RemoveEvent(Event),
    /// `None` removes all.
    RemoveEventsAfter(Option<u32>),
    Set(SceneProperty),
    /// Plays the scene from its start, with this seed.
    WatchSeed(u64),
}

#[derive(Clone, Debug)]
pub enum SceneProperty {
    Title(String),
    Description(String),
    Seed(u64),
    Context(Option<Context>),
    Width(f64),
    Height(f64),
    Copies(u32),
    Goal(Option<SceneGoal>),
    Assignment(Option<Assignment>),
}

pub(super) fn handle(workspace: &mut Workspace, command: SceneCommand) -> Handled {
    match command {
        SceneCommand::Act(action) => act(workspace, vec![action]),
        SceneCommand::ActNow(action) => act_since(workspace, vec![action], Since::Now),
        SceneCommand::TryRemedy { tick, action, shows_at } => {
            try_remedy(workspace, tick, action, shows_at)
        }
        SceneCommand::KeepRemedy(remedy) => keep_remedy(workspace, &remedy),
        SceneCommand::TryTargetRule(advice) => try_target_rule(workspace, &advice),
        SceneCommand::Amend { entity, set } => amend(workspace, &entity, set),
        SceneCommand::Rename { entity, name } => rename(workspace, &entity, name),
        SceneCommand::DeleteSelection => delete_selection(workspace),
        SceneCommand::ReplaceEvent { old, new } => replace_event(workspace, &old, &new),
        SceneCommand::HoldFromStart(event) => edit(workspace, &|document| {
            if document.events.contains(&event) {
                document.record_from_start(event.action.clone(), event.at_ms);
            }
        }),
        SceneCommand::RemoveEvent(event) => remove_event(workspace, &event),
        SceneCommand::RemoveEventsAfter(last_ms) => edit(workspace, &|document| {
            document.events.retain(|event| Some(event.at_ms) <= last_ms);
            document.drop_orphans();
        }),
        SceneCommand::Set(property) => edit(workspace, &|document| set(document, property.clone())),
        SceneCommand::WatchSeed(seed) => {
            edit(workspace, &|document| document.seed = seed)?;
            navigating::replay(workspace);
            Ok(())
        }
    }
}

fn set(document: &mut Document, property: SceneProperty) {
    match property {
        SceneProperty::Title(title) => document.title = title,
        SceneProperty::Description(text) => document.description = text,
        SceneProperty::Seed(seed) => document.seed = seed,
        SceneProperty::Context(context) => document.context = context,
        SceneProperty::Width(yards) => document.arena.width = yards,
        SceneProperty::Height(yards) => document.arena.height = yards,
        SceneProperty::Copies(count) => {
            if let Some(repeat) = &mut document.repeat {
                repeat.count = count;
            }
        }
        SceneProperty::Goal(goal) => document.goal = goal,
        SceneProperty::Assignment(assignment) => document.assignment = assignment,
    }
}

fn amend(workspace: &mut Workspace, entity: &EntityId, set: Patch) -> Handled {
    let document = workspace.runs.document();
    let Some(name) = document.name_of(entity) else { return Ok(()) };
    let group = set.fields().find(|(key, _)| *key == "group").and_then(|(_, value)| value.as_str());
    if let Some(group) = group {
        let is_member =
            |entity: EntitySpec| matches!(entity, EntitySpec::Bot(bot) if bot.group == group);
        if !document.entities().any(|(_, entity)| is_member(entity)) {
            document.check_word_is_free(group)?;
        }
    }
    act(workspace, vec![EventAction::Edit { name, set }])
}

fn rename(workspace: &mut Workspace, entity: &EntityId, name: Name) -> Handled {
    let Some(old) = workspace.runs.document().name_of(entity) else { return Ok(()) };
    try_edit(workspace, &|document| match document.name_of(entity) {
        Some(old) => document.rename(&old, &name),
        None => Ok(()),
    })?;
    // A hazard, a wall or a marker has no id but its name, so the selection has not followed it.
    if workspace.selected.item == Some(SelectedItem::Entity(old)) {
        workspace.selected.item = Some(SelectedItem::Entity(name));
    }
    Ok(())
}

fn delete_selection(workspace: &mut Workspace) -> Handled {
    let before = Arc::clone(workspace.runs.scenario());
    match workspace.selected.item.clone() {
        Some(SelectedItem::Entity(name)) => {
            act(workspace, vec![EventAction::Remove { name: name.clone() }])?;
            tell_what_was_cleared(workspace, before.document(), &name);
        }
        Some(SelectedItem::Event(index)) => {
            if let Some(event) = before.document().events.get(index) {
                remove_event(workspace, event)?;
            }
        }
        None => {}
    }
    workspace.selected.item = None;
    Ok(())
}

fn remove_event(workspace: &mut Workspace, event: &Event) -> Handled {
    let mut others = workspace.runs.document().clone();
    others.events.retain(|other| other != event);
    edit(workspace, &|document| {
        if let Some(index) = document.events.iter().position(|other| other == event) {
            document.events.remove(index);
            document.drop_orphans();
        }
    })?;
    if let EventAction::Place(placed) = &event.action {
        tell_what_was_cleared(workspace, &others, placed.name());
    }
    Ok(())
}

fn tell_what_was_cleared(workspace: &mut Workspace, before: &Document, deleted: &Name) {
    let lost = before.references_lost_in(workspace.runs.document());
    if !lost.is_empty() {
        let lost = lost.join("; ");
        workspace
            .notices
            .inform(format!("{deleted} is deleted, and with it: {lost}. Undo takes that back."));
    }
}

/// It stays selected, although another time may move it in the list.
fn replace_event(workspace: &mut Workspace, old: &Event, new: &Event) -> Handled {
    let place_of = |workspace: &Workspace, event: &Event| {
        let index = workspace.runs.document().events.iter().position(|other| other == event);
        index.map(SelectedItem::Event)
    };
    let was_selected =
        workspace.selected.item.is_some() && workspace.selected.item == place_of(workspace, old);
    edit(workspace, &|document| {
        if let Some(event) = document.events.iter_mut().find(|event| *event == old) {
            event.clone_from(new);
        }
    })?;
    if was_selected && let Some(moved) = place_of(workspace, new) {
        workspace.selected.item = Some(moved);
    }
    Ok(())
}

fn try_remedy(workspace: &mut Workspace, tick: u32, action: EventAction, shows_at: u32) -> Handled {
    // A task is marked from its start, so there a setting is changed from the start.
    let is_order = matches!(action, EventAction::Order(_));
    let since = if workspace.study.task.is_some() && !is_order { Since::Start } else { Since::Now };
    workspace.runs.session.aim_at(tick);
    act_since(workspace, vec![action], since)?;
    navigating::pause_at(workspace, shows_at);
    Ok(())
}

fn keep_remedy(workspace: &mut Workspace, remedy: &Remedy) -> Handled {
    let premise = remedy.premise(workspace.runs.document());
    change_session(workspace, &|session| session.keep(remedy))?;
    workspace.notices.inform(format!(
        "{premise}, the fight is played again from its start. Undo takes that back."
    ));
    Ok(())
}

fn try_target_rule(workspace: &mut Workspace, advice: &TargetAdvice) -> Handled {
    let (context, present) = (BrainEditContext::of(workspace), workspace.runs.goal());
    try_edit(workspace, &|document| {
        context.keep_to_students_side(document, &advice.bot);
        advice.apply(document, context.now_ms);
        Ok(())
    })?;
    let tick = advice.shows_at(Arc::clone(workspace.runs.scenario()), present);
    navigating::pause_at(workspace, tick.unwrap_or(present));
    workspace.notices.inform(
        "The rule is in its brain, under Build a brain. This is where it first goes by it.",
    );
    Ok(())
}
