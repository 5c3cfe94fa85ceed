//! All parts of the workspace together, and the questions that take more than one to answer.

use std::rc::Rc;
use std::sync::Arc;

use arbiter_arena::analysis::Divergence;
use arbiter_arena::scenario::{
    BotSpec, EventAction, Facet, FacetPart, Link, Pane, Scenario, Settings, limits,
};
use arbiter_arena::session::{Session, Timeline};
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};
use arbiter_arena::teaching::PageControl;
use arbiter_arena::world::{EnemyKind, UnitKind};

use super::lab::Lab;
use super::layout::{Dialog, Framing, PageLayout, PageMode};
use super::notices::Notices;
use super::playback::Playback;
use super::runs::Runs;
use super::saved_work::SavedWork;
use super::selection::Selected;
use super::study::{Study, StudyTask};
use super::tools::{Brush, Tool};
use super::workbench::Workbench;
use crate::effects::Effects;
use crate::host::{Host, Store};
use crate::saved::storage::{Storage, StorageKey};
use crate::saved::work::LessonStep;

/// A larger scene is not played ahead, since that doubles the work.
const MOST_UNITS_TO_PLAY_AHEAD: usize = 200;
/// The timeline goes on at least this long after a fight is decided.
const AFTERMATH: u32 = 3 * TICKS_PER_SECOND;
/// The page plays this far ahead to find how a fight ends.
const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
/// The timeline grows by this many ticks at a time.
const HORIZON_STEP: u32 = 30 * TICKS_PER_SECOND;
const MOST_WORKBENCHES: usize = 10;

pub struct Workspace {
    pub runs: Runs,
    pub playback: Playback,
    pub selected: Selected,
    pub tool: Tool,
    pub brush: Brush,
    pub layout: PageLayout,
    pub notices: Notices,
    pub saved: SavedWork,
    pub study: Study,
    pub lab: Lab,
    /// The one that was used last comes last.
    workbenches: Vec<Workbench>,
    pub(crate) host: Rc<dyn Host>,
    pub(crate) storage: Storage,
    /// What the command in hand has asked of the page so far.
    pub(crate) effects: Effects,
    pub(crate) after_replay: Option<AfterReplay>,
}

/// What a command has left to be done once the run has caught up with it.
pub(crate) enum AfterReplay {
    /// Tell of whatever keeps these from doing all that they say.
    RemarkOn(Vec<EventAction>),
    Explain(Divergence),
}

impl Workspace {
    /// It has an empty arena until it is sent `OpenCommand::Start`.
    pub fn new(host: Rc<dyn Host>, framing: Framing) -> Self {
        let storage = Storage::new(&host, framing.is_embedded);
        let empty = Scenario::builtin("empty").expect("the empty arena is built in");
        Self {
            runs: Runs::new(Session::new(empty)),
            playback: Playback::new(),
            selected: Selected::default(),
            tool: Tool::Select,
            brush: Brush::default(),
            layout: PageLayout::load(&storage, framing),
            notices: Notices::default(),
            saved: SavedWork::load(&storage),
            study: Study::load(&storage),
            lab: Lab::load(&storage),
            workbenches: storage.read(Store::Tab, StorageKey::Workbench).unwrap_or_default(),
            host,
            storage,
            effects: Effects::default(),
            after_replay: None,
        }
    }

    /// The clock also stands still during a drag or typing, so that each is one edit at one time.
    pub fn is_running(&self) -> bool {
        self.playback.is_playing
            && !self.runs.session.history.is_in_gesture()
            && !self.playback.is_typing
    }

    pub fn shows(&self, control: PageControl) -> bool {
        let hidden = self.layout.framing.hidden;
        match &self.study.task {
            // An embedded arena that has hidden its tools is not meant to be edited.
            None if control == PageControl::Brain && hidden[PageControl::Tools] => false,
            None => !hidden[control],
            // Before the prediction, anything would give the answer away.
            Some(_) if self.study.step == LessonStep::Predict => false,
            Some(task) => task.uses(control) && (!hidden[control] || task.needs(control)),
        }
    }

