//! The page's state. Components are plain functions that take an [`App`], which is a set of handles.

use leptos::prelude::*;
use strum::{Display, VariantArray};

use super::canvas::{Brush, Stage, Tool};
use super::storage::Shelved;
use crate::bots::Bot;
use crate::scenario::{InputError, Scenario};
use crate::sim::{Session, Simulation, Since, Watch};
use crate::world::{Name, Unit, UnitId};

/// Beyond this many units, copying the run to look one tick ahead would make editing sluggish.
const MOST_UNITS_TO_LOOK_AHEAD: usize = 2000;

#[derive(Clone, Copy)]
pub struct App {
    pub session: StoredValue<Session>,
    pub stage: StoredValue<Stage>,
    /// While paused, a copy of the run one tick on. The panels read it, so that they show what the
    /// bot decides in the state on screen, and an edit shows its effect at once.
    ahead: StoredValue<Option<Simulation>>,
    /// The tick and checksum that a link promised, until the run has got there and been compared.
    pub expected_checksum: StoredValue<Option<(u32, String)>>,
    /// Fires after every command, and a few times a second during play.
    refreshed: Trigger,
    /// Follows every frame.
    pub tick: RwSignal<u32>,
    pub is_playing: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    /// The computer cannot keep up with the chosen speed.
    pub is_lagging: RwSignal<bool>,
    pub selection: RwSignal<Option<Selection>>,
    /// The bot that the panels explain: the last one to have been selected.
    pub watched: RwSignal<Option<Name>>,
    pub tool: RwSignal<Tool>,
    pub brush: RwSignal<Brush>,
    pub since: RwSignal<Since>,
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub notice: RwSignal<Option<Notice>>,
    /// The scenario holds edits that exist nowhere else.
    pub is_own_work: RwSignal<bool>,
    /// Own work that was set aside to open something else, the newest first.
    pub shelf: RwSignal<Vec<Shelved>>,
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
    Targets,
    History,
    Edit,
    Scene,
    Events,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Share,
    OpenLink,
    Settings,
    Help,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    Error(String),
}

/// The watched bot, and the run that it is in.
pub struct Inspected<'a> {
    pub run: &'a Simulation,
    pub watch: &'a Watch,
    pub id: UnitId,
    pub unit: &'a Unit,
    pub bot: &'a Bot,
}

impl App {
    pub fn new() -> Self {
        let empty = Scenario::builtin("empty").expect("the empty arena is built in");
        Self {
            session: StoredValue::new(Session::new(empty)),
            stage: StoredValue::default(),
            ahead: StoredValue::new(None),
            expected_checksum: StoredValue::new(None),
            refreshed: Trigger::new(),
            tick: RwSignal::new(0),
            is_playing: RwSignal::new(false),
            speed: RwSignal::new(1.0),
            is_lagging: RwSignal::new(false),
            selection: RwSignal::new(None),
            watched: RwSignal::new(None),
            tool: RwSignal::new(Tool::Select),
            brush: RwSignal::default(),
            since: RwSignal::new(Since::Now),
            tab: RwSignal::new(Tab::Decisions),
            dialog: RwSignal::new(None),
            notice: RwSignal::new(None),
            is_own_work: RwSignal::new(false),
            shelf: RwSignal::default(),
        }
    }

    /// Reads the run as it is on screen.
    pub fn with_run<T>(self, read: impl FnOnce(&Simulation) -> T) -> T {
        self.session.with_value(|session| read(session.timeline.run()))
    }

    pub fn with_watched<T>(self, read: impl FnOnce(&Inspected<'_>) -> T) -> Option<T> {
        let (session, ahead) = (self.session.read_value(), self.ahead.read_value());
        let run = ahead.as_ref().unwrap_or(session.timeline.run());
        let watch = run.watch.as_ref()?;
        let id = run.state.world.find(&watch.name)?;
        let (unit, bot) = (&run.state.world.units[id], run.state.bots.get(id)?);
        Some(read(&Inspected { run, watch, id, unit, bot }))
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
        self.ahead.set_value(self.with_run(|run| {
            let is_small = run.state.world.units.len() <= MOST_UNITS_TO_LOOK_AHEAD;
            let mut ahead = (is_still && is_small && run.watch.is_some()).then(|| run.clone())?;
            ahead.step();
            Some(ahead)
        }));
        self.tick.set(self.with_run(Simulation::tick));
        self.stage.write_value().needs_drawing = true;
        self.refreshed.notify();
    }

    pub fn select(self, selection: Option<Selection>) {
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
        } else if bot.is_none() && selection.is_some() {
            self.tab.set(Tab::Edit);
        }
        self.selection.set(selection);
        if bot.is_some() {
            self.watch(bot);
        }
        self.settle();
    }

    pub fn watch(self, bot: Option<Name>) {
        self.session.write_value().timeline.watch(bot.clone());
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

    pub fn inform(self, text: impl Into<String>) {
        let notice = Some(Notice::Info(text.into()));
        self.notice.set(notice.clone());
        let expire = move || {
            if self.notice.get_untracked() == notice {
                self.notice.set(None);
            }
        };
        gloo_timers::callback::Timeout::new(12_000, expire).forget();
    }

    /// Errors stay until they are dismissed.
    pub fn complain(self, what_failed: &str, error: &InputError) {
        self.notice.set(Some(Notice::Error(format!("{what_failed} {error}"))));
    }

    fn is_bot(self, name: &str) -> bool {
        self.with_run(|run| {
            run.state.world.find(name).is_some_and(|id| run.state.bots.contains_key(id))
        })
    }
}

impl Inspected<'_> {
    pub fn now_ms(&self) -> u32 {
        self.run.state.world.now_ms
    }

    pub fn name_of(&self, id: UnitId) -> &str {
        self.run.state.world.units.get(id).map_or("a unit that is gone", |unit| &unit.name)
    }
}
