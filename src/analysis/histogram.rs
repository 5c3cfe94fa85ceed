//! How often an input takes each value in one fight, for one bot.

use std::sync::Arc;

use crate::bots::{Input, Probed};
use crate::scenario::Scenario;
use crate::sim::Simulation;
use crate::world::Name;

/// Ticks between two samples.
const EVERY: u32 = 10;

/// It plays the fight in a run of its own, a little at a time.
pub struct Histogram {
    run: Simulation,
    subject: (Name, Probed, Input),
    until: u32,
    /// A reading for each of the ability's targets, at each sample that is taken in combat. A rule's is
    /// read out of combat too.
    pub values: Vec<f32>,
}

impl Histogram {
    /// The fight is over when somebody has won, or at tick `until`.
    pub fn new(
        scenario: Arc<Scenario>,
        bot: Name,
        probed: Probed,
        input: Input,
        until: u32,
    ) -> Self {
        Self {
            run: Simulation::new(scenario),
            subject: (bot, probed, input),
            until,
            values: Vec::new(),
        }
    }

    /// Plays on while `may_go_on` says so. Says whether the fight is over.
    pub fn advance(&mut self, mut may_go_on: impl FnMut(&Simulation) -> bool) -> bool {
        let (bot, probed, input) = &self.subject;
        while self.run.outcome().is_none() && self.run.tick() < self.until {
            if !may_go_on(&self.run) {
                return false;
            }
            self.run.step();
            let world = &self.run.state.world;
            let is_fighting =
                || world.find(bot).is_some_and(|id| world.units[id].is_in_combat(world.now_ms));
            if self.run.tick().is_multiple_of(EVERY) && (*probed == Probed::Rule || is_fighting()) {
                self.values.extend(
                    self.run.probe(bot, *probed, input).into_iter().flatten().map(|it| it.1),
                );
            }
        }
        true
    }
}
