//! The fuller record that is kept for one bot. It only listens, so it never changes a run.

use std::sync::Arc;
#[cfg(feature = "unstable")]
use std::sync::LazyLock;

use super::Simulation;
use crate::bots::{Bot, Kit, Thought};
use crate::world::Name;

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
    #[cfg(feature = "unstable")]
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
