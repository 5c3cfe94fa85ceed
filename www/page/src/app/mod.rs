//! The bridge between the views and the workspace. Views read through [`App`], and it alone can
//! write: [`App::send`] hands a command to the workspace, and carries out what comes back.

mod crash;
pub mod deferred;
mod host;
pub mod runs;
pub mod scripts;
pub mod signals;
pub mod workers;

use std::rc::Rc;

use arbiter_arena::scenario::{EntitySpec, InputError, Pane, Patch};
use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::{
    BackgroundEvent, BrainChange, CompareCommand, SceneCommand, ViewCommand,
};
use arena_workspace::effects::{PageRequest, Redraw};
use arena_workspace::host::Host;
use arena_workspace::saved::shelf::Shelf;
use arena_workspace::saved::storage::Storage;
use arena_workspace::state::layout::{Framing, Tab, Toggle};
use arena_workspace::state::notices::{FieldEntry, Notice};
use arena_workspace::{Command, Workspace};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use crate::browser;
use crate::browser::input::typing;
use crate::drawing::CanvasState;
use deferred::{DeferredCode, Loading};
use host::BrowserHost;
use runs::RunReader;
use scripts::Scripts;
use signals::{CurveFocus, LayoutSignals, PlaybackSignals, SelectionSignals, StudySignals};
use workers::LabWorkers;

