//! Brains against each other, or each against the same enemies; see `docs/lab.md`.

mod entry;
mod export;
mod standings;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Batch;
use crate::scenario::{BrainFile, EntitySpec, InputError, Scenario, limits};
use crate::sorting::Sort;
use crate::world::Faction;
pub use entry::Entry;
pub use standings::{Fight, PlacingVerdict};
pub use standings::{Placing, Standings};

/// Who plays whom. Its batch has a variant for each meeting.
///
/// ```
/// use arbiter_arena::lab::{Entry, Tournament};
/// use arbiter_arena::scenario::{BrainFile, Scenario};
///
/// let entries = BrainFile::builtins().take(2).map(|it| Entry::new("built in", Ok(it)));
/// let mirror = Scenario::builtin("mirror")?;
/// let (tournament, batch) = Tournament::new(&mirror, entries.collect(), 1..=2, 3600)?;
/// let runs = batch.trials().map(|trial| trial.run()).collect();
/// let results = batch.finish(runs);
/// assert_eq!(tournament.standings(&results).ranking()[0].runs, 4);
/// # Ok::<(), arbiter_arena::scenario::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    /// In an order of their own, so that the order of handing in changes nothing.
    players: Vec<Player>,
    /// The player on the driven side, and the one on the red unless that is the scenario's opposition.
    meetings: Vec<(usize, Option<usize>)>,
    rejected: Vec<Rejection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Player {
    name: String,
    source: String,
}

/// An entry that does not play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rejection {
    /// Where it came from.
    pub source: String,
    /// The place and the cause.
    pub error: String,
}

impl Tournament {
    /// With a red team that thinks, every pair meets on both sides. Otherwise each brain drives the
    /// blue team, or in a scene with a goal, that goal's team. A run ends as soon as somebody has won.
    pub fn new(
        scenario: &Scenario,
        entries: Vec<Entry>,
        seeds: RangeInclusive<u64>,
        ticks: u32,
    ) -> Result<(Self, Batch), InputError> {
        let thinks = |team| {
            let is_its = |it: &EntitySpec| matches!(it, EntitySpec::Bot(it) if it.team == team && it.brain.thinks());
            scenario.0.entities().any(|(_, it)| is_its(&it))
        };
        let team = scenario.0.driven_team();
        if !thinks(team) {
            return Err(InputError::new(
                "scenario",
                format!("it has no {team} bot for a brain to drive"),
            ));
        }
        let is_league = scenario.0.goal.is_none() && thinks(Faction::Red);
        let (admitted, rejected) = admit(scenario, entries)?;
        let least = 1 + usize::from(is_league);
        if admitted.len() < least {
            let first = rejected.first().map(|it| format!(" ({}: {})", it.source, it.error));
            let cause = format!("this scenario needs {least} or more that can play");
            return Err(InputError::new("brains", cause + &first.unwrap_or_default()));
        }
        let all = 0..admitted.len();
        let rivals =
            |blue| all.clone().filter(move |&red| red != blue).map(move |red| (blue, Some(red)));
        let meetings: Vec<_> = match is_league {
            true => all.clone().flat_map(rivals).collect(),
            false => all.clone().map(|blue| (blue, None)).collect(),
        };
        let mut batch = Batch::new(scenario.clone(), seeds, ticks)?;
        batch.stops_at_outcome = true;
        batch.variants.clear();
        for &(blue, red) in &meetings {
            let sides = [(team, Some(blue)), (Faction::Red, red)].into_iter();
            let sides: Vec<_> =
                sides.filter_map(|(team, it)| Some((team, &admitted[it?].1))).collect();
            let names: Vec<_> = sides.iter().map(|(_, brain)| brain.name()).collect();
            batch.add(&names.join(", against "), scenario.with_brains(&sides)?)?;
        }
        let players = admitted.into_iter().map(|(source, it)| Player { name: it.name, source });
        Ok((Self { players: players.collect(), meetings, rejected }, batch))
    }

    /// The entries that could not be read, or do not fit the scenario.
    pub fn rejected(&self) -> &[Rejection] {
        &self.rejected
    }

    /// Whether the brains meet each other, and not the scenario's enemies.
    pub fn is_league(&self) -> bool {
        self.meetings.iter().any(|(_, red)| red.is_some())
    }
}

/// Each brain with where it came from.
type Admitted = Vec<(String, BrainFile)>;

/// Sorts out those that can play, and gives each a name of its own.
fn admit(
    scenario: &Scenario,
    entries: Vec<Entry>,
) -> Result<(Admitted, Vec<Rejection>), InputError> {
    if entries.len() as u64 > limits::ENTRIES {
        let cause = format!("{} are over the limit of {}", entries.len(), limits::ENTRIES);
        return Err(InputError::new("brains", cause));
    }
    let (mut admitted, mut rejected) = (Admitted::new(), Vec::new());
    for Entry { source, brain } in entries {
        let fits = |brain: BrainFile| {
            scenario.with_brains(&[(scenario.0.driven_team(), &brain)]).map(|_| brain)
        };
        match brain.and_then(fits) {
            Ok(brain) => admitted.push((source, brain)),
            Err(error) => rejected.push(Rejection { source, error: error.to_string() }),
        }
    }
    admitted.order_by_key(|(source, brain)| (brain.name.clone(), brain.to_json(), source.clone()));
    let mut taken = BTreeSet::new();
    for (_, brain) in &mut admitted {
        // Short enough to stay a name with its number.
        let (stem, mut number) = (format!("{:.70}", brain.name), 1);
        while !taken.insert(brain.key()) {
            number += 1;
            brain.name = format!("{stem} ({number})");
        }
    }
    Ok((admitted, rejected))
}
