//! Edits of settings and priorities.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{Document, EntityId, EventAction, Facet, Setting, SettingValue};

use super::brain::{self, BrainChange};
use crate::state::lab::SettingValues;
use crate::state::{AfterReplay, Workspace};
use crate::steps::Handled;
use crate::steps::editing::{act, change_session, edit};
use crate::words;

#[derive(Clone, Debug)]
pub enum SettingsCommand {
    /// From now or from the start, as the user has chosen. The key may be a brain's.
    Set {
        key: String,
        value: SettingValue,
    },
    SetForWholeRun(SettingValues),
    RestoreDefault(&'static Setting),
    RestoreAllDefaults,
    /// A row of the ladder, which is the watched bot's.
    SetPriority {
        bot: EntityId,
        source: NamedPriority,
        priority: u8,
        scope: PriorityScope,
    },
    /// Takes back the bot's own number, or else its brain's, or else the one that all bots share.
    ResetPriority {
        bot: EntityId,
        source: NamedPriority,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PriorityScope {
    ThisBot,
    AllBots,
}

pub(super) fn handle(workspace: &mut Workspace, command: SettingsCommand) -> Handled {
    match command {
        SettingsCommand::Set { key, value } => {
            let (key, value) = workspace.runs.document().admit(&key, value)?;
            act(workspace, vec![EventAction::Set { key, value }])
        }
        SettingsCommand::SetForWholeRun(values) => {
            edit(workspace, &|document| document.set_all_for_whole_run(values.iter().cloned()))
        }
        SettingsCommand::RestoreDefault(setting) => restore_default(workspace, setting),
        SettingsCommand::RestoreAllDefaults => restore_all_defaults(workspace),
        SettingsCommand::SetPriority { bot, .. } | SettingsCommand::ResetPriority { bot, .. }
            if workspace.runs.watched_id().as_ref() != Some(&bot) =>
        {
            Ok(())
        }
        SettingsCommand::SetPriority { bot, source, priority, scope } => {
            set_priority(workspace, &bot, source, priority, scope)
        }
        SettingsCommand::ResetPriority { bot, source } => reset_priority(workspace, &bot, source),
    }
}

fn restore_default(workspace: &mut Workspace, setting: &Setting) -> Handled {
    edit(workspace, &|document| {
        document.set_for_whole_run(setting.key(), setting.default_value())
    })?;
    let name = words::setting(setting.key());
    workspace.notices.inform(format!(
        "“{name}” has its default for the whole run, which has been played again."
    ));
    Ok(())
}

fn restore_all_defaults(workspace: &mut Workspace) -> Handled {
    let events_before = workspace.runs.document().events.len();
    edit(workspace, &Document::reset_settings)?;
    let without = match events_before - workspace.runs.document().events.len() {
        0 => String::new(),
        dropped => format!(", without {}", words::count(dropped as u64, "timed change")),
    };
    let text =
        format!("Every setting has its default for the whole run{without}. Undo takes that back.");
    workspace.notices.inform(text);
    Ok(())
}

fn set_priority(
    workspace: &mut Workspace,
    bot: &EntityId,
    source: NamedPriority,
    priority: u8,
    scope: PriorityScope,
) -> Handled {
    // A task may allow a change to the brain alone.
    if !workspace.study.allows(&Facet::priority(source)) {
        let value = Some(f64::from(priority).into());
        return brain::handle(
            workspace,
            bot,
            BrainChange::SetSetting { key: key_of(source), value },
        );
    }
    if scope == PriorityScope::AllBots {
        let since = workspace.runs.since;
        change_session(workspace, &|session| session.set_shared_priority(source, priority, since))?;
        let action = EventAction::Set { key: key_of(source), value: f64::from(priority).into() };
        workspace.after_replay = Some(AfterReplay::RemarkOn(vec![action]));
        return Ok(());
    }
    let Some(watched) = workspace.runs.watched() else { return Ok(()) };
    let is_shared = priority == watched.tuning().priorities[source].0;
    let priority = if is_shared { None } else { Some(priority) };
    act(
        workspace,
        vec![EventAction::SetPriority { bot: watched.unit.name.clone(), source, priority }],
    )
}

fn reset_priority(workspace: &mut Workspace, bot: &EntityId, source: NamedPriority) -> Handled {
    let Some(watched) = workspace.runs.watched() else { return Ok(()) };
    let key = key_of(source);
    if watched.priority(source) != watched.tuning().priorities[source] {
        act(
            workspace,
            vec![EventAction::SetPriority {
                bot: watched.unit.name.clone(),
                source,
                priority: None,
            }],
        )
    } else if watched.key_for(&key) != key {
        brain::handle(workspace, bot, BrainChange::SetSetting { key, value: None })
    } else {
        act(workspace, vec![EventAction::Set { key, value: f64::from(source.priority().0).into() }])
    }
}

fn key_of(source: NamedPriority) -> String {
    format!("movement.priority.{source}")
}
