//! A moment of a lesson, told by what happens in it, so that it moves with the fight.

use serde::Deserialize;

use crate::scenario::{Measure, Scenario};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::world::{Name, TICK_MS};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cue {
    after: Sign,
    /// Negative for a moment before the sign.
    ms: i32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sign {
    #[default]
    Start,
    /// A metric is no longer 0.
    First(Measure),
    /// Somebody begins to cast a spell.
    Cast(String),
    /// A unit stands in a hazard, or its warning.
    Warning(Name),
    /// The scenario's last event.
    LastEvent,
}

impl Cue {
    /// Plays the scenario to find out. `None` if the sign does not come within the task's time.
    pub fn tick_in(&self, scenario: Scenario) -> Option<u32> {
        let ticks = scenario.0.assignment.as_ref()?.seconds * TICKS_PER_SECOND;
        let mut run = Simulation::new(scenario);
        while !self.after.has_come(&run) {
            (run.tick() < ticks).then(|| run.step())?;
        }
        Some(run.tick().saturating_add_signed(self.ms / TICK_MS as i32))
    }
}

impl Sign {
    fn has_come(&self, Simulation { state, scenario, .. }: &Simulation) -> bool {
        let world = &state.world;
        match self {
            Self::Start => true,
            Self::First(measure) => measure.read(&state.metrics) > 0.0,
            Self::Cast(spell) => (world.units.values())
                .any(|unit| unit.cast.is_some_and(|it| unit.spell(it.slot).name.text == *spell)),
            Self::Warning(name) => world.find(name).is_some_and(|id| world.units[id].in_hazard),
            Self::LastEvent => state.next_event == scenario.0.events.len(),
        }
    }
}
