//! Movement sources that a function answers for. A copy of the run goes ahead and asks, and each new
//! answer becomes an event. The timeline then plays those as any others, so nothing that it
//! rewinds or shares depends on the function.

use std::sync::Arc;

use glam::Vec2;
use serde_json::Value;

use super::{Session, Since};
use crate::bots::{Place, RuleGoal, TickContext};
use crate::scenario::{Document, Event, EventAction, InputError, ScriptSpec, limits};
use crate::sim::Simulation;
use crate::world::{Name, TICK_MS, UnitId};

/// A place is a new answer once it is over this many yards from the last.
const MOVED: f32 = 0.5;
/// What answers may take up in a file, which leaves room for the rest of it.
const MOST_BYTES: usize = limits::BYTES / 2;

/// A script that is running.
#[derive(Clone, Debug)]
pub(super) struct RunningScript {
    rule: Name,
    /// The tick at which it was added. It is never asked about that one, or any before.
    since: u32,
    /// The last tick that it has been asked about.
    recorded: u32,
}

/// One stretch of asking. It holds nothing of its session, which a script may therefore read.
#[derive(Clone, Debug)]
pub struct Recording {
    run: Simulation,
    scripts: Vec<RunningScript>,
    until: u32,
    answers: Vec<Event>,
    /// What all answers so far take up in a file.
    bytes: usize,
    failures: Vec<(Name, InputError)>,
}

impl RunningScript {
    /// Leaves the past as it is, whoever answered for that.
    pub fn go_on_from(&mut self, tick: u32) {
        self.since = tick;
        self.recorded = tick;
    }

    fn is_outdated(&self, event: &Event) -> bool {
        event.at_ms > self.recorded * TICK_MS
            && matches!(&event.action, EventAction::Answer { rule, .. } if *rule == self.rule)
    }
}

impl Session {
    /// From the next tick on, the script is asked. It takes over from one of the same name.
    pub fn add_script(&mut self, spec: &ScriptSpec) -> Result<(), InputError> {
        let (now_ms, tick) = (self.edit_time_ms(Since::Now), self.timeline.goal());
        self.try_edit(|document| document.add_script(spec, now_ms))?;
        self.scripts.retain(|it| it.rule != spec.name);
        self.scripts.push(RunningScript { rule: spec.name.clone(), since: tick, recorded: tick });
        Ok(())
    }

    /// The tick beyond which a script has to be asked before the timeline plays. `None` without scripts.
    pub fn recorded_until(&self) -> Option<u32> {
        self.scripts.iter().map(|it| it.recorded).min()
    }

    /// `None` unless the timeline has played all that is recorded, and wants more.
    pub fn start_recording(&mut self) -> Option<Recording> {
        let (present, until) = (self.timeline.run().tick(), self.timeline.goal());
        let from = self.recorded_until().filter(|&from| from <= present && from < until)?;
        let is_outdated = |event: &Event| self.scripts.iter().any(|it| it.is_outdated(event));
        if self.document().events.iter().any(is_outdated) {
            let mut document = self.document().clone();
            document.events.retain(|it| !is_outdated(it));
            self.write_down(document).ok()?;
        }
        let is_there = self.timeline.run().tick() == from;
        let run = if is_there { self.timeline.run().clone() } else { self.timeline.run_at(from) };
        let (scripts, bytes) =
            (self.scripts.clone(), self.document().events.iter().map(size).sum());
        Some(Recording { run, scripts, until, answers: Vec::new(), bytes, failures: Vec::new() })
    }

    /// Gives the scripts that were dropped, each with the cause.
    pub fn finish_recording(&mut self, recording: Recording) -> Vec<(Name, InputError)> {
        let Recording { scripts, answers, mut failures, .. } = recording;
        self.scripts = scripts;
        if !answers.is_empty() {
            let mut document = self.document().clone();
            document.events.extend(answers);
            if let Err(error) = self.write_down(document) {
                failures.extend(self.scripts.drain(..).map(|it| (it.rule, error.clone())));
            }
        }
        failures
    }

    /// Before an edit. A script ends with its rule, and is asked again wherever the run changes.
    pub(super) fn rewind_scripts(&mut self, next: &Document) {
        self.scripts.retain(|it| next.has_script(&it.rule));
        let fork = self.scripts.first().and_then(|_| self.document().first_tick_apart(next));
        let kept = fork.map_or(u32::MAX, |tick| tick.saturating_sub(1));
        self.scripts.iter_mut().for_each(|it| it.recorded = it.recorded.min(kept).max(it.since));
    }

    /// Answers are no edit of the user's, and so no step to undo.
    fn write_down(&mut self, document: Document) -> Result<(), InputError> {
        self.timeline.replace(Arc::new(document.into_scenario()?));
        Ok(())
    }
}

