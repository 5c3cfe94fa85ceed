//! The page's state. Components are plain functions that take an [`App`], which is a set of handles.

use enum_map::EnumMap;
use leptos::prelude::*;
use strum::{Display, VariantArray};

use super::canvas::{Brush, Stage, Tool};
use super::fields::Entry;
use super::hands::typing;
use super::lab::Lab;
use super::layout::Framing;
use super::notices::Notice;
use super::study::Study;
use super::work::{SavedWork, storage};
use crate::analysis::{Inspected, Moment};
use crate::scenario::{Pane, Scenario};
use crate::session::{Session, Since};
use crate::sim::Simulation;
use crate::teaching::Control;
use crate::world::Name;

#[derive(Clone, Copy)]
pub struct App {
    pub session: StoredValue<Session>,
    pub stage: StoredValue<Stage>,
    /// While paused, a copy of each run one tick on. Only the watched bot's next decision is read
    /// from it, so that an edit shows its effect on that at once.
    ahead: StoredValue<EnumMap<Pane, Option<Moment>>>,
    /// The first difference is wanted as soon as playing ahead has found one.
    pub is_seeking_difference: StoredValue<bool>,
    /// The tick and checksum that a link promised, until the run has got there and been compared.
    pub expected_checksum: StoredValue<Option<(u32, String)>>,
    /// Fires after every command, and a few times a second during play.
    refreshed: Trigger,
    /// Follows every frame.
    pub tick: RwSignal<u32>,
    pub is_playing: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    /// Play pauses by itself on reaching this tick.
    pub stop_at: StoredValue<Option<u32>>,
    /// The computer cannot keep up with the chosen speed.
    pub is_lagging: RwSignal<bool>,
    /// The real time that the slowest tick of this scenario has taken.
    pub slowest_tick_ms: StoredValue<f64>,
    pub selection: RwSignal<Option<Selection>>,
    /// The bot that the panels explain: the last one to have been selected.
    pub watched: RwSignal<Option<Name>>,
    pub tool: RwSignal<Tool>,
    pub brush: RwSignal<Brush>,
    pub since: RwSignal<Since>,
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub notice: RwSignal<Option<Notice>>,
    /// Only while a field's value is being committed.
    pub entry: StoredValue<Option<Entry>>,
    pub saved: SavedWork,
    /// A comparison shows as one arena, with the rival's units in outline.
    pub ghosts: RwSignal<bool>,
    pub study: Study,
    pub lab: Lab,
    pub framing: Framing,
    pub is_large: RwSignal<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Thing(Name),
    /// An index into the scenario's events.
    Event(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Tab {
    Decisions,
    Why,
    Targets,
    History,
    Edit,
    Findings,
    Server,
    Placement,
    Scene,
    Events,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Lessons,
    Lab,
    Share,
    OpenLink,
    SavedWork,
    Settings,
    Strategies,
    Help,
}

impl Tab {
    /// It shows if any of these does.
    pub fn controls(self) -> &'static [Control] {
        match self {
            Self::Decisions => &[Control::Ladder, Control::Scores],
            Self::Why => &[Control::Why],
            Self::Targets => &[Control::Targets],
            Self::History => &[Control::History],
            Self::Findings => &[Control::Findings],
            Self::Server => &[Control::Server],
            Self::Placement => &[Control::Placement],
            Self::Edit | Self::Scene | Self::Events => &[Control::Tools],
        }
    }

    pub fn with(control: Control) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|tab| tab.controls().contains(&control))
    }
}

impl App {
    pub fn new() -> Self {
        let empty = Scenario::builtin("empty").expect("the empty arena is built in");
        let framing = Framing::from_address();
        Self {
            session: StoredValue::new(Session::new(empty)),
            stage: StoredValue::default(),
            ahead: StoredValue::default(),
            is_seeking_difference: StoredValue::new(false),
            expected_checksum: StoredValue::new(None),
            refreshed: Trigger::new(),
            tick: RwSignal::new(0),
            is_playing: RwSignal::new(false),
            speed: RwSignal::new(1.0),
            is_lagging: RwSignal::new(false),
            slowest_tick_ms: StoredValue::new(0.0),
            selection: RwSignal::new(None),
            watched: RwSignal::new(None),
            tool: RwSignal::new(Tool::Select),
            brush: RwSignal::default(),
            since: RwSignal::new(Since::Now),
            tab: RwSignal::new(Tab::Decisions),
            dialog: RwSignal::new(None),
            notice: RwSignal::new(None),
            entry: StoredValue::new(None),
            saved: SavedWork::new(),
            stop_at: StoredValue::new(None),
            ghosts: RwSignal::new(false),
            study: Study::new(),
            lab: Lab::new(),
            framing,
            is_large: RwSignal::new(framing.is_large || storage::load_large_text()),
        }
    }

