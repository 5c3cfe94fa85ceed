//! One run of a changed scenario, and the little that is kept of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::glance::glance_at;
use crate::analysis::{AnalysedRun, Chronicle};
use crate::scenario::Scenario;
use crate::sim::{FightOutcome, Metrics, Simulation, Winner};
use crate::world::{Faction, Happening, Name};

/// Ticks between two looks at a run, by which it is found where it parts from another.
const GLANCE_EVERY: u32 = 10;

/// A run that is to be made. Its result depends on nothing else.
#[derive(Clone, Debug)]
pub struct Rerun {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub ticks: u32,
    pub kind: RerunKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RerunKind {
    Whole,
    WithDetectors,
    /// It ends as soon as somebody has won.
    UntilDecided,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// Each death and each removal of a bot that is no pet.
    pub(in crate::analysis) losses: Vec<Loss>,
    /// The bots that are alive at the end.
    pub(in crate::analysis) standing: Vec<Name>,
    /// Each finding's cause and bot, if the detectors ran.
    pub(in crate::analysis) symptoms: Vec<(String, String)>,
    pub outcome: Option<FightOutcome>,
    pub metrics: Metrics,
    /// For each side that has units at the end, the share of their health that is left.
    strengths: Vec<(Winner, f64)>,
    pub(crate) ticks: u32,
    glances: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::analysis) struct Loss {
    pub bot: Name,
    pub team: Faction,
    pub at_ms: u32,
}

impl Rerun {
    pub fn run(&self) -> Observation {
        let mut scenario = Scenario::clone(&self.scenario);
        scenario.set_seed(self.seed);
        let (mut analysed, mut chronicle) =
            (AnalysedRun::new(scenario.into()), Chronicle::default());
        let mut seen = Observation::default();
        seen.note(&analysed.run);
        for _ in 0..self.ticks {
            match self.kind {
                RerunKind::UntilDecided if analysed.run.outcome().is_some() => break,
                RerunKind::WithDetectors => analysed.step(&mut chronicle),
                _ => analysed.run.step(),
            }
            seen.note(&analysed.run);
        }
        seen.symptoms =
            chronicle.findings().into_iter().map(|it| (it.cause.into(), it.bot)).collect();
        seen.conclude(&analysed.run);
        seen
    }
}

impl Observation {
    fn note(&mut self, run: &Simulation) {
        let world = &run.state.world;
        if run.tick().is_multiple_of(GLANCE_EVERY) {
            self.glances.push(glance_at(world) as u32);
        }
        for happening in &run.journal.happenings {
            if let Happening::Died { unit, .. } = *happening
                && let Some(unit) = world.units.get(unit).filter(|it| it.is_player())
            {
                let at_ms = unit.death.map_or(world.now_ms, |death| death.at_ms);
                self.losses.push(Loss { bot: unit.name.clone(), team: unit.team, at_ms });
            }
        }
    }

    fn conclude(&mut self, run: &Simulation) {
        for (bot, departure) in run.state.server.departed.iter().filter(|it| !it.1.is_pet) {
            self.losses.push(Loss {
                bot: bot.clone(),
                team: departure.team,
                at_ms: departure.at_ms,
            });
        }
        let standing = run.state.world.units.values().filter(|it| it.is_player() && it.is_alive());
        self.standing = standing.map(|it| it.name.clone()).collect();
        self.outcome = run.outcome();
        (self.metrics, self.ticks) = (run.state.metrics.clone(), run.tick());
        for side in [Faction::Blue, Faction::Red, Faction::Enemies] {
            let units = || run.state.world.units.values().filter(|it| it.team == side);
            let whole: f64 = units().map(|it| it.max_health).sum();
            if whole > 0.0 {
                self.strengths
                    .push((side.into(), units().map(|it| it.health).sum::<f64>() / whole));
            }
        }
    }

    /// The bots that a side has lost.
    pub fn losses_of(&self, side: Faction) -> usize {
        self.losses.iter().filter(|loss| loss.team == side).count()
    }

    /// The share of a side's health that is left, less that of its strongest opponent's.
    pub(crate) fn advantage_of(&self, side: Faction) -> f64 {
        let strongest = |is_own| {
            let picked = self.strengths.iter().filter(|it| (it.0 == side.into()) == is_own);
            picked.map(|it| it.1).fold(0.0, f64::max)
        };
        strongest(true) - strongest(false)
    }

    /// A sentence on how the fight ends for a side, with a space before it. Empty if it has not ended.
    pub(in crate::analysis) fn ending_for(&self, side: Faction) -> &'static str {
        match self.outcome {
            None => "",
            Some(_) if self.win_of(side).is_some() => " The side then wins.",
            Some(_) => " The side then loses.",
        }
    }

    pub(crate) fn win_of(&self, side: Faction) -> Option<FightOutcome> {
        self.outcome.filter(|it| it.winner == side.into())
    }

    /// A tick shortly before the two runs look different.
    pub(super) fn last_tick_like(&self, other: &Self) -> u32 {
        let alike = self.glances.iter().zip(&other.glances).take_while(|(a, b)| a == b).count();
        (alike as u32).saturating_sub(1) * GLANCE_EVERY
    }
}
