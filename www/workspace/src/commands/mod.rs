//! All that can be asked of a workspace, as data. Each file has one family of commands, and the
//! function that carries them out.
//!
//! An edit names its subject by an id or by its content, and never by its place in a list. So one
//! that comes late, or twice, does nothing, and one that goes to both sides of a comparison means
//! the same in each. Only what works on the present state, such as `Undo` or `DeleteSelection`, names none.

pub mod background;
pub mod brain;
pub mod compare;
pub mod drafts;
mod frames;
pub mod lab;
mod marking;
pub mod open;
pub mod playback;
pub mod saved_work;
pub mod scene;
pub mod settings;
pub mod task;
pub mod view;
pub mod workbench;

use arbiter_arena::scenario::{BrainFile, EntityId, InputError, Link, ScriptSpec};
use arbiter_arena::teaching::Lesson;

use crate::state::Workspace;
use crate::state::notices::FieldEntry;
use crate::steps::{Handled, editing, opening, showing};

pub use background::BackgroundEvent;
pub use brain::BrainChange;
pub use compare::CompareCommand;
pub use lab::LabCommand;
pub use open::OpenCommand;
pub use playback::PlaybackCommand;
pub use saved_work::SavedWorkCommand;
pub use scene::{SceneCommand, SceneProperty};
pub use settings::SettingsCommand;
pub use task::TaskCommand;
pub use view::ViewCommand;
pub use workbench::WorkbenchCommand;

#[derive(Clone, Debug)]
pub enum Command {
    Scene(SceneCommand),
    Settings(SettingsCommand),
    Brain {
        bot: EntityId,
        change: BrainChange,
    },
    Workbench(WorkbenchCommand),
    AddScript(ScriptSpec),
    Undo,
    Redo,
    /// Until `EndGesture`, the clock stands still and all edits are one step to undo.
    BeginGesture,
    EndGesture,
    /// A control could make no command of what it was given. The user is told as of any refusal.
    Refuse(InputError),

    Playback(PlaybackCommand),
    View(ViewCommand),
    Compare(CompareCommand),
    Open(OpenCommand),
    SavedWork(SavedWorkCommand),
    Task(TaskCommand),
    Lab(LabCommand),
    Background(BackgroundEvent),

    /// It comes from a value that was typed, so a refusal speaks in that field's words.
    FromField(FieldEntry, Box<Command>),
    /// It comes from `window.arena`, whose caller gets the error, and waits for the whole replay.
    FromProgram(Box<Command>),
}

pub(crate) fn handle(workspace: &mut Workspace, command: Command) -> Handled {
    match command {
        Command::Scene(command) => scene::handle(workspace, command)?,
        Command::Settings(command) => settings::handle(workspace, command)?,
        Command::Brain { bot, change } => brain::handle(workspace, &bot, change)?,
        Command::Workbench(command) => workbench::handle(workspace, command)?,
        Command::AddScript(spec) => {
            editing::change_session(workspace, &|session| session.add_script(&spec))?
        }
        Command::Undo => editing::change_session(workspace, &|session| {
            session.undo();
            Ok(())
        })?,
        Command::Redo => editing::change_session(workspace, &|session| {
            session.redo();
            Ok(())
        })?,
        Command::BeginGesture => workspace.runs.session.history.begin_gesture(),
        Command::EndGesture => workspace.runs.session.history.end_gesture(),
        Command::Refuse(error) => return Err(error),
        Command::Playback(command) => playback::handle(workspace, command),
        Command::View(command) => view::handle(workspace, command),
        Command::Compare(command) => compare::handle(workspace, command)?,
        Command::Open(command) => open::handle(workspace, command)?,
        Command::SavedWork(command) => saved_work::handle(workspace, command),
        Command::Task(command) => task::handle(workspace, command)?,
        Command::Lab(command) => lab::handle(workspace, command)?,
        Command::Background(event) => background::handle(workspace, event),
        Command::FromField(_, command) => {
            workspace.notices.forget_refusal();
            handle(workspace, *command)?;
        }
        Command::FromProgram(command) => handle(workspace, *command)?,
    }
    Ok(())
}

/// Covers just the commands that [are for watching](Command::is_for_watching).
pub(crate) fn handle_while_loading(workspace: &mut Workspace, command: Command) -> Handled {
    match command {
        Command::Playback(command) => playback::handle(workspace, command),
        Command::View(command) => view::handle(workspace, command),
        Command::BeginGesture => workspace.runs.session.history.begin_gesture(),
        Command::EndGesture => workspace.runs.session.history.end_gesture(),
        Command::Open(OpenCommand::Start { may_play }) => open::start(workspace, may_play),
        Command::Open(OpenCommand::Address { text, is_playing }) => {
            opening::open(workspace, Link::parse(&text)?, is_playing)?;
        }
        Command::SavedWork(SavedWorkCommand::PageHidden) => saved_work::leave_page(workspace),
        Command::Background(BackgroundEvent::Frame { is_typing }) => {
            frames::advance(workspace, is_typing);
        }
        Command::Background(BackgroundEvent::OpeningSurvived(work_id)) => {
            showing::confirm_opening(workspace, &work_id);
        }
        other => debug_assert!(false, "{other:?} has to wait for the rest of the page"),
    }
    Ok(())
}

impl Command {
    /// Whether it only opens a scenario, plays it or looks at it.
    pub fn is_for_watching(&self) -> bool {
        match self {
            Self::Open(OpenCommand::Address { text, .. }) => {
                Lesson::in_link(text).is_none() && !BrainFile::is_link(text)
            }
            Self::Playback(_)
            | Self::View(_)
            | Self::BeginGesture
            | Self::EndGesture
            | Self::Open(OpenCommand::Start { .. })
            | Self::SavedWork(SavedWorkCommand::PageHidden)
            | Self::Background(
                BackgroundEvent::Frame { .. } | BackgroundEvent::OpeningSurvived(_),
            ) => true,
            _ => false,
        }
    }

    pub(crate) fn field(&self) -> Option<&FieldEntry> {
        match self {
            Self::FromField(field, _) => Some(field),
            _ => None,
        }
    }
}

/// Lets a view send a family's command as it is.
macro_rules! families {
    ($($variant:ident($family:ty),)*) => {$(
        impl From<$family> for Command {
            fn from(command: $family) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

families! {
    Workbench(WorkbenchCommand),
    Scene(SceneCommand),
    Settings(SettingsCommand),
    Playback(PlaybackCommand),
    View(ViewCommand),
    Compare(CompareCommand),
    Open(OpenCommand),
    SavedWork(SavedWorkCommand),
    Task(TaskCommand),
    Lab(LabCommand),
    Background(BackgroundEvent),
}
