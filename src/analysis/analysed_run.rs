//! A run, with what the analysis has to remember of each bot from one tick to the next.

use std::sync::Arc;

use glam::Vec2;
use slotmap::SecondaryMap;

use super::ServerLog;
use super::chronicle::{CastRecord, Chronicle, MovementHolder, TickNote};
use super::findings::{
    Detectors, Evidence, FindingCause as Fault, FindingKind, Signs, examine_server,
};
use super::glance::glance_at;
use super::source::Claim;
use super::source_log::SourceLogs;
use super::{Commentary, Inspected};
use crate::movement::{Movement, NamedPriority, Record, Request};
use crate::scenario::Scenario;
use crate::sim::{Simulation, State};
use crate::world::{DamageCause, Happening, Name, UnitId};

/// A clone is a checkpoint.
#[derive(Clone, Debug)]
pub struct AnalysedRun {
    pub run: Simulation,
    pub server_log: ServerLog,
    /// `None` unless the run is [narrated](Self::narrated), since it costs time on every tick.
    pub commentary: Option<Commentary>,
    cases: SecondaryMap<UnitId, BotTracker>,
    events_seen: usize,
    /// In the middle of a tick that the chronicle lacks: how things looked before it.
    appearance: Option<u64>,
}

#[derive(Clone, Debug)]
struct BotTracker {
    name: Name,
    sources: SourceLogs,
    detectors: Detectors,
    /// The bot's place as the tick began.
    at: Vec2,
    running: Option<Request<UnitId>>,
    is_dead: bool,
    /// When the bot last stood in fire, and why.
    burn: Option<Box<(u32, Fault)>>,
    /// Blank between ticks.
    signs: Signs,
}

impl AnalysedRun {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self {
            run: Simulation::new(scenario),
            server_log: ServerLog::default(),
            commentary: None,
            cases: SecondaryMap::new(),
            events_seen: 0,
            appearance: None,
        }
    }

    /// Advances one tick, and writes it into the chronicle if that is the tick which it lacks next.
    pub fn step(&mut self, chronicle: &mut Chronicle) {
        self.step_and(chronicle, |_, _| {});
    }

    /// The first half of a [`step`](Self::step), unless it has been played.
    pub(crate) fn begin_tick(&mut self, chronicle: &Chronicle) {
        let (tick, state) = (self.run.tick(), &self.run.state);
        if self.run.is_mid_tick() {
            return;
        }
        // An event may have moved a bot after its last step.
        if std::mem::replace(&mut self.events_seen, state.next_event) != state.next_event {
            for (id, case) in self.cases.iter_mut() {
                case.at = state.world.units.get(id).map_or(case.at, |unit| unit.at);
            }
        }
        self.appearance = (chronicle.end() == tick).then(|| glance_at(&state.world));
        self.run.begin_tick();
    }

    /// `listen` sees the tick before the events at its end, and can ask why a bot last burnt.
    pub(super) fn step_and(
        &mut self,
        chronicle: &mut Chronicle,
        listen: impl FnOnce(&Simulation, &dyn Fn(UnitId) -> Option<(u32, Fault)>),
    ) {
        self.begin_tick(chronicle);
        let appearance = self.appearance.take().filter(|_| chronicle.end() == self.run.tick());
        let (is_new, cases) = (appearance.is_some(), &mut self.cases);
        self.run.step_and(|run| {
            self.server_log.note_tick(&run.state.server.scheduler);
            read_tick(run, cases, &mut |bot, note| {
                if is_new {
                    chronicle.write(bot, note);
                }
            });
            if let Some(commentary) = &mut self.commentary {
                commentary.read(run, is_new.then_some(&mut |line| chronicle.feed.add(line)));
            }
            listen(run, &|id| cases.get(id)?.burn.as_deref().cloned());
            if let Some(appearance) = appearance {
                chronicle.close_tick(appearance);
            }
        });
    }

    /// An estimate of the memory that a copy takes, in bytes.
    pub fn footprint(&self) -> usize {
        let logs = self.cases.values().map(|case| case.sources.footprint());
        let logs = logs.chain(self.commentary.as_ref().map(Commentary::footprint));
        self.run.footprint() + logs.sum::<usize>()
    }

    /// The same run, which from here on also writes the feed and counts each bot's part.
    pub fn narrated(self) -> Self {
        Self { commentary: Some(Commentary::default()), ..self }
    }

    /// A copy that is one tick on. Its watched bot has decided what to do in this moment's state.
    pub fn next(&self) -> Self {
        let mut next = self.clone();
        next.step(&mut Chronicle::default());
        next
    }

    pub fn inspect(&self) -> Option<Inspected<'_>> {
        let watched = Inspected::of(&self.run)?;
        let sources = self.cases.get(watched.id).map_or(watched.sources, |case| &case.sources);
        Some(Inspected { sources, ..watched })
    }

    /// The watched bot as it is in `next`, the moment after this one, where it has made its next
    /// decision. If it does not live to make that, as it is now.
    pub fn inspect_decision<'a>(&'a self, next: Option<&'a Self>) -> Option<Inspected<'a>> {
        let present = self.inspect()?;
        let is_same_bot = |it: &Inspected<'_>| it.is_thinking() == present.is_thinking();
        Some(next.and_then(Self::inspect).filter(is_same_bot).unwrap_or(present))
    }
}

