//! Selecting, and going from one part of the page to another. None of it changes the scenario.

use arbiter_arena::analysis::{FeedKind, FeedLine, Finding};
use arbiter_arena::session::Since;
use arbiter_arena::teaching::PageControl;
use arbiter_arena::world::Name;

use crate::host::Store;
use crate::saved::storage::StorageKey;
use crate::state::Workspace;
use crate::state::layout::{Dialog, PageMode, Plotted, Tab, Toggle};
use crate::state::notices::Notice;
use crate::state::selection::SelectedItem;
use crate::state::tools::{Brush, Tool};
use crate::steps::{navigating, opening};
use crate::words;

#[derive(Clone, Debug)]
pub enum ViewCommand {
    Select(Option<SelectedItem>),
    SelectRule(usize),
    SelectAbility(usize),
    /// Pauses on a tick, with a bot selected and no dialog in the way.
    GoTo {
        tick: u32,
        bot: Name,
    },
    /// Pauses on a death, and opens its recap if the page has findings.
    ShowDeath {
        tick: u32,
        bot: Name,
    },
    ShowFeedLine(FeedLine),
    ShowFinding(Finding),

    EnterMode(PageMode),
    OpenTab(Tab),
    OpenDialog(Dialog),
    /// Opens the Settings dialog, searched for a key.
    OpenSetting(String),
    /// Opens the manual at a page, such as `library`.
    OpenManual(String),
    CloseDialog,
    Turn(Toggle, bool),
    Plot(Plotted),

    PickTool(Tool),
    SetBrush(Brush),
    SetSince(Since),
    /// `None` dismisses the one that is there.
    Notify(Option<Notice>),
}

pub(super) fn handle(workspace: &mut Workspace, command: ViewCommand) {
    match command {
        ViewCommand::Select(item) => navigating::select(workspace, item),
        ViewCommand::SelectRule(index) => workspace.selected.rule = index,
        ViewCommand::SelectAbility(slot) => workspace.selected.ability = Some(slot),
        ViewCommand::GoTo { tick, bot } => {
            workspace.layout.dialog = None;
            navigating::go_to(workspace, tick, bot);
        }
        ViewCommand::ShowDeath { tick, bot } => show_death(workspace, tick, bot),
        ViewCommand::ShowFeedLine(FeedLine { tick, kind, unit, .. }) => match unit {
            Some(bot) if kind == FeedKind::Death => show_death(workspace, tick, bot),
            Some(unit) => navigating::go_to(workspace, tick, unit),
            None => navigating::pause_at(workspace, tick),
        },
        ViewCommand::ShowFinding(finding) => show_finding(workspace, &finding),
        ViewCommand::EnterMode(mode) => enter_mode(workspace, mode),
        ViewCommand::OpenTab(tab) => workspace.layout.open_tab(tab),
        ViewCommand::OpenDialog(dialog) => open_dialog(workspace, dialog),
        ViewCommand::OpenSetting(key) => {
            open_dialog(workspace, Dialog::Settings);
            workspace.layout.settings_search = key;
        }
        ViewCommand::OpenManual(page) => {
            open_dialog(workspace, Dialog::Manual);
            let is_a_name = page.chars().all(|it| it.is_ascii_lowercase() || it == '-');
            workspace.layout.manual_page = is_a_name.then_some(page);
        }
        ViewCommand::CloseDialog => workspace.layout.dialog = None,
        ViewCommand::Turn(toggle, is_on) => {
            workspace.layout.is_on[toggle] = is_on;
            if toggle == Toggle::LargeText {
                workspace.storage.write(Store::Browser, StorageKey::LargeText, &is_on);
            }
        }
        ViewCommand::Plot(plotted) => workspace.layout.plotted = plotted,
        ViewCommand::PickTool(tool) => {
            if tool != Tool::Select {
                navigating::set_mode(workspace, PageMode::Scene);
            }
            workspace.tool = tool;
        }
        ViewCommand::SetBrush(brush) => workspace.brush = brush,
        ViewCommand::SetSince(since) => workspace.runs.since = since,
        ViewCommand::Notify(Some(notice)) => workspace.notices.show(notice),
        ViewCommand::Notify(None) => workspace.notices.clear(),
    }
}

fn open_dialog(workspace: &mut Workspace, dialog: Dialog) {
    // News about the page behind would only cover the dialog.
    workspace.notices.current.take_if(|notice| !matches!(notice, Notice::Error(_)));
    opening::open_dialog(workspace, dialog);
}

/// A task has no modes, so there it only opens the mode's tab. The student stays with their work.
fn enter_mode(workspace: &mut Workspace, mode: PageMode) {
    if workspace.study.task.is_none() {
        if workspace.layout.mode != mode || mode == PageMode::Brain {
            workspace.layout.open_tab(mode.tab());
        }
        navigating::set_mode(workspace, mode);
    } else if mode.tab().controls().iter().any(|&control| workspace.shows(control)) {
        workspace.layout.open_tab(mode.tab());
    } else {
        workspace.notices.inform(
            "This task has no use for that just now. “Leave”, above its title, goes back to what you had open.",
        );
    }
}

fn show_death(workspace: &mut Workspace, tick: u32, bot: Name) {
    navigating::go_to(workspace, tick, bot.clone());
    if workspace.shows(PageControl::Findings) {
        workspace.selected.death = Some((bot, tick));
        workspace.layout.open_tab(Tab::Death);
    }
}

fn show_finding(workspace: &mut Workspace, finding: &Finding) {
    navigating::go_to(workspace, finding.tick, finding.bot[..].into());
    if workspace.shows(PageControl::Findings) {
        workspace.layout.open_tab(Tab::Findings);
    } else {
        workspace.notices.inform(format!(
            "{}: {}",
            words::sentence_case(finding.kind),
            finding.text
        ));
    }
}
