//! The open scenario, and the one or two runs of it.

use std::sync::Arc;

use arbiter_arena::analysis::{AnalysedRun, Inspected};
use arbiter_arena::scenario::{
    BotSpec, BrainSpec, Document, EntityId, EntitySpec, Pane, Scenario, Setting, SettingValue,
};
use arbiter_arena::session::{Session, Since, Timeline};
use arbiter_arena::sim::Simulation;
use enum_map::EnumMap;

pub struct Runs {
    pub session: Session,
    /// When an edit takes effect. It is other than usual only while its switch is on screen.
    pub since: Since,
    /// A comparison shows as one arena, with the rival's units in outline.
    pub is_overlaid: bool,
    /// The first difference is wanted as soon as playing ahead has found one.
    pub(crate) is_seeking_difference: bool,
    /// The tick and checksum that a link promised, until the run has got there and been compared.
    pub(crate) expected_checksum: Option<(u32, String)>,
    /// While paused, a copy of each run one tick on. Only the watched bot's next decision is read
    /// from it, so that an edit shows its effect on that at once.
    pub(crate) ahead: EnumMap<Pane, Option<AnalysedRun>>,
}

impl Runs {
    pub(crate) fn new(session: Session) -> Self {
        Self {
            session,
            since: Since::Now,
            is_overlaid: false,
            is_seeking_difference: false,
            expected_checksum: None,
            ahead: EnumMap::default(),
        }
    }

    /// The run that is in focus, as it is on screen.
    pub fn run(&self) -> &Simulation {
        self.session.timeline.run()
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.run().scenario()
    }

    pub fn document(&self) -> &Document {
        self.session.document()
    }

    /// From left to right.
    pub fn timelines(&self) -> impl Iterator<Item = (Pane, &Timeline)> {
        Pane::BOTH.into_iter().filter_map(|pane| Some((pane, self.session.in_pane(pane)?)))
    }

    pub fn is_comparing(&self) -> bool {
        self.session.rival.is_some()
    }

    /// The tick that is on show, or is being replayed to.
    pub fn goal(&self) -> u32 {
        self.session.timeline.goal()
    }

    /// The time of the goal.
    pub fn now_ms(&self) -> u32 {
        self.session.edit_time_ms(Since::Now)
    }

    /// An entity as the scenario describes it at this moment.
    pub fn entity(&self, name: &str) -> Option<EntitySpec> {
        self.document().entity(name, self.now_ms())
    }

    /// Whether a bot has this name in either run, even if it has left, or has yet to come.
    pub fn is_bot(&self, name: &str) -> bool {
        self.timelines().any(|(_, timeline)| {
            let run = timeline.run();
            run.world().find(name).is_some_and(|id| run.bot(id).is_some())
                || run.departed().contains_key(name)
                || timeline.chronicle().lanes().contains_key(name)
        }) || self.document().bot(name, self.now_ms()).is_some()
    }

    /// The watched bot as it is on screen.
    pub fn watched(&self) -> Option<Inspected<'_>> {
        self.session.timeline.analysed().inspect()
    }

    /// The watched bot's next decision while paused, and otherwise its last. The arena and the
    /// panels all read this, so that they show one moment.
    pub fn decision(&self, pane: Pane) -> Option<Inspected<'_>> {
        self.session.in_pane(pane)?.analysed().inspect_decision(self.ahead[pane].as_ref())
    }

    /// For a pet, its owner's.
    pub fn watched_id(&self) -> Option<EntityId> {
        self.document().id_of(self.session.timeline.watched()?)
    }

    /// The watched bot as the scenario describes it at this moment; for a pet, its owner.
    pub fn watched_spec(&self) -> Option<BotSpec> {
        self.document().bot(self.session.timeline.watched()?, self.now_ms())
    }

    /// With its key. `None` for the default brain.
    pub fn watched_brain(&self) -> Option<(&String, &BrainSpec)> {
        self.document().brains.get_key_value(self.watched_spec()?.brain.name()?)
    }

    /// The value that the watched bot goes by, with the key that changes it: its brain's, if that
    /// has a value of its own.
    pub fn setting_in_force(&self, setting: &Setting) -> (String, SettingValue) {
        match self.watched() {
            Some(bot) => (bot.key_for(setting.key()), setting.read(bot.tuning())),
            None => (setting.key().into(), self.run().settings().get(setting)),
        }
    }

    /// The keys of the settings that do not have their defaults at this moment.
    pub fn changed_settings(&self) -> Vec<&'static str> {
        self.run().settings().changed().map(Setting::key).collect()
    }
}