    /// Whether the tools are out. An embedded arena and a task have no modes, and show those that they allow.
    pub fn is_building(&self) -> bool {
        let has_modes = !self.layout.framing.is_embedded && self.study.task.is_none();
        self.shows(PageControl::Tools) && (!has_modes || self.layout.mode == PageMode::Scene)
    }

    /// Whether the switch "Edits apply" stands by the clock. While watching, it comes out once
    /// something has been edited.
    pub fn has_since_switch_by_clock(&self) -> bool {
        let has_edits = self.runs.session.history.can_undo() && self.shows(PageControl::Tools);
        self.shows(PageControl::Clock) && (self.is_building() || has_edits)
    }

    pub fn has_since_switch_in_dialog(&self) -> bool {
        self.layout.dialog == Some(Dialog::Settings) && self.study.task.is_none()
    }

    /// Whether a bot's class is the scenario's own, and open to change. In a task, one that the
    /// opposition has too must be copied first.
    pub fn may_change_class_of(&self, bot: &BotSpec) -> bool {
        let is_the_oppositions =
            |task: &StudyTask| task.start.document().opposition().classes.contains(&bot.class);
        self.study.allows(&Facet::Part(FacetPart::Classes))
            && self.runs.document().classes.contains_key(&bot.class)
            && !self.study.task.as_ref().is_some_and(is_the_oppositions)
    }

    pub(super) fn current_workbench(&self) -> Option<&Workbench> {
        self.workbenches.iter().find(|it| it.work == self.saved.id)
    }

    pub(super) fn amend_workbench(&mut self, change: impl FnOnce(&mut Workbench)) {
        let (all, work) = (&mut self.workbenches, &self.saved.id);
        let mut workbench = match all.iter().position(|it| it.work == *work) {
            Some(index) => all.remove(index),
            None => Workbench { work: work.clone(), ..Workbench::default() },
        };
        workbench.follow_renames(self.runs.document());
        change(&mut workbench);
        all.drain(..all.len().saturating_sub(MOST_WORKBENCHES - 1));
        all.push(workbench);
        self.storage.write(Store::Tab, StorageKey::Workbench, all);
    }

    /// The open task, or else the one that the open scenario would set.
    pub fn task_at_hand(&self) -> Option<StudyTask> {
        let own = StudyTask { start: Arc::clone(self.runs.scenario()), lesson: None };
        let task = self.study.task.clone().unwrap_or(own);
        task.assignment().is_some().then_some(task)
    }

    /// The revision of the engine under which the open assignment was set.
    pub(crate) fn task_revision(&self) -> &str {
        self.saved.notes.task_revision.as_deref().unwrap_or(Link::current_revision())
    }

    /// The last tick on the timeline. It covers the fight and keeps ahead of the present, unless a
    /// task sets it.
    pub fn horizon(&self) -> u32 {
        let goal = self.runs.goal();
        let fight =
            self.runs.timelines().map(|(_, timeline)| end_of_fight(timeline)).max().unwrap_or(0);
        match self.study.ticks() {
            Some(ticks) if goal <= ticks => ticks,
            _ if goal < fight => fight,
            _ => (goal + HORIZON_STEP / 3).next_multiple_of(HORIZON_STEP).min(limits::TICKS),
        }
    }

    /// The tick up to which a run is played ahead: the horizon, and beyond it until the fight ends.
    fn farthest_look_ahead(&self, timeline: &Timeline) -> u32 {
        let is_undecided =
            timeline.chronicle().feed.outcome_tick().is_none() && has_two_sides(timeline.run());
        if is_undecided && self.study.task.is_none() {
            self.horizon().max(LONGEST_FIGHT)
        } else {
            self.horizon()
        }
    }

