//! The lab's commands.

mod console;
pub mod files;
pub(super) mod jobs;
pub mod plans;

use std::sync::Arc;

use arbiter_arena::lab::Correction;
use arbiter_arena::scenario::{Document, Link, Profile};
use arbiter_arena::session::Session;
use arbiter_arena::world::TICK_MS;

use crate::state::Workspace;
use crate::state::lab::SettingValues;
use crate::state::lab::form::{Bench, LabForm};
use crate::state::saved_work::Viewing;
use crate::steps::{Handled, editing, opening, saving, showing};

#[derive(Clone, Debug)]
pub enum LabCommand {
    Open(Bench),
    SetForm(Box<LabForm>),
    /// Starts a bench's work with the form as it is, in place of any other bench's.
    Start(Bench),
    Cancel,
    /// Plays one run up to a tick. The work is set aside meanwhile, with its steps to undo.
    ViewRun {
        link: Box<Link>,
        caption: String,
        ticks: u32,
    },
    BackToWork,

    ApplyProposal(Proposal),
    /// Brings back the weights that the work had before any proposal.
    UndoProposal,
    Correct(Correction),
    ForgetCorrection(Correction),
    ForgetAllCorrections,

    ImportProfile(Box<Profile>),
    /// Takes the file to export into, and leaves the settings as they are.
    TakeConf {
        name: String,
        bytes: Vec<u8>,
    },
    ApplyConf,
    RemoveConf,
    /// The imported file with its changes, or without the whole of one, just our keys.
    ExportConf,
    ExportOwnKeys,
    ConsoleLine(String),
}

/// New weights that the tuner, or the corrections, have led to.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub values: SettingValues,
    /// `None` is for the whole run.
    pub from_tick: Option<u32>,
}

impl Proposal {
    pub fn write_into(&self, document: &mut Document) {
        for (setting, value) in &self.values {
            match self.from_tick {
                Some(tick) => document.set_from(setting.key(), value.clone(), tick * TICK_MS),
                None => document.set_for_whole_run(setting.key(), value.clone()),
            }
        }
    }
}

pub(super) fn handle(workspace: &mut Workspace, command: LabCommand) -> Handled {
    match command {
        LabCommand::Open(bench) => files::open_bench(workspace, bench),
        LabCommand::SetForm(form) => workspace.lab.form = *form,
        LabCommand::Start(bench) => jobs::start(workspace, bench),
        LabCommand::Cancel => jobs::cancel(workspace),
        LabCommand::ViewRun { link, caption, ticks } => view_run(workspace, *link, caption, ticks),
        LabCommand::BackToWork => opening::return_to_work(workspace),
        LabCommand::ApplyProposal(proposal) => {
            let before = Arc::clone(workspace.runs.scenario());
            editing::edit(workspace, &|document| proposal.write_into(document))?;
            workspace.saved.notes.proposal.cover(before.document(), workspace.runs.document());
        }
        LabCommand::UndoProposal => {
            let layer = workspace.saved.notes.proposal.clone();
            editing::edit(workspace, &|document| layer.lift(document))?;
        }
        LabCommand::Correct(correction) => correct(workspace, correction),
        LabCommand::ForgetCorrection(correction) => {
            workspace.saved.notes.corrections.retain(|other| !other.is_same_as(&correction));
        }
        LabCommand::ForgetAllCorrections => workspace.saved.notes.corrections.clear(),
        LabCommand::ImportProfile(profile) => files::import_profile(workspace, &profile)?,
        LabCommand::TakeConf { name, bytes } => {
            if let Err(error) = files::take_conf(workspace, &name, &bytes) {
                workspace.notices.complain("Nothing was opened.", &error.within(name));
            }
        }
        LabCommand::ApplyConf => files::apply_conf(workspace)?,
        LabCommand::RemoveConf => files::remove_conf(workspace)?,
        LabCommand::ExportConf => files::export_conf(workspace),
        LabCommand::ExportOwnKeys => files::export_own_keys(workspace),
        LabCommand::ConsoleLine(line) => console::execute(workspace, &line),
    }
    Ok(())
}

fn correct(workspace: &mut Workspace, correction: Correction) {
    // A correction belongs to the fight that it was made in.
    workspace.saved.viewing = None;
    workspace.saved.amend_notes(|notes| {
        notes.corrections.retain(|other| !other.is_same_as(&correction));
        notes.corrections.push(correction);
    });
    files::open_bench(workspace, Bench::Teach);
}

fn view_run(workspace: &mut Workspace, link: Link, caption: String, ticks: u32) {
    opening::return_to_work(workspace);
    saving::store_work(workspace);
    let work = saving::work_on_screen(workspace);
    let session =
        std::mem::replace(&mut workspace.runs.session, Session::new(link.scenario.clone()));
    showing::show(workspace, link, &opening::new_work(workspace));
    workspace.saved.viewing = Some(Viewing { caption, work, session });
    workspace.layout.dialog = None;
    workspace.playback.is_playing = true;
    workspace.playback.stop_at = Some(ticks);
}
