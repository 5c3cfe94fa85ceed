//! Carrying out a line that has been entered in the console.

use arbiter_arena::lab::ConsoleCommand;
use arbiter_arena::scenario::{EventAction, InputError, Setting};

use super::files;
use crate::state::Workspace;
use crate::state::lab::SettingValues;
use crate::state::lab::form::Bench;
use crate::steps::editing;

pub fn execute(workspace: &mut Workspace, line: &str) {
    workspace.lab.log.write(&format!("> {line}"));
    let answer = answer(workspace, line)
        .unwrap_or_else(|error| format!("Nothing was done: {}", error.cause));
    workspace.lab.log.write(&answer);
}

fn answer(workspace: &mut Workspace, line: &str) -> Result<String, InputError> {
    Ok(match ConsoleCommand::parse(line, workspace.runs.run())? {
        ConsoleCommand::Show(report) => {
            report.text(workspace.runs.run(), || workspace.host.now_ms())
        }
        ConsoleCommand::Debug(bot) => {
            let state = if workspace.lab.log.toggle_debug(bot.clone()) { "on" } else { "off" };
            format!("Logging for {bot} is {state}.")
        }
        ConsoleCommand::Set(values) => set(workspace, values)?.join("\n"),
        ConsoleCommand::Reload => reload_weights(workspace)?,
        ConsoleCommand::Export
            if workspace.lab.imported.as_ref().is_some_and(|file| !file.is_whole) =>
        {
            files::open_bench(workspace, Bench::Files);
            "Your file was not stored, as it may hold passwords. Choose it again in the lab.".into()
        }
        ConsoleCommand::Export => {
            files::export_conf(workspace);
            "Saved, with the settings as they are now.".into()
        }
        ConsoleCommand::Clear => {
            workspace.lab.log.clear();
            String::new()
        }
    })
}

/// Gives a line for each setting.
fn set(workspace: &mut Workspace, values: SettingValues) -> Result<Vec<String>, InputError> {
    let lines =
        values.iter().map(|(setting, value)| format!("{} = {value}", setting.key())).collect();
    let actions = values
        .into_iter()
        .map(|(setting, value)| EventAction::Set { key: setting.key().into(), value });
    editing::act(workspace, actions.collect())?;
    Ok(lines)
}

/// Gives every weight the imported file's value, or else its default.
fn reload_weights(workspace: &mut Workspace) -> Result<String, InputError> {
    let file = workspace.lab.imported.clone();
    let given: SettingValues = file.iter().flat_map(|file| file.conf.values()).collect();
    let mut changes = Vec::new();
    for setting in Setting::all().iter().filter(|setting| setting.is_weight()) {
        let in_file = given.iter().find(|(other, _)| *other == setting);
        let value = in_file.map_or_else(|| setting.default_value(), |(_, value)| value.clone());
        if workspace.runs.run().settings().get(setting) != value {
            changes.push((setting, value));
        }
    }
    let lines = set(workspace, changes)?;
    let source = file.as_ref().map_or("the defaults", |file| &file.name);
    let heading = format!("Reloaded from {source}: {} changed.", lines.len());
    Ok(lines.iter().fold(heading, |text, line| text + "\n  " + line))
}
