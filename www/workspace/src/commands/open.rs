//! Getting work into the page: at a visit's start, and from the gallery, a link or a file.

use arbiter_arena::scenario::{BrainFile, FileKind, InputError, Link, Profile, Scenario, decode};
use arbiter_arena::teaching::{Lesson, read_link};
use arbiter_arena::world::Faction;

use super::lab::files;
use super::saved_work;
use crate::host::Store;
use crate::saved::progress::{self, LessonProgress};
use crate::saved::storage::StorageKey;
use crate::saved::work::Work;
use crate::state::Workspace;
use crate::state::layout::PageMode;
use crate::steps::{Handled, editing, navigating, opening, saving, showing};
use crate::words;

#[derive(Clone, Debug)]
pub enum OpenCommand {
    /// Restores the saved work, or else shows the first visit's fight.
    Start {
        may_play: bool,
    },
    Builtin(&'static str),
    Lesson(&'static Lesson),
    /// Earlier work, by its id.
    Work(String),
    /// The link of a scenario, a lesson or a brain.
    Address {
        text: String,
        is_playing: bool,
    },
    /// An assignment opens without the repairs that have been made to it here.
    Afresh(Box<Scenario>),
    /// Opens a scenario or a link, or imports any other file that the page knows.
    File {
        name: String,
        bytes: Vec<u8>,
    },
}

pub(super) fn handle(workspace: &mut Workspace, command: OpenCommand) -> Handled {
    match command {
        OpenCommand::Start { may_play } => start(workspace, may_play),
        OpenCommand::Builtin(name) => open_builtin(workspace, name)?,
        OpenCommand::Lesson(lesson) => opening::open_lesson(workspace, lesson)?,
        OpenCommand::Work(id) => {
            if let Some(work) = workspace.saved.shelf.find(&id)
                && id != workspace.saved.id
            {
                opening::resume(workspace, &work)?;
            }
        }
        OpenCommand::Address { text, is_playing } => open_address(workspace, &text, is_playing)?,
        OpenCommand::Afresh(scenario) => opening::open_afresh(workspace, Link::new(*scenario)),
        // The dialog in which a file was chosen stays, to show what it has brought.
        OpenCommand::File { name, bytes } => {
            return open_file(workspace, &name, &bytes).map_err(|error| error.within(name));
        }
    }
    workspace.layout.dialog = None;
    Ok(())
}

pub(super) fn start(workspace: &mut Workspace, may_play: bool) {
    let shelf = &mut workspace.saved.shelf;
    let was_damaged =
        Store::BOTH.map(|store| shelf.keep_if_damaged::<Work>(store, StorageKey::Work));
    if shelf.keep_if_damaged::<LessonProgress>(Store::Browser, StorageKey::Lessons) {
        // Stores those results again that could be read.
        progress::add(&workspace.storage, &mut workspace.study.progress, LessonProgress::new());
    }
    // This tab's own copy comes first, so that two tabs each reload what they had.
    match shelf.on_screen(Store::Tab).or_else(|| shelf.on_screen(Store::Browser)) {
        Some(work) => match restore(workspace, &work) {
            Ok(()) => return showing::play_if(workspace, work.is_playing && may_play),
            Err(error) => {
                workspace.saved.shelf.set_aside(&work);
                workspace.notices.complain(
                    "Your saved work was set aside, and is under File, Saved work.",
                    &error,
                );
            }
        },
        None if was_damaged.contains(&true) => {
            workspace.notices.warn("What was last on screen is damaged. See File, Saved work.");
        }
        None => {}
    }
    showing::show(workspace, opening::first_visit(workspace), &opening::new_work(workspace));
    showing::play_if(workspace, may_play);
}

fn restore(workspace: &mut Workspace, work: &Work) -> Handled {
    if workspace.saved.shelf.take_crash_mark(work) {
        return Err(InputError::new("Last time", "the page crashed."));
    }
    if showing::is_marked_as_opening(workspace, &work.id) {
        return Err(InputError::new("Last time", "opening it never finished."));
    }
    showing::mark_opening(workspace, &work.id);
    showing::show(workspace, Link::parse(&work.fragment)?, work);
    saving::restore_undo_steps(workspace, work);
    Ok(())
}

fn open_builtin(workspace: &mut Workspace, name: &str) -> Handled {
    let scenario = Scenario::builtin(name)?;
    // With nothing to watch it stays at tick 0, where edits build the scene.
    let has_bots = !scenario.document().bots.is_empty();
    navigating::set_mode(workspace, if has_bots { PageMode::Watch } else { PageMode::Scene });
    opening::open(workspace, Link::new(scenario), has_bots)
}

fn open_address(workspace: &mut Workspace, text: &str, is_playing: bool) -> Handled {
    match Lesson::in_link(text) {
        Some(lesson) => opening::open_lesson(workspace, lesson?),
        None if BrainFile::is_link(text) => {
            import_brain(workspace, &BrainFile::from_bytes(text.as_bytes())?)
        }
        None => opening::open(workspace, Link::parse(text)?, is_playing),
    }
}

fn open_file(workspace: &mut Workspace, name: &str, bytes: &[u8]) -> Handled {
    opening::return_to_work(workspace);
    if let Some(Ok(lesson)) = Lesson::in_link(decode(bytes).trim()) {
        workspace.layout.dialog = None;
        return opening::open_lesson(workspace, lesson);
    }
    match FileKind::of(name, bytes) {
        FileKind::Scenario | FileKind::Link => opening::open(workspace, read_link(bytes)?, false),
        FileKind::Profile => files::import_profile(workspace, &Profile::from_bytes(bytes)?),
        FileKind::Brain => import_brain(workspace, &BrainFile::from_bytes(bytes)?),
        FileKind::Backup => saved_work::import_backup(workspace, bytes),
        FileKind::Conf => files::import_conf(workspace, name, bytes),
    }
}

/// Gives a brain's file to the student's side, the goal's team or the watched bot's team, or else the blue one.
fn import_brain(workspace: &mut Workspace, file: &BrainFile) -> Handled {
    let team = match &workspace.study.task {
        Some(task) => task.start.document().students_side(),
        None if let Some(goal) = &workspace.runs.document().goal => goal.team,
        None => workspace.runs.watched_spec().map_or(Faction::Blue, |bot| bot.team),
    };
    let mut trial = workspace.runs.document().clone();
    trial.import_brain(file, team);
    if let Err(error) = trial.into_scenario() {
        let cause = format!(
            "it does not fit the open scenario; open the one that it was made for first ({error})"
        );
        return Err(InputError::new("brain", cause));
    }
    editing::edit(workspace, &|document| document.import_brain(file, team))?;
    navigating::open_brain_editor(workspace);
    let name = words::capitalised(file.name());
    workspace
        .notices
        .inform(format!("The {team} team now has the brain “{name}”. Undo takes that back."));
    Ok(())
}
