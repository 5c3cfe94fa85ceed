//! A user's corrections of choices, and the change of a scenario after which its bots make them.
//! Nothing is called agreed until a replay has shown the bot doing it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::learner::{Example, Learned, Standing, learn, options};
use crate::analysis::{Inspected, words};
use crate::scenario::{Document, Scenario, Setting, SettingValue, Settings};
use crate::sim::Simulation;
use crate::sorting::Sort;
use crate::world::{Name, Slot, TICK_MS, UnitId};

/// Once its update is back, a bot has this long to start what it chose. Its target may have stepped
/// out of reach for a moment.
const STARTING_TICKS: u32 = 5;
/// The longest wait for a slow update.
const UPDATE_TICKS: u32 = 40;

/// What a bot should have chosen on one tick of one fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub text: String,
    pub bot: Name,
    pub tick: u32,
    slot: u8,
    target: Name,
    /// A hash of the options and their values, by which a replay knows the moment again.
    situation: String,
}

/// What would make the bots follow some corrections.
#[derive(Clone, Debug, PartialEq)]
pub struct Teaching {
    /// The tick of the first correction that is not yet followed. The weights change from there.
    pub tick: u32,
    /// The settings on that tick.
    pub before: Settings,
    /// The settings that have to move.
    pub values: Vec<(&'static Setting, SettingValue)>,
    /// One for each correction, as a replay with the new weights has it.
    pub standings: Vec<Standing>,
}

/// One correction's tick in a replay.
#[derive(Default)]
struct Replayed {
    /// `None` if the bot was in another situation.
    example: Option<Example>,
    is_followed: bool,
    settings: Settings,
}

impl Correction {
    /// `None` unless the action could have been started in the bot's last update.
    pub fn new(watched: &Inspected<'_>, slot: Slot, target: Option<UnitId>) -> Option<Self> {
        let (slot, target) = Example::new(watched, slot, target)?.wanted();
        let (bot, at_ms) = (watched.unit.name.clone(), watched.thought.at_ms);
        let action = watched.action_name(slot, Some(target), "on");
        Some(Self {
            text: format!("At {}, {bot} should use {action}", words::seconds(at_ms)),
            bot,
            tick: at_ms / TICK_MS,
            slot: slot.0,
            target: watched.name_of(target).into(),
            situation: situation(watched),
        })
    }

    /// `run` is at this correction's tick.
    fn replay(&self, mut run: Simulation) -> Replayed {
        let settings = run.state.settings.clone();
        run.set_watch(None);
        run.set_watch(Some(&self.bot));
        run.step();
        let (Some(watched), Some(target)) =
            (Inspected::of(&run), run.state.world.find(&self.target))
        else {
            return Replayed { settings, ..Replayed::default() };
        };
        let (bot, wanted) = (watched.id, (Slot(self.slot), target));
        let example = Example::new(&watched, wanted.0, Some(target))
            .filter(|_| situation(&watched) == self.situation);
        let is_chosen = watched.thought.chosen.is_some_and(|it| (it.slot, it.target) == wanted);
        let goes_on = watched.thought.stance.casting == Some(wanted.0);
        let is_followed = is_chosen && (goes_on || next_start(run, bot) == Some(wanted));
        Replayed { example, is_followed, settings }
    }
}

impl Teaching {
    /// `from` is the run before the tick of every correction, or at its start.
    pub fn of(from: &Simulation, corrections: &[Correction]) -> Self {
        let present = replay(from, Arc::clone(&from.scenario), corrections);
        let timed = || corrections.iter().map(|it| it.tick).zip(&present);
        let missed = timed().filter(|(_, it)| it.example.is_some() && !it.is_followed);
        let first = missed.min_by_key(|&(tick, _)| tick).or(timed().max_by_key(|&(tick, _)| tick));
        let (tick, before) =
            first.map(|(tick, it)| (tick, it.settings.clone())).unwrap_or_default();

        let (numbers, examples): (Vec<usize>, Vec<Example>) = (present.iter().enumerate())
            .filter_map(|(number, it)| Some((number, it.example.clone()?)))
            .unzip();
        let is_done = present.iter().all(|it| it.is_followed || it.example.is_none());
        let Learned { values, standings } =
            if is_done { Learned::default() } else { learn(&before.tuning, &examples) };
        let mut teaching = Self { tick, before, values, standings: Vec::new() };

        let mut document = from.scenario.0.clone();
        teaching.apply(&mut document);
        let taught = match document.into_scenario() {
            Ok(scenario) if !teaching.values.is_empty() => {
                replay(from, scenario.into(), corrections)
            }
            _ => present,
        };
        let standing = |(number, replayed): (usize, Replayed)| {
            let index = numbers.iter().position(|&it| it == number);
            match index.and_then(|index| standings.get(index)) {
                _ if replayed.is_followed => Standing::Met,
                Some(Standing::Conflicts(other)) => {
                    Standing::Conflicts(other.map(|it| numbers[it]))
                }
                Some(Standing::Impossible) => Standing::Impossible,
                _ => Standing::Unreached,
            }
        };
        teaching.standings = taught.into_iter().enumerate().map(standing).collect();
        teaching
    }

    /// The fight up to the tick stays as it was, so the corrected moment comes again.
    pub fn apply(&self, document: &mut Document) {
        for (setting, value) in &self.values {
            document.set_from(setting.key(), value.clone(), self.tick * TICK_MS);
        }
    }
}

/// Replays each correction, in their order. `scenario` has the same past as `from`, unless that is at its start.
fn replay(from: &Simulation, scenario: Arc<Scenario>, corrections: &[Correction]) -> Vec<Replayed> {
    let mut run =
        if from.tick() == 0 { Simulation::new(Arc::clone(&scenario)) } else { from.clone() };
    run.scenario = scenario;
    let mut order: Vec<usize> = (0..corrections.len()).collect();
    order.order_by_key(|&index| corrections[index].tick);
    let mut all: Vec<Replayed> = corrections.iter().map(|_| Replayed::default()).collect();
    for index in order {
        run.run(corrections[index].tick.saturating_sub(run.tick()));
        all[index] = corrections[index].replay(run.clone());
    }
    all
}

/// The next action that a bot starts.
fn next_start(mut run: Simulation, bot: UnitId) -> Option<(Slot, UnitId)> {
    for _ in 0..UPDATE_TICKS {
        if run.state.server.overdue(bot).is_some() {
            run.step();
        }
    }
    (0..STARTING_TICKS).find_map(|_| {
        run.step();
        let choice = run.journal.decisions.iter().find(|it| it.bot == bot)?.choice;
        Some((choice.slot, choice.target))
    })
}

fn situation(watched: &Inspected<'_>) -> String {
    let mut hasher = Xxh64::new(0);
    for ((slot, target), values) in options(watched.thought) {
        hasher.update(watched.name_of(target).as_bytes());
        slot.0.hash(&mut hasher);
        values.values().for_each(|value| value.to_bits().hash(&mut hasher));
    }
    format!("{:016x}", hasher.finish())
}