/// It lasts as long as the page, and is one pointer, since nearly every closure holds a copy.
#[derive(Clone, Copy)]
pub struct App(&'static AppParts);

pub struct AppParts {
    pub runs: RunReader,
    pub playback: PlaybackSignals,
    pub selected: SelectionSignals,
    pub layout: LayoutSignals,
    pub study: StudySignals,
    pub canvas: StoredValue<CanvasState>,
    pub curve: CurveFocus,
    pub scripts: Scripts,
    /// For what has to outlast the view that starts it.
    pub owner: Owner,
    /// Only while a field's value is being committed.
    pub field_entry: StoredValue<Option<FieldEntry>>,
    pub loading: RwSignal<Loading>,
    /// The commands that have come before their code, in order.
    waiting: StoredValue<Vec<Command>, LocalStorage>,
    lab_workers: LabWorkers,
    workspace: StoredValue<Workspace, LocalStorage>,
}

impl std::ops::Deref for App {
    type Target = AppParts;

    fn deref(&self) -> &AppParts {
        self.0
    }
}

impl App {
    pub fn new() -> Self {
        let (canvas, framing) = (StoredValue::default(), Framing::from_address(browser::parameter));
        let host: Rc<dyn Host> = Rc::new(BrowserHost { canvas });
        crash::install_handler(Shelf::new(Storage::new(&host, framing.is_embedded)));
        let workspace = StoredValue::new_local(Workspace::new(host, framing));
        let runs = RunReader::new(workspace);
        Self(Box::leak(Box::new(AppParts {
            runs,
            playback: PlaybackSignals::new(runs),
            selected: SelectionSignals::new(runs),
            layout: LayoutSignals::new(runs, framing),
            study: StudySignals::new(runs),
            canvas,
            curve: CurveFocus::default(),
            scripts: Scripts::new(),
            owner: Owner::new(),
            field_entry: StoredValue::new(None),
            loading: RwSignal::new(Loading::UnderWay),
            waiting: StoredValue::new_local(Vec::new()),
            lab_workers: LabWorkers::new(),
            workspace,
        })))
    }

    /// What the user has asked for. Whatever they had typed before counts first.
    pub fn send(self, command: impl Into<Command>) {
        self.try_send(command.into()).ok();
    }

    /// As [`send`](Self::send), for a caller that has to know whether the command was refused.
    pub fn try_send(self, command: Command) -> Result<(), InputError> {
        typing::finish();
        self.dispatch(match self.field_entry.get_value() {
            Some(entry) => Command::FromField(entry, Box::new(command)),
            None => command,
        })
    }

    /// What has happened without the user, who may be in the middle of typing.
    pub fn report(self, event: BackgroundEvent) {
        self.dispatch(event.into()).ok();
    }

    pub fn dispatch(self, command: Command) -> Result<(), InputError> {
        let apply = match self.loading.get_untracked() {
            Loading::Done(code) => code.apply,
            _ if command.is_for_watching() => Workspace::apply_while_loading,
            _ => {
                self.waiting.write_value().push(command);
                return Ok(());
            }
        };
        let effects = apply(&mut self.workspace.write_value(), command);
        self.redraw(effects.redraw);
        for request in effects.requests {
            self.carry_out(request);
        }
        effects.error.map_or(Ok(()), Err)
    }

    /// Carries out the commands that have waited for this code.
    pub fn take_deferred_code(self, code: DeferredCode) {
        self.loading.set(Loading::Done(code));
        self.report(BackgroundEvent::Loaded);
        let waiting = std::mem::take(&mut *self.waiting.write_value());
        for command in waiting {
            self.dispatch(command).ok();
        }
        self.redraw(Redraw::All);
    }

    /// It is also for when the workspace is the same, and the room for its views is not.
    pub fn redraw(self, extent: Redraw) {
        if extent == Redraw::Nothing {
            return;
        }
        if extent == Redraw::All {
            crash::remember(self.runs.scenario());
        }
        self.canvas.write_value().needs_drawing = true;
        self.runs.notify(extent);
    }

    fn carry_out(self, request: PageRequest) {
        match request {
            PageRequest::Download { name, bytes } => self.download(&name, &bytes),
            PageRequest::RunBatch { job, batch } => {
                self.lab_workers.run(job, batch, move |event| self.report(event))
            }
            PageRequest::StopWorkers => self.lab_workers.stop(),
            PageRequest::AskScripts { mut recording, deadline_ms } => {
                self.scripts.ask(&mut recording, deadline_ms);
                self.report(BackgroundEvent::ScriptsAnswered { recording, deadline_ms });
            }
            PageRequest::WatchOpening { work_id, wait_ms } => {
                Timeout::new(wait_ms, move || {
                    self.report(BackgroundEvent::OpeningSurvived(work_id))
                })
                .forget();
            }
        }
    }

    /// Reads the workspace as it is now. `read` must not send a command.
    pub fn read<T>(self, read: impl FnOnce(&Workspace) -> T) -> T {
        self.runs.read(read)
    }

    /// A value from the workspace, worked out again after every command.
    pub fn derive<T>(self, read: impl Fn(&Workspace) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        self.runs.derive_from_workspace(read)
    }

    /// Makes an entity as `wanted`. It sets the properties that differ, and no others.
    pub fn amend(self, wanted: &EntitySpec) {
        let Some(present) = self.runs.entity(wanted.name()) else { return };
        let set = Patch::between(&present, wanted);
        let entity = self.runs.with_document(|document| document.id_of(wanted.name()));
        if let Some(entity) = entity
            && !set.is_empty()
        {
            self.send(SceneCommand::Amend { entity, set });
        }
    }

    /// Changes the brain or the class of the watched bot.
    pub fn change_brain(self, change: BrainChange) {
        if let Some(bot) = self.read(|workspace| workspace.runs.watched_id()) {
            self.send(Command::Brain { bot, change });
        }
    }

    /// Every press in an arena or a lane comes here, so it sends nothing unless it has to.
    pub fn focus_pane(self, pane: Pane) {
        if self.runs.pane() != pane {
            self.send(CompareCommand::Focus(pane));
        }
    }

    pub fn inform(self, text: impl Into<String>) {
        self.notify(Some(Notice::Info(text.into())));
    }

    pub fn warn(self, text: impl Into<String>) {
        self.notify(Some(Notice::Error(text.into())));
    }

    pub fn notify(self, notice: Option<Notice>) {
        self.dispatch(ViewCommand::Notify(notice).into()).ok();
    }

    pub fn download(self, name: &str, bytes: &[u8]) {
        if browser::download(name, bytes).is_none() {
            self.warn("The browser refused the download.");
        }
    }

    pub fn shows(self, control: PageControl) -> bool {
        self.study.track_permissions();
        self.read(|workspace| workspace.shows(control))
    }

    pub fn is_building(self) -> bool {
        self.layout.is_building.get()
    }

    pub fn is_editing_brain(self) -> bool {
        self.layout.tab.get() == Tab::Brain
            && self.layout.is_on(Toggle::SidePanel)
            && self.shows(PageControl::Brain)
    }

    /// A part of the page that is there only while `is_wanted` says so. It is not built again in between.
    pub fn only_if(self, is_wanted: fn(Self) -> bool, part: fn(Self) -> AnyView) -> AnyView {
        self.part_while(Memo::new(move |_| is_wanted(self)), part)
    }

    /// A part of the page that is there only while its control is.
    pub fn if_shown(self, control: PageControl, part: fn(Self) -> AnyView) -> AnyView {
        self.part_while(Memo::new(move |_| self.shows(control)), part)
    }

    fn part_while(self, is_shown: Memo<bool>, part: fn(Self) -> AnyView) -> AnyView {
        (move || is_shown.get().then(|| untrack(|| part(self)))).into_any()
    }
}
