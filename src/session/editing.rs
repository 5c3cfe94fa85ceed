//! A scenario that is being edited while it runs, alone or beside another.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::history::History;
use super::scripts::RunningScript;
use super::{Timeline, Version};
use crate::analysis::Divergence;
use crate::analysis::what_if::Remedy;
use crate::movement::NamedPriority;
use crate::scenario::{
    BrainKey, Comparison, Document, EventAction, InputError, Pane, Scenario, limits,
};
use crate::world::TICK_MS;

/// The two runs of a comparison always have the same seed, goal and watched bot.
pub struct Session {
    /// The run that the panels explain, and that edits are made in.
    pub timeline: Timeline,
    pub rival: Option<Timeline>,
    /// Where `timeline` stands. The rival has the other pane.
    pane: Pane,
    /// Edits go to the rival too, where they make sense in it.
    pub edits_both: bool,
    /// While a task is being answered: the scenario as it was set, whose assignment limits the edits.
    pub task: Option<Arc<Scenario>>,
    pub history: History<Version>,
    /// The panes of a comparison that have had an edit which the other has not.
    edited: BTreeSet<Pane>,
    /// The latest tick that has been on show.
    furthest: u32,
    /// They answer for the bots of `timeline`.
    pub(super) scripts: Vec<RunningScript>,
}

/// When an edit takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Since {
    Now,
    Start,
}

