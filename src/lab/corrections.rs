//! A user's corrections of choices, and the change of a scenario after which its bots make them.
//! Nothing is called agreed until a replay has shown the bot doing it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::learner::{Example, Learned, Standing, learn, options};
use crate::analysis::what_if::watch_for;
use crate::analysis::{Inspected, words};
use crate::scenario::{Document, Scenario, Setting, SettingValue, Settings};
use crate::sim::Simulation;
use crate::sorting::Sort;
use crate::world::{Happening, Name, Slot, TICK_MS, UnitId};

/// Once its update is back, a bot has this long to start what it chose. Its target may have stepped
/// out of reach for a moment.
const STARTING_TICKS: u32 = 5;
/// The longest wait for a slow update and for a cast to end.
const LONGEST_CAST_TICKS: u32 = 1200;

/// What a bot should have chosen on one tick of one fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// With the names that its units had then.
    pub text: String,
    /// An id, as is the target. Release 0.2.0 stored names, which differ only after a rename.
    bot: Name,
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
    /// One for each correction, with the names that its units have now.
    pub texts: Vec<String>,
}

/// One correction's tick in a replay.
#[derive(Default)]
struct Replayed {
    /// `None` if the bot was in another situation.
    example: Option<Example>,
    text: Option<String>,
    is_chosen: bool,
    /// The bot chose it, and carried it through.
    is_followed: bool,
    settings: Settings,
}

impl Correction {
    /// `None` unless the action could have been started in the bot's last update.
    pub fn new(watched: &Inspected<'_>, slot: Slot, target: Option<UnitId>) -> Option<Self> {
        let (slot, target) = Example::new(watched, slot, target)?.wanted();
        let id_of = |unit| watched.run.state.world.id_of(watched.name_of(unit));
        Some(Self {
            text: describe(watched, slot, target),
            bot: id_of(watched.id).into(),
            tick: watched.thought.at_ms / TICK_MS,
            slot: slot.0,
            target: id_of(target).into(),
            situation: situation(watched, id_of),
        })
    }

    /// What its bot is called in a run.
    pub fn bot_in(&self, run: &Simulation) -> Name {
        name_in(run, &self.bot)
    }

    /// Whether the two ask for the same, whatever their units were called.
    pub fn is_same_as(&self, other: &Self) -> bool {
        *self == Self { text: self.text.clone(), ..other.clone() }
    }

    /// `run` is at this correction's tick.
    fn replay(&self, mut run: Simulation) -> Replayed {
        let settings = run.state.settings.clone();
        run.set_watch(None);
        run.set_watch(Some(&self.bot_in(&run)));
        run.step();
        let (Some(watched), Some(target)) =
            (Inspected::of(&run), run.state.world.find(&name_in(&run, &self.target)))
        else {
            return Replayed { settings, ..Replayed::default() };
        };
        let (bot, wanted) = (watched.id, (Slot(self.slot), target));
        let by_id = situation(&watched, |unit| run.state.world.id_of(watched.name_of(unit)));
        let by_name = situation(&watched, |unit| watched.name_of(unit));
        let is_same_moment = [by_id, by_name].contains(&self.situation);
        let example = Example::new(&watched, wanted.0, Some(target)).filter(|_| is_same_moment);
        let text = example.is_some().then(|| describe(&watched, wanted.0, target));
        let is_chosen = watched.thought.chosen.is_some_and(|it| (it.slot, it.target) == wanted);
        let is_under_way = watched.thought.stance.casting == Some(wanted.0);
        let is_followed = is_chosen && is_carried_through(run, bot, wanted, is_under_way);
        Replayed { example, text, is_chosen, is_followed, settings }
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
        let text = |(replayed, correction): (&Replayed, &Correction)| {
            replayed.text.as_ref().unwrap_or(&correction.text).clone()
        };
        let texts = present.iter().zip(corrections).map(text).collect();
        let mut teaching = Self { tick, before, values, standings: Vec::new(), texts };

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
                _ if replayed.is_chosen && replayed.example.is_some() => Standing::BrokenOff,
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

/// Whether an action lands, before the bot starts any other or its cast is broken. `run` has just
/// played the tick on which it was chosen.
fn is_carried_through(
    run: Simulation,
    bot: UnitId,
    wanted: (Slot, UnitId),
    is_under_way: bool,
) -> bool {
    let (mut has_begun, mut waited) = (is_under_way, 0);
    let chosen_ms = run.state.world.now_ms - TICK_MS;
    let mut look = |run: &Simulation| {
        let has_landed = run.journal.happenings.iter().any(|it| {
            matches!(*it, Happening::Landed { caster, slot, target } if (caster, (slot, target)) == (bot, wanted))
        });
        let started = run.journal.decisions.iter().find(|it| it.bot == bot && it.at_ms > chosen_ms);
        match started.map(|it| (it.choice.slot, it.choice.target)) {
            Some(action) if has_begun || action != wanted => return Some(false),
            Some(_) => has_begun = true,
            None => waited += u32::from(run.state.server.overdue(bot).is_none()),
        }
        let is_casting =
            run.state.world.units.get(bot)?.cast.is_some_and(|cast| cast.slot == wanted.0);
        let is_over = if has_begun { !is_casting } else { waited > STARTING_TICKS };
        is_over.then_some(has_begun && has_landed)
    };
    let has_just_ended = if is_under_way { look(&run) } else { None };
    has_just_ended.or_else(|| watch_for(run, LONGEST_CAST_TICKS, look)).unwrap_or(false)
}

fn describe(watched: &Inspected<'_>, slot: Slot, target: UnitId) -> String {
    let time = words::seconds(watched.thought.at_ms);
    let action = watched.action_name(slot, Some(target), "on");
    format!("At {time}, {} should use {action}", watched.unit.name)
}

/// The name of the unit with this id.
fn name_in(run: &Simulation, id: &Name) -> Name {
    let world = &run.state.world;
    let mut names = world.units.values().map(|unit| &unit.name);
    names.find(|name| world.id_of(name) == &**id).unwrap_or(id).clone()
}

fn situation<'a>(watched: &Inspected<'_>, key_of: impl Fn(UnitId) -> &'a str) -> String {
    let mut hasher = Xxh64::new(0);
    for ((slot, target), values) in options(watched.thought) {
        hasher.update(key_of(target).as_bytes());
        slot.0.hash(&mut hasher);
        values.values().for_each(|value| value.to_bits().hash(&mut hasher));
    }
    format!("{:016x}", hasher.finish())
}
