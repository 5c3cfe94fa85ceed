//! The systems that want to move a bot. Each minds its own business: it has its own memory, reads no
//! other's, and never stands aside for another. Keeping them out of each other's way is the arbiter's job.

mod asking;
mod berth;
mod class_logic;
mod combat;
mod crossing;
mod dodge;
mod exploration;
mod flag;
mod flee;
mod follow;
mod formation;
mod idle;
mod interrupt;
mod kiting;
mod ladder;
mod leading;
mod lever;
mod loot;
mod obstacle;
mod pause;
mod pet;
mod places;
mod post;
mod pvp_tactics;
mod quest;
mod recovery;
mod rivalry;
mod role;
mod rule;
mod tanking;
mod wish;

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;

use super::intent::Intent;
use super::view::View;
use super::{RuleSource, Thought};
use crate::movement::{NamedPriority, Request};
use crate::scheduling::Tier;
use crate::world::{Dice, UnitId};
use asking::{Caller, Callers, Round};
pub(super) use follow::following_distance;
use ladder::SourceMemories;
use pause::Pause;
use rule::Following;
pub use wish::{Reason, Wish};

/// One bot's sources. What they want never depends on the order in which they then call.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Sources {
    ladder: SourceMemories,
    callers: Callers,
    rules: Vec<(Following, Caller)>,
}

/// A destination that a source keeps while it is good, since choosing afresh on every tick is
/// itself a cause of jitter.
#[derive(Clone, Copy, Debug, Serialize)]
struct Plan {
    to: Vec2,
    made_ms: u32,
}

impl Sources {
    /// Asks the ladder from the top and then the rules, and writes their calls into the intent.
    /// Returns the strongest request that is an escape, which an ability such as Blink can speed up.
    pub fn run(
        &mut self,
        view: &View<'_>,
        tier: Tier,
        intent: &mut Intent,
        thought: Option<&mut Thought>,
    ) -> Option<Request<UnitId>> {
        if view.keeps(NamedPriority::BossMechanic) {
            dodge::keep_out_zones(view, &mut self.ladder.dodge, &mut intent.zones);
        } else {
            intent.zones.clear();
        }
        let mut round = Round::begin(view, tier, intent, thought, &mut self.callers);
        self.ladder.ask(view, &mut round);
        if !self.rules.is_empty() {
            rivalry::ask_rules(&mut self.rules, view, &mut round);
        }
        if round.is_relocating {
            self.ladder.note_relocation();
        }
        round.escape
    }

    /// Drops all plans, which were made for where the bot used to be.
    pub fn forget_plans(&mut self) {
        self.ladder.forget_plans();
        self.callers.lift_throttles();
        for (rule, _) in &mut self.rules {
            *rule = Following::new(Arc::clone(&rule.source));
        }
    }

    pub fn set_rules(&mut self, rules: impl Iterator<Item = Arc<RuleSource>>) {
        self.rules = rules.map(|it| (Following::new(it), Caller::default())).collect();
    }

    /// Puts a rule in place of the one with its id, and forgets that one's plans.
    pub fn replace_rule(&mut self, new: RuleSource) {
        if let Some((rule, _)) = self.rules.iter_mut().find(|(it, _)| it.source.id == new.id) {
            *rule = Following::new(Arc::new(new));
        }
    }

    /// The rules that apply to this bot.
    pub fn rules(&self) -> impl Iterator<Item = &RuleSource> {
        self.rules.iter().map(|(rule, _)| &*rule.source)
    }

    pub fn is_watchful(&self) -> bool {
        self.rules().any(|it| it.rule.is_watchful())
    }

    /// `Some(dice)` turns exploring on; `None` turns it off.
    pub fn set_explore_dice(&mut self, dice: Option<Dice>) {
        self.ladder.exploration.dice = dice;
    }

    /// Whether the dodge's last search for a way out found none.
    pub fn is_trapped(&self, now_ms: u32) -> bool {
        now_ms < self.ladder.dodge.trapped_until_ms
    }

    pub fn is_crossing(&self) -> bool {
        self.ladder.dodge.crossing.is_under_way()
    }
}