fn read_tick(
    run: &Simulation,
    cases: &mut SecondaryMap<UnitId, BotTracker>,
    write: &mut impl FnMut(&Name, TickNote),
) {
    let (state, journal) = (&run.state, &run.journal);
    cases.retain(|id, case| {
        let is_there = state.bots.contains_key(id);
        if !is_there {
            write(&case.name, TickNote::Held(MovementHolder::Nobody));
        }
        is_there
    });
    for id in state.bots.keys() {
        if !cases.contains_key(id) {
            cases.insert(id, BotTracker::new(id, state));
        }
    }
    hand_out_signs(run, cases);
    examine_server(state, &mut |id, cause| {
        if let Some(case) = cases.get(id) {
            write(&case.name, TickNote::Symptom(cause));
        }
    });

    let mut unread = &journal.movement[..];
    for &id in state.world.turns().iter() {
        let Some(case) = cases.get_mut(id) else { continue };
        let own = unread.iter().take_while(|(owner, _)| *owner == id).count();
        let records = unread.split_off(..own).unwrap_or_default();
        case.read(id, run, records, write);
    }
    for decision in &journal.decisions {
        let (bot, choice) = (&state.world.units[decision.bot], decision.choice);
        let target = state.world.units.get(choice.target).map(|unit| unit.name.clone());
        write(&bot.name, TickNote::Cast(CastRecord::new(bot, choice.slot, target)));
    }
}

fn hand_out_signs(run: &Simulation, cases: &mut SecondaryMap<UnitId, BotTracker>) {
    for &id in &run.journal.jitters {
        cases[id].signs.has_jittered = true;
    }
    for (index, decision) in run.journal.decisions.iter().enumerate() {
        cases[decision.bot].signs.decision = Some(index);
    }
    for &(id, target) in &run.journal.stale_targets {
        cases[id].signs.stale_target = Some(target);
    }
    for happening in &run.journal.happenings {
        if let Happening::Hurt { unit, cause: DamageCause::Hazard, .. } = *happening {
            cases[unit].signs.is_burnt = true;
        }
    }
}

impl BotTracker {
    fn new(id: UnitId, state: &State) -> Self {
        let unit = &state.world.units[id];
        Self {
            name: unit.name.clone(),
            sources: SourceLogs::default(),
            detectors: Detectors::default(),
            at: unit.at,
            running: None,
            is_dead: false,
            burn: None,
            signs: Signs::default(),
        }
    }

    fn read(
        &mut self,
        id: UnitId,
        Simulation { state, journal, .. }: &Simulation,
        records: &[(UnitId, Record<UnitId>)],
        write: &mut impl FnMut(&Name, TickNote),
    ) {
        let (unit, bot) = (&state.world.units[id], &state.bots[id]);
        records.iter().for_each(|(_, record)| self.sources.note(record));
        let running =
            bot.arbiter.running().map(|it| it.request()).or(bot.arbiter.active()).copied();
        let is_dead = !unit.is_alive() && !unit.is_ghost();
        let evidence = Evidence {
            state,
            journal,
            id,
            unit,
            bot,
            records,
            sources: &self.sources,
            signs: std::mem::take(&mut self.signs),
            was_at: self.at,
            running,
            was_running: self.running,
        };
        self.detectors.examine(&evidence, &mut |cause| {
            if cause.kind() == FindingKind::StandingInFire {
                self.burn = Some(Box::new((state.world.now_ms, cause.clone())));
            }
            write(&self.name, TickNote::Symptom(cause));
        });

        let gist = |request: Request<UnitId>| (request.source, request.priority, request.movement);
        if is_dead != self.is_dead || running.map(gist) != self.running.map(gist) {
            let holder = if is_dead { MovementHolder::Dead } else { holder(running, state) };
            write(&self.name, TickNote::Held(holder));
        }
        self.at = unit.at;
        self.running = running;
        self.is_dead = is_dead;
    }
}

fn holder(running: Option<Request<UnitId>>, state: &State) -> MovementHolder {
    match running.filter(|request| request.source != NamedPriority::Idle.into()) {
        Some(request @ Request { movement: Movement::Point { to, .. }, .. }) => {
            MovementHolder::Source(Claim::of(&request, state), Some(to))
        }
        Some(request) => MovementHolder::Source(Claim::of(&request, state), None),
        None => MovementHolder::Nobody,
    }
}
