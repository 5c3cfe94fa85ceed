//! How views read the workspace, and most of all its runs: at once, or as a value that follows it.

use std::ops::Deref;
use std::sync::Arc;

use arbiter_arena::analysis::Inspected;
use arbiter_arena::scenario::{BotSpec, Document, EntitySpec, Event, Pane, Scenario};
use arbiter_arena::session::{Session, Timeline};
use arbiter_arena::sim::Simulation;
use arena_workspace::Workspace;
use arena_workspace::effects::Redraw;
use arena_workspace::state::relevance::Relevance;
use leptos::prelude::*;
use leptos::reactive::signal::guards::Mapped;

#[derive(Clone, Copy)]
pub struct RunReader {
    workspace: StoredValue<Workspace, LocalStorage>,
    /// Fires after every command, and a few times a second during play.
    refreshed: Trigger,
    /// Fires with that, and on every frame in which something has moved on.
    moved: Trigger,
}

impl RunReader {
    pub(super) fn new(workspace: StoredValue<Workspace, LocalStorage>) -> Self {
        Self { workspace, refreshed: Trigger::new(), moved: Trigger::new() }
    }

    pub(super) fn notify(self, extent: Redraw) {
        self.moved.notify();
        if extent == Redraw::All {
            self.refreshed.notify();
        }
    }

    pub fn read<T>(self, read: impl FnOnce(&Workspace) -> T) -> T {
        read(&self.workspace.read_value())
    }

    /// No command may be sent while this is held.
    pub fn session(self) -> impl Deref<Target = Session> {
        Mapped::new_with_guard(self.workspace.read_value(), |workspace: &Workspace| {
            &workspace.runs.session
        })
    }

    /// What the open scene makes use of.
    pub fn relevance(self) -> Memo<Relevance> {
        let scenario = self.derive_from_run(|run| Arc::clone(run.scenario()));
        Memo::new(move |_| Relevance::of(scenario.read().document()))
    }

    /// Reads the run as it is on screen.
    pub fn with_run<T>(self, read: impl FnOnce(&Simulation) -> T) -> T {
        read(self.session().timeline.run())
    }

    pub fn with_document<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        read(self.session().document())
    }

    pub fn with_watched<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        self.read(|workspace| Some(read(&workspace.runs.watched()?)))
    }

    pub fn with_decision<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        self.with_decision_in(self.pane(), read)
    }

    pub fn with_decision_in<T>(
        self,
        pane: Pane,
        read: impl FnOnce(&Inspected<'_>) -> T,
    ) -> Option<T> {
        self.read(|workspace| Some(read(&workspace.runs.decision(pane)?)))
    }

    /// The one that is in focus.
    pub fn pane(self) -> Pane {
        self.session().pane()
    }

    pub fn is_comparing(self) -> bool {
        self.session().rival.is_some()
    }

    pub fn is_in_gesture(self) -> bool {
        self.session().history.is_in_gesture()
    }

    pub fn scenario(self) -> Arc<Scenario> {
        self.with_run(|run| Arc::clone(run.scenario()))
    }

    pub fn event(self, index: usize) -> Option<Event> {
        self.session().document().events.get(index).cloned()
    }

    pub fn entity(self, name: &str) -> Option<EntitySpec> {
        self.read(|workspace| workspace.runs.entity(name))
    }

    pub fn watched_spec(self) -> Option<BotSpec> {
        self.read(|workspace| workspace.runs.watched_spec())
    }

    /// A value that is worked out again on each refresh.
    pub fn derive<T>(self, compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        memo_on(self.refreshed, Box::new(compute))
    }

    /// For the clock and for progress, which a refresh would show in jerks.
    pub fn derive_each_frame<T>(
        self,
        read: impl Fn(&Workspace) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        memo_on(self.moved, Box::new(move || self.read(&read)))
    }

    pub(super) fn derive_from_workspace<T>(
        self,
        read: impl Fn(&Workspace) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        self.derive(move || self.read(&read))
    }

    /// A value from the run, worked out again on each refresh.
    pub fn derive_from_run<T>(
        self,
        read: impl Fn(&Simulation) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        self.derive(move || self.with_run(&read))
    }

    /// A value from the watched bot, or the default when there is none.
    pub fn derive_from_bot<T>(
        self,
        read: impl Fn(&Inspected<'_>) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        self.derive(move || self.with_watched(&read).unwrap_or_default())
    }

    pub fn derive_from_decision<T>(
        self,
        read: impl Fn(&Inspected<'_>) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        self.derive(move || self.with_decision(&read).unwrap_or_default())
    }

    /// A value from the run in one pane, worked out again on each refresh.
    pub fn derive_from_pane<T>(
        self,
        pane: Pane,
        read: impl Fn(&Timeline) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        self.derive(move || self.session().in_pane(pane).map(&read).unwrap_or_default())
    }
}

/// For a memo of something large that is never changed, but only replaced.
pub struct SameArc<T>(pub Arc<T>);

impl<T> Clone for SameArc<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for SameArc<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The box lets all memos of one type share their code.
fn memo_on<T>(trigger: Trigger, compute: Box<dyn Fn() -> T + Send + Sync>) -> Memo<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| {
        trigger.track();
        compute()
    })
}