impl Recording {
    /// Plays and asks, for a tick at least, and then while `has_time` says so. `ask` gets a rule's name
    /// and what a bot sees, and gives a goal as JSON, or none.
    pub fn advance(
        &mut self,
        mut ask: impl FnMut(&Name, &Value) -> Result<Option<String>, InputError>,
        mut has_time: impl FnMut(&Simulation) -> bool,
    ) {
        while self.run.tick() < self.until && !self.scripts.is_empty() {
            self.run.step();
            let (tick, mut scripts) = (self.run.tick(), std::mem::take(&mut self.scripts));
            scripts.retain_mut(|script| {
                let is_new = script.recorded < tick;
                script.recorded = script.recorded.max(tick);
                let outcome = if is_new { self.ask_all(&script.rule, &mut ask) } else { Ok(()) };
                outcome.map_err(|error| self.drop_script(&script.rule, error)).is_ok()
            });
            self.scripts = scripts;
            if !has_time(&self.run) {
                break;
            }
        }
    }

    fn ask_all(
        &mut self,
        rule: &Name,
        ask: &mut impl FnMut(&Name, &Value) -> Result<Option<String>, InputError>,
    ) -> Result<(), InputError> {
        let bots = self.bots_of(rule);
        // Each bot may need an event now, and one more to stop it.
        let events = self.run.scenario.0.events.len() + self.answers.len() + 2 * bots.len();
        if events as u64 > limits::EVENTS || self.bytes > MOST_BYTES {
            return Err(InputError::new("events", "the scenario has no room for more answers"));
        }
        for id in bots {
            if self.is_due(id) {
                let answer = ask(rule, &self.run.sight_of(id))?;
                self.note(id, rule, answer.map(|it| self.read(&it)).transpose()?);
            }
        }
        Ok(())
    }

    /// Its bots are let go, or its last answers would hold them for ever.
    fn drop_script(&mut self, rule: &Name, cause: InputError) {
        self.bots_of(rule).into_iter().for_each(|id| self.note(id, rule, None));
        self.failures.push((rule.clone(), cause));
    }

    fn bots_of(&self, rule: &Name) -> Vec<UnitId> {
        let bots = self.run.state.bots.iter();
        bots.filter(|(_, bot)| bot.script(rule).is_some()).map(|(id, _)| id).collect()
    }

    /// Whether a bot is to be updated on the coming tick.
    fn is_due(&self, id: UnitId) -> bool {
        let state = &self.run.state;
        let (world, snapshot, tuning) = (&state.world, &state.snapshot, &state.settings.tuning);
        let shared = TickContext { world, snapshot, tuning, context: None };
        world.units[id].is_alive() && state.bots[id].due(id, &shared).is_some()
    }

    fn read(&self, answer: &str) -> Result<RuleGoal, InputError> {
        let (mut go, world) = (RuleGoal::from_answer(answer)?, &self.run.state.world);
        let names = || {
            let markers = world.markers.iter().filter_map(|it| it.name.as_ref());
            world.units.values().map(|it| &it.name).chain(markers)
        };
        let is_known = |name: &Name| world.find(name).is_some() || names().any(|it| it == name);
        // The snapshot may still show a unit that has just been removed.
        let was_known = |name: &Name| self.run.scenario.0.entities().any(|it| it.1.name() == name);
        for place in go.places_mut() {
            if let Place::Named(name) = place
                && !is_known(name)
                && !was_known(name)
            {
                return Err(InputError::unknown(
                    "its answer",
                    "unit or marker called",
                    name,
                    names(),
                ));
            }
        }
        Ok(go)
    }

    /// Records an answer, unless the bot has as good as that one already.
    fn note(&mut self, id: UnitId, rule: &Name, go: Option<RuleGoal>) {
        let state = &mut self.run.state;
        let (bot, name) = (&mut state.bots[id], state.world.units[id].name.clone());
        let present = bot.script(rule).and_then(|(source, _)| bot.goal_of(source));
        if present.is_some_and(|it| !is_near(it, go.as_ref().unwrap_or(&RuleGoal::script()))) {
            bot.take_answer(rule, go.clone());
            let action = EventAction::Answer { bot: name, rule: rule.clone(), go };
            let event = Event { at_ms: state.world.now_ms, action };
            self.bytes += size(&event);
            self.answers.push(event);
        }
    }
}

fn is_near(old: &RuleGoal, new: &RuleGoal) -> bool {
    let is_same = |(old, new): (&Place, &Place)| match (old, new) {
        (Place::At(old), Place::At(new)) => Vec2::from(*old).distance(Vec2::from(*new)) <= MOVED,
        _ => old == new,
    };
    (old.way, old.yards(), &old.consider, old.places.len())
        == (new.way, new.yards(), &new.consider, new.places.len())
        && old.places.iter().zip(&new.places).all(is_same)
}

/// At least what an answer takes up in a file, in bytes. Writing each one out would be slow.
fn size(event: &Event) -> usize {
    let EventAction::Answer { bot, rule, go } = &event.action else { return 0 };
    let place = |it: &Place| if let Place::Named(name) = it { name.len() + 4 } else { 24 };
    let goal =
        go.iter().map(|it| it.places.iter().map(place).sum::<usize>() + 600 * it.consider.len());
    100 + bot.len() + rule.len() + goal.sum::<usize>()
}