    /// How many ticks the findings cover, unless the page is still adding to them.
    pub fn settled_ticks(&self) -> Option<u32> {
        let timeline = &self.runs.session.timeline;
        let (known, wanted) = (timeline.chronicle().end(), self.farthest_look_ahead(timeline));
        let is_at_rest = !self.playback.is_playing
            && timeline.is_caught_up()
            && self.run_to_simulate_ahead().is_none();
        (known >= wanted || is_at_rest).then_some(known)
    }

    /// The run that is being played ahead, with the tick to get to. Of two, it is the one that is behind.
    pub(crate) fn run_to_simulate_ahead(&self) -> Option<(Pane, u32)> {
        let runs = &self.runs;
        let is_cheap = |run: &Simulation| {
            run.world().units().count() <= MOST_UNITS_TO_PLAY_AHEAD
                && self.playback.has_ticks_to_spare(run)
        };
        // It would give a lesson's answer away, and nobody knows what a script is going to answer.
        let may_be_known =
            self.study.step == LessonStep::Fix && runs.session.recorded_until().is_none();
        if !may_be_known || !runs.timelines().all(|(_, timeline)| is_cheap(timeline.run())) {
            return None;
        }
        let (pane, timeline) = (runs.timelines())
            .filter(|(_, timeline)| timeline.known_until() < self.farthest_look_ahead(timeline))
            .min_by_key(|(_, timeline)| timeline.known_until())?;
        Some((pane, self.farthest_look_ahead(timeline)))
    }

    /// This moment. During a long replay it goes without a checksum, which would mean waiting for the end.
    pub fn share_link(&self) -> Link {
        let mut link = self.link_without_checksum();
        link.checksum = self.runs.session.is_caught_up().then(|| self.runs.run().checksum());
        link
    }

    /// All that is open, but a student's name, which belongs in an answer alone.
    pub(crate) fn link_without_checksum(&self) -> Link {
        let mut link = self.runs.session.version().to_link();
        link.tick = self.runs.goal();
        link.selected = self.selected.bot.as_deref().map(String::from);
        if let Some(comparison) = link.comparison_mut() {
            comparison.ghosts = self.runs.is_overlaid;
            comparison.edits_one = !self.runs.session.edits_both;
        }
        *link.attempt_mut() = self.study.attempt();
        link
    }

    /// What a student hands in.
    pub fn answer_link(&self) -> Link {
        let mut link = Link::new(Scenario::clone(self.runs.scenario()));
        *link.attempt_mut() = self.study.attempt();
        link.student = Some(self.study.student.clone());
        link
    }

    /// Those of this tick. Where neither the scenario nor an import into it has said anything of a
    /// setting, the file's value stays, so that an export from another scenario does not wipe it.
    pub fn exported_settings(&self) -> Settings {
        let mut settings = self.runs.run().settings().clone();
        let own = self.runs.document().setting_histories();
        for (setting, value) in self.lab.imported.iter().flat_map(|file| file.conf.values()) {
            if !own.contains_key(setting.key()) && !self.saved.notes.file.has_covered(setting.key())
            {
                setting.write(settings.tuning_mut(), &value);
            }
        }
        settings
    }
}

fn end_of_fight(timeline: &Timeline) -> u32 {
    let chronicle = timeline.chronicle();
    match chronicle.feed.outcome_tick() {
        Some(tick) => (tick + AFTERMATH).next_multiple_of(HORIZON_STEP / 3).max(HORIZON_STEP),
        None if has_two_sides(timeline.run()) => {
            chronicle.end().next_multiple_of(HORIZON_STEP).clamp(2 * HORIZON_STEP, LONGEST_FIGHT)
        }
        None => 2 * HORIZON_STEP,
    }
}

/// Whether there is a fight that somebody could win.
fn has_two_sides(run: &Simulation) -> bool {
    let fighters =
        run.world().units().values().filter(|it| it.kind != UnitKind::Enemy(EnemyKind::Dummy));
    let mut teams = fighters.map(|it| it.team);
    teams.next().is_some_and(|first| teams.any(|team| team != first))
}
