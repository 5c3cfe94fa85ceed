//! The fuller record that is kept for one bot. It only listens, so it never changes a run.

use std::sync::{Arc, LazyLock};

use super::{Simulation, State};
use crate::bots::{Bot, Input, Kit, Probe, Probed, Thought, TickContext};
use crate::scheduling::Tier;
use crate::world::{Name, UnitId};

#[derive(Clone, Debug)]
pub struct Watch {
    pub name: Name,
    /// The tick at which the watch began. It knows nothing of updates before that.
    pub since: u32,
    /// The kit that the thought's slots refer to.
    kit: Option<Arc<Kit>>,
    thought: Thought,
}

impl Watch {
    /// Blank if the bot has since been placed again with another kit.
    pub fn thought(&self, bot: &Bot) -> &Thought {
        static BLANK: LazyLock<Thought> = LazyLock::new(Thought::default);
        let is_own = self.kit.as_ref().is_some_and(|kit| Arc::ptr_eq(kit, &bot.kit));
        if is_own { &self.thought } else { &BLANK }
    }

    pub(super) fn notebook(&mut self, bot: &Bot) -> &mut Thought {
        self.kit = Some(Arc::clone(&bot.kit));
        &mut self.thought
    }
}

impl Simulation {
    /// Watches a bot from now on, or none. A bot that is already watched keeps its record.
    pub(crate) fn set_watch(&mut self, bot: Option<&Name>) {
        if self.watch.as_ref().map(|watch| &watch.name) != bot {
            let since = self.tick();
            self.watch = bot.cloned().map(|name| Watch {
                name,
                since,
                kit: None,
                thought: Thought { inputs: Some(Vec::new()), ..Thought::default() },
            });
        }
    }
}

#[doc(hidden)]
impl Simulation {
    /// What an input would read if a bot thought now. A copy of the
    /// bot does the thinking.
    pub fn probe(&self, bot: &str, subject: Probed, input: &Input) -> Option<Vec<(UnitId, f32)>> {
        let world = &self.state.world;
        let id = world.find(bot).filter(|&id| world.units[id].is_alive())?;
        let probe = Some(Probe { subject, input: input.clone(), readings: Vec::new() });
        let thought = self.think_aside(id, Thought { probe, ..Thought::default() })?;
        Some(thought.probe?.readings)
    }

    /// Fills in a thought as a bot would if it thought now.
    pub(super) fn think_aside(&self, id: UnitId, mut thought: Thought) -> Option<Thought> {
        let State { world, snapshot, bots, callouts, settings, .. } = &self.state;
        let (tuning, context) = (&settings.tuning, self.scenario.0.context);
        let shared = TickContext { world, snapshot, tuning, context };
        let callouts = &mut callouts.clone();
        bots.get(id)?.clone().think(id, Tier::Urgent, &shared, callouts, Some(&mut thought));
        Some(thought)
    }
}
