//! Choosing whom a brain is measured against, and going back to an earlier version of it.

use arbiter_arena::scenario::{BrainChoice, BrainFile, BrainSpec, Document, InputError};
use arbiter_arena::world::Faction;

use crate::state::Workspace;
use crate::state::opponent::CHANGED;
use crate::steps::Handled;
use crate::steps::editing::edit;

/// The key of the brain that an opponent's team is given.
const OPPONENT_KEY: &str = "the_opponent";

/// Each is about the watched bot's brain.
#[derive(Clone, Debug)]
pub enum WorkbenchCommand {
    /// `None` is the default brain.
    ChooseOpponent(Option<Box<BrainFile>>),
    /// A brain's file or its link.
    PasteOpponent(String),
    GoBackTo(Box<BrainSpec>),
}

pub(super) fn handle(workspace: &mut Workspace, command: WorkbenchCommand) -> Handled {
    let Some(bot) = workspace.runs.watched_spec() else { return Ok(()) };
    let opponent = match command {
        WorkbenchCommand::ChooseOpponent(file) => file.map(|it| *it),
        WorkbenchCommand::PasteOpponent(text) => Some(BrainFile::from_bytes(text.as_bytes())?),
        WorkbenchCommand::GoBackTo(brain) => {
            return edit(workspace, &|document| document.rebuild_brain_of(&bot.name, &brain));
        }
    };
    if let Some(file) = &opponent {
        let mut theirs = workspace.runs.document().clone();
        theirs.rebuild_brain_of(&bot.name, file.spec());
        let misfit =
            |error| InputError::new("opponent", format!("it does not fit this scene ({error})"));
        theirs.into_scenario().map_err(misfit)?;
    }
    if let Some(team) = workspace.rival_team() {
        let last = workspace.opponent().map(|it| it.name().to_owned());
        let edited = last.as_deref().filter(|name| name.ends_with(CHANGED));
        edit(workspace, &|document| hand_over(document, team, opponent.as_ref(), edited))?;
        let name =
            opponent.as_ref().map_or("the default brain".into(), |it| format!("“{}”", it.name()));
        workspace.notices.inform(format!("The {team} team now plays with {name}."));
    }
    workspace.set_opponent(opponent);
    Ok(())
}

/// `edited` is the name of the last opponent, if the user has changed it. It then stays in the scene.
fn hand_over(
    document: &mut Document,
    team: Faction,
    opponent: Option<&BrainFile>,
    edited: Option<&str>,
) {
    let last = document.brain_of_team(team).map(|(key, _)| key.clone());
    match (last.filter(|key| key.starts_with(OPPONENT_KEY)), edited) {
        (Some(key), Some(name)) => document.amend_brain(&key, |it| it.title = Some(name.into())),
        // Trying one opponent after another must not fill the scene with their brains.
        (Some(key), None) => document.take_brain_from(team, &key),
        (None, _) => {}
    }
    let choice = opponent.map_or(BrainChoice::Default, |file| {
        let brain = BrainSpec { title: Some(file.name().into()), ..file.spec().clone() };
        BrainChoice::Named(document.add_brain(OPPONENT_KEY, brain))
    });
    document.give_brain(&choice, |bot| bot.team == team);
}