    /// Reads the run as it is on screen.
    pub fn with_run<T>(self, read: impl FnOnce(&Simulation) -> T) -> T {
        self.session.with_value(|session| read(session.timeline.run()))
    }

    /// Reads the watched bot as it is on screen.
    pub fn with_watched<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        self.with_watched_in(self.session.with_value(Session::pane), read)
    }

    pub fn with_watched_in<T>(
        self,
        pane: Pane,
        read: impl FnOnce(&Inspected<'_>) -> T,
    ) -> Option<T> {
        Some(read(&self.session.read_value().in_pane(pane)?.moment().inspect()?))
    }

    /// Reads the watched bot's next decision while paused, and otherwise its last. Whatever shows
    /// it has to say so, by [`is_looking_ahead`](Self::is_looking_ahead).
    pub fn with_decision<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        let (session, ahead) = (self.session.read_value(), self.ahead.read_value());
        Some(read(&session.timeline.moment().inspect_decision(ahead[session.pane()].as_ref())?))
    }

    /// Whether the decision on show has yet to be made.
    pub fn is_looking_ahead(self) -> bool {
        let now_ms = self.with_run(|run| run.state.world.now_ms);
        self.with_decision(|it| it.is_thinking() && it.now_ms() > now_ms) == Some(true)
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

    /// A value that is worked out again on each refresh.
    pub fn derive<T>(self, compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T>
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

    /// Brings the panels and the canvas up to date with the run.
    pub fn refresh(self) {
        let is_still = !self.is_running();
        self.ahead.set_value(EnumMap::from_fn(|pane| {
            let session = self.session.read_value();
            let moment = session.in_pane(pane)?.moment();
            (is_still && moment.run.watch.is_some() && self.has_ticks_to_spare(&moment.run))
                .then(|| self.timing_tick(|| moment.next()))
        }));
        self.tick.set(self.with_run(Simulation::tick));
        self.stage.write_value().needs_drawing = true;
        self.refreshed.notify();
    }

    pub fn select(self, selection: Option<Selection>) {
        typing::finish();
        let bot = match &selection {
            Some(Selection::Thing(name)) if self.is_bot(name) => Some(name.clone()),
            _ => None,
        };
        let was_on_bot =
            self.selection.get_untracked() == self.watched.get_untracked().map(Selection::Thing);
        let tab = self.tab.get_untracked();
        if bot.is_some()
            && (matches!(tab, Tab::Scene | Tab::Events) || tab == Tab::Edit && !was_on_bot)
        {
            self.tab.set(Tab::Decisions);
        } else if bot.is_none()
            && selection.is_some()
            && tab != Tab::Placement
            && untrack(|| self.shows(Control::Tools))
        {
            self.tab.set(Tab::Edit);
        }
        self.selection.set(selection);
        if bot.is_some() {
            self.watch(bot);
        }
        self.settle();
    }

    pub fn watch(self, bot: Option<Name>) {
        self.session.write_value().watch(bot.as_deref());
        self.watched.set(bot);
    }

    /// The leader of the watched bot's group.
    pub fn leader(self) -> Option<Name> {
        let leader = |watched: &Inspected<'_>| {
            let id = watched.run.state.snapshot.party(watched.unit.group).leader?;
            Some(watched.run.state.world.units.get(id)?.name.clone())
        };
        self.with_watched(leader)?
    }

    /// In either run, and also if it has left.
    pub fn is_bot(self, name: &str) -> bool {
        let session = self.session.read_value();
        Pane::BOTH.into_iter().filter_map(|pane| session.in_pane(pane)).any(|timeline| {
            let state = &timeline.run().state;
            state.world.find(name).is_some_and(|id| state.bots.contains_key(id))
                || state.server.departed.contains_key(name)
                || timeline.chronicle().lanes().contains_key(name)
        })
    }
}
