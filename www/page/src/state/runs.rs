//! The open document: its scenario, and the one or two runs of it.

use arbiter_arena::analysis::{Inspected, Moment};
use arbiter_arena::scenario::{BotSpec, Document, Event, Pane, Scenario, Setting, Thing};
use arbiter_arena::session::{Session, Since, Timeline};
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::Name;
use enum_map::EnumMap;
use leptos::prelude::*;

/// This type's methods only read. Whatever changes a scenario is a command.
#[derive(Clone, Copy)]
pub struct Runs {
    pub session: StoredValue<Session>,
    /// When an edit takes effect.
    pub since: RwSignal<Since>,
    /// A comparison shows as one arena, with the rival's units in outline.
    pub is_overlaid: RwSignal<bool>,
    /// The first difference is wanted as soon as playing ahead has found one.
    pub is_seeking_difference: StoredValue<bool>,
    /// The tick and checksum that a link promised, until the run has got there and been compared.
    pub expected_checksum: StoredValue<Option<(u32, String)>>,
    /// While paused, a copy of each run one tick on. Only the watched bot's next decision is read
    /// from it, so that an edit shows its effect on that at once.
    ahead: StoredValue<EnumMap<Pane, Option<Moment>>>,
    /// Fires after every command, and a few times a second during play.
    refreshed: Trigger,
}

impl Runs {
    pub fn new() -> Self {
        let empty = Scenario::builtin("empty").expect("the empty arena is built in");
        Self {
            session: StoredValue::new(Session::new(empty)),
            since: RwSignal::new(Since::Now),
            is_overlaid: RwSignal::new(false),
            is_seeking_difference: StoredValue::new(false),
            expected_checksum: StoredValue::new(None),
            ahead: StoredValue::default(),
            refreshed: Trigger::new(),
        }
    }

    /// Works out all derived values again. `look_ahead` gives a moment's next, or declines to.
    pub fn refresh(self, look_ahead: impl Fn(&Moment) -> Option<Moment>) {
        let next = |pane| look_ahead(self.session.read_value().in_pane(pane)?.moment());
        self.ahead.set_value(EnumMap::from_fn(next));
        self.refreshed.notify();
    }

    /// Reads the run as it is on screen.
    pub fn with_run<T>(self, read: impl FnOnce(&Simulation) -> T) -> T {
        self.session.with_value(|session| read(session.timeline.run()))
    }

    pub fn with_document<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        read(self.session.read_value().document())
    }

    /// The watched bot as the scenario describes it at this moment; for a pet, its owner.
    pub fn watched_spec(self) -> Option<BotSpec> {
        let session = self.session.read_value();
        session.document().bot(session.timeline.watched()?, session.edit_time_ms(Since::Now))
    }

    /// Reads the watched bot as it is on screen.
    pub fn with_watched<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        Some(read(&self.session.read_value().timeline.moment().inspect()?))
    }

    /// Reads the watched bot's next decision while paused, and otherwise its last. The arena and the
    /// panels all read this, so that they show one moment.
    pub fn with_decision<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        self.with_decision_in(self.session.with_value(Session::pane), read)
    }

    pub fn with_decision_in<T>(
        self,
        pane: Pane,
        read: impl FnOnce(&Inspected<'_>) -> T,
    ) -> Option<T> {
        let (session, ahead) = (self.session.read_value(), self.ahead.read_value());
        Some(read(&session.in_pane(pane)?.moment().inspect_decision(ahead[pane].as_ref())?))
    }

    /// Whether the decision on show has yet to be made.
    pub fn is_looking_ahead(self) -> bool {
        let now_ms = self.with_run(|run| run.world().now_ms());
        self.with_decision(|it| it.is_thinking() && it.now_ms() > now_ms) == Some(true)
    }

    /// A value that is worked out again on each refresh.
    pub fn derive<T>(self, compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        self.derive_boxed(Box::new(compute))
    }

    /// The box lets all memos of one type share their code.
    fn derive_boxed<T>(self, compute: Box<dyn Fn() -> T + Send + Sync>) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| {
            self.refreshed.track();
            compute()
        })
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

    /// The leader of the watched bot's group.
    pub fn leader(self) -> Option<Name> {
        self.with_watched(|watched| Some(watched.run.leader_of(watched.unit)?.name.clone()))?
    }

    /// Whether a bot has this name in either run, even if it has left.
    pub fn is_bot(self, name: &str) -> bool {
        let session = self.session.read_value();
        Pane::BOTH.into_iter().filter_map(|pane| session.in_pane(pane)).any(|timeline| {
            let run = timeline.run();
            run.world().find(name).is_some_and(|id| run.bot(id).is_some())
                || run.departed().contains_key(name)
                || timeline.chronicle().lanes().contains_key(name)
        })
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
        self.derive(move || self.session.read_value().in_pane(pane).map(&read).unwrap_or_default())
    }

    /// The settings that do not have their defaults at this moment.
    pub fn changed_settings(self) -> Vec<&'static str> {
        self.with_run(|run| {
            let changed =
                Setting::all().iter().filter(|it| run.settings().get(it) != it.default_value());
            changed.map(Setting::key).collect()
        })
    }

    pub fn is_comparing(self) -> bool {
        self.session.read_value().rival.is_some()
    }

    /// The time at which an edit takes effect.
    pub fn edit_time_ms(self) -> u32 {
        self.session.read_value().edit_time_ms(self.since.get_untracked())
    }

    /// A thing as the scenario describes it at this moment.
    pub fn thing(self, name: &str) -> Option<Thing> {
        let session = self.session.read_value();
        session.document().thing(name, session.edit_time_ms(Since::Now))
    }

    pub fn event(self, index: usize) -> Option<Event> {
        self.session.read_value().document().events.get(index).cloned()
    }

    pub fn is_in_gesture(self) -> bool {
        self.session.read_value().history.is_in_gesture()
    }

    /// The tick that is on show, or is being replayed to.
    pub fn goal(self) -> u32 {
        self.session.read_value().timeline.goal()
    }

    pub fn scenario(self) -> Scenario {
        self.with_run(|run| Scenario::clone(run.scenario()))
    }
}