impl Session {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            timeline: Timeline::narrated(scenario),
            rival: None,
            pane: Pane::Right,
            edits_both: true,
            task: None,
            history: History::new(),
            edited: BTreeSet::new(),
            furthest: 0,
            scripts: Vec::new(),
        }
    }

    pub fn comparing(scenario: Scenario, comparison: Comparison<Scenario>) -> Self {
        let Comparison { mut rival, pane, edits_one, edited, .. } = comparison;
        rival.set_seed(scenario.0.seed);
        let rival = Some(Timeline::narrated(rival));
        Self { rival, pane, edits_both: !edits_one, edited, ..Self::new(scenario) }
    }

    pub fn document(&self) -> &Document {
        &self.timeline.run().scenario.0
    }

    pub fn pane(&self) -> Pane {
        self.pane
    }

    pub fn in_pane(&self, pane: Pane) -> Option<&Timeline> {
        if pane == self.pane { Some(&self.timeline) } else { self.rival.as_ref() }
    }

    pub fn timelines_mut(&mut self) -> impl Iterator<Item = (Pane, &mut Timeline)> {
        let rival = self.rival.as_mut().map(|rival| (self.pane.other(), rival));
        std::iter::once((self.pane, &mut self.timeline)).chain(rival)
    }

    /// Makes the run in a pane the one that is explained and edited.
    pub fn focus(&mut self, pane: Pane) {
        if let Some(rival) = self.rival.as_mut().filter(|_| pane != self.pane) {
            std::mem::swap(&mut self.timeline, rival);
            self.pane = pane;
            self.scripts.iter_mut().for_each(|it| it.go_on_from(self.timeline.goal()));
        }
    }

    pub fn aim_at(&mut self, tick: u32) {
        self.timelines_mut().for_each(|(_, timeline)| timeline.aim_at(tick));
        self.furthest = self.furthest.max(self.timeline.goal());
    }

    pub fn watch(&mut self, bot: Option<&str>) {
        self.timelines_mut().for_each(|(_, timeline)| timeline.watch(bot));
    }

    pub fn is_caught_up(&self) -> bool {
        self.timeline.is_caught_up() && self.rival.as_ref().is_none_or(Timeline::is_caught_up)
    }

    /// The time at which an edit would take effect.
    pub fn edit_time_ms(&self, since: Since) -> u32 {
        if since == Since::Now { self.timeline.goal() * TICK_MS } else { 0 }
    }

    /// The time up to which an edit wins over the events that are there. A repair holds for the
    /// whole of a task, since the whole of it is marked.
    pub fn edit_reach_ms(&self, since: Since) -> u32 {
        if since == Since::Start && self.task.is_some() {
            limits::TIME_MS
        } else {
            self.edit_time_ms(Since::Now)
        }
    }

    /// Makes some actions happen, as one edit.
    pub fn act(&mut self, actions: &[EventAction], since: Since) -> Result<(), InputError> {
        let reach_ms = self.edit_reach_ms(since);
        let sets_back: Vec<bool> = actions.iter().map(|it| self.sets_back(it)).collect();
        let replaces = actions.iter().any(|it| self.replaces_placement(it));
        let compared = self.rival.is_some().then(|| Arc::clone(&self.timeline.run().scenario));
        self.edit(|document| {
            for (action, &sets_back) in actions.iter().zip(&sets_back) {
                let action = match &compared {
                    Some(in_focus) => in_focus.0.action_in(document, action),
                    None => action.clone(),
                };
                match since {
                    Since::Now if replaces => document.append(action, reach_ms),
                    Since::Now if sets_back && document.withdraw(&action, reach_ms).is_some() => {}
                    Since::Now => document.record(action, reach_ms),
                    Since::Start => document.record_from_start(action, reach_ms),
                }
            }
        })
    }

    /// Gives a source one priority for every bot, also for those that had a number of their own or
    /// of their brain's. In a task, it leaves alone the brains that the student may not change.
    pub fn set_shared_priority(
        &mut self,
        source: NamedPriority,
        priority: u8,
        since: Since,
    ) -> Result<(), InputError> {
        let (at_ms, reach_ms) = (self.edit_time_ms(since), self.edit_reach_ms(since));
        let (shared_key, task) = (format!("movement.priority.{source}"), self.task.clone());
        let may_change =
            |brain: &str| task.as_ref().is_none_or(|task| task.0.allows_change_to(brain));
        self.edit(|document| {
            document.clear_own_priorities(source, at_ms, reach_ms);
            let mut keys = vec![shared_key.clone()];
            for brain in document.brains_with_own(&shared_key).filter(|brain| may_change(brain)) {
                keys.push(BrainKey::of_setting(brain, &shared_key));
            }
            for key in keys {
                let action = EventAction::Set { key, value: f64::from(priority).into() };
                match since {
                    Since::Now => document.record(action, at_ms),
                    Since::Start => document.record_from_start(action, reach_ms),
                }
            }
        })
    }

    /// Whether an action is a new placement of a unit that an earlier edit has left waiting. That
    /// one has to stay, to be seen giving way.
    fn replaces_placement(&self, action: &EventAction) -> bool {
        let placing = &self.timeline.run().state.world.placing;
        let is_waiting = action.subject().is_some_and(|unit| placing.is_placing(unit));
        matches!(action, EventAction::Teleport { .. })
            && is_waiting
            && !self.history.is_mid_gesture()
    }

    /// Whether an action gives a unit the place or the health, as the page rounds them, that it had
    /// before this moment's edits.
    fn sets_back(&self, action: &EventAction) -> bool {
        let before_events = &self.timeline.run().state.before_events;
        let before = action.subject().and_then(|unit| before_events.get(unit));
        before.filter(|_| self.timeline.is_caught_up()).is_some_and(|&(at, share)| match *action {
            EventAction::Teleport { to, .. } => to == at.into(),
            EventAction::SetHealth { health, .. } => {
                (health * 100.0).round() == (f64::from(share) * 100.0).round()
                    && (health > 0.0) == (share > 0.0)
            }
            _ => false,
        })
    }

    /// Changes the scenario. If the result is not valid, nothing changes.
    pub fn edit(&mut self, change: impl Fn(&mut Document)) -> Result<(), InputError> {
        self.try_edit(|document| {
            change(document);
            Ok(())
        })
    }

    /// As [`edit`](Self::edit), with a change that may itself be refused.
    pub fn try_edit(
        &mut self,
        change: impl Fn(&mut Document) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.commit(self.version_after(change)?);
        Ok(())
    }

    /// What an edit would give, to be [committed](Self::commit). Nothing changes until then, so
    /// `change` is free to read the session.
    pub fn version_after(
        &self,
        change: impl Fn(&mut Document) -> Result<(), InputError>,
    ) -> Result<Version, InputError> {
        let changed = |scenario: &Scenario| {
            let mut document = scenario.0.clone();
            change(&mut document)?;
            document.into_scenario().map(Arc::new)
        };
        let before = self.version();
        let scenario = changed(&before.scenario)?;
        if let Some(facet) =
            self.task.as_ref().and_then(|it| it.0.forbidden_changes(&scenario.0).pop_first())
        {
            return Err(InputError::new(
                "not allowed",
                format!("this task has to be solved without a change to {facet}"),
            ));
        }
        // The edit may be about something that the rival does not have.
        let rival = before.rival.as_ref().map(|rival| {
            self.edits_both
                .then(|| changed(rival).ok())
                .flatten()
                .unwrap_or_else(|| Arc::clone(rival))
        });
        let mut edited = before.edited;
        if rival.is_some() && rival == before.rival && scenario != before.scenario {
            edited.insert(self.pane);
        }
        Ok(Version { scenario, rival, pane: self.pane, edited })
    }

    /// Applies a remedy. A comparison that only showed it has nothing left to compare, and ends.
    pub fn keep(&mut self, remedy: &Remedy) -> Result<(), InputError> {
        let mut version = self.version_after(|document| {
            remedy.apply(document);
            Ok(())
        })?;
        if self.rival.as_ref().is_some_and(|rival| rival.run().scenario == version.scenario) {
            version =
                Version { rival: None, pane: Pane::Right, edited: BTreeSet::new(), ..version };
        }
        self.commit(version);
        Ok(())
    }

    /// Puts `rival` in the left pane, and the present run in the right; or ends the comparison.
    pub fn compare_with(&mut self, rival: Option<Arc<Scenario>>) {
        self.commit(Version {
            rival,
            pane: Pane::Right,
            edited: BTreeSet::new(),
            ..self.version()
        });
    }

    /// Puts the old future in the left pane. Edits then go to the right alone.
    pub fn compare_with_old_future(&mut self) {
        if let Some(old) = self.old_future().cloned() {
            let (pane, edited) = (Pane::Right, [Pane::Right].into());
            self.commit(Version { rival: Some(old), pane, edited, ..self.version() });
            self.edits_both = false;
        }
    }

    pub fn is_edited(&self, pane: Pane) -> bool {
        self.edited.contains(&pane)
    }

    /// The first difference between the two runs, in the ticks that both have been played to.
    pub fn first_difference(&self) -> Option<Divergence> {
        let [left, right] = Pane::BOTH.map(|pane| self.in_pane(pane));
        let both = [left?, right?];
        Divergence::between(both.map(Timeline::chronicle), |tick| both.map(|it| it.run_at(tick)))
    }

    /// The run as it was going to go before the last edit, if that changed ticks which had been on
    /// show, and if it is not on show itself.
    pub fn old_future(&self) -> Option<&Arc<Scenario>> {
        let old = self.history.last()?.in_pane(self.pane);
        let is_on_show = self.rival.as_ref().is_some_and(|it| it.run().scenario == *old);
        let fork = old.0.first_tick_apart(self.document())?;
        (fork < self.furthest && !is_on_show).then_some(old)
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo(self.version()) {
            self.switch_to(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo(self.version()) {
            self.switch_to(later);
        }
    }

    pub fn version(&self) -> Version {
        let scenario = |timeline: &Timeline| Arc::clone(&timeline.run().scenario);
        Version {
            scenario: scenario(&self.timeline),
            rival: self.rival.as_ref().map(scenario),
            pane: self.pane,
            edited: self.edited.clone(),
        }
    }

    /// Makes a version the present one, as one step to undo.
    pub fn commit(&mut self, mut version: Version) {
        let seed = version.scenario.0.seed;
        if let Some(rival) = version.rival.as_mut().filter(|rival| rival.0.seed != seed) {
            Arc::make_mut(rival).set_seed(seed);
        }
        if version != self.version() {
            self.history.record(self.version());
            self.switch_to(version);
        }
    }

    fn switch_to(&mut self, Version { scenario, rival, pane, edited }: Version) {
        // Whichever timeline has this scenario already has its checkpoints too.
        if self.timeline.run().scenario != scenario {
            self.focus(pane);
        }
        self.pane = pane;
        self.edited = edited;
        self.rewind_scripts(&scenario.0);
        self.timeline.replace(scenario);
        self.rival = rival.map(|scenario| {
            let mut timeline =
                self.rival.take().unwrap_or_else(|| Timeline::narrated(Arc::clone(&scenario)));
            timeline.replace(scenario);
            timeline.watch(self.timeline.watched());
            timeline.aim_at(self.timeline.goal());
            timeline
        });
    }
}
