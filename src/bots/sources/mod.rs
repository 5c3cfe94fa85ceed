//! The systems that want to move a bot. Each minds its own business: it has its own memory, reads no
//! other's, and never stands aside for another. Keeping them out of each other's way is the arbiter's job.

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
mod role;
mod rule;
mod source;
mod tanking;
mod wish;

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;
use strum::VariantArray;

use super::intent::{Call, Intent};
use super::view::View;
use super::{RuleSource, Thought};
use crate::movement::{Movement, NamedPriority, Priority, Request, SourceId};
use crate::scheduling::Tier;
use crate::world::{Dice, TICK_MS, UnitId};
use pause::Pause;
use source::Source;
pub use wish::{Reason, Wish};

/// A lease lasts this much longer than the time to the bot's next update, so that a move which
/// its source no longer needs to repeat can still be finished.
const LEASE_MARGIN_MS: u32 = 600;
/// A hold is repeated only this often, which is enough to renew its lease.
const HOLD_EVERY_MS: u32 = 500;

/// One bot's sources.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Sources {
    /// The ladder from the top, and then the brain's rules. What they want never depends on the order in which they then call.
    rungs: Vec<Rung>,
    next_hold_ms: u32,
}

/// A source, with what is kept of its calls.
#[derive(Clone, Debug, Serialize)]
struct Rung {
    id: SourceId,
    source: Source,
    /// When its throttle next lets it call.
    next_call_ms: u32,
    /// The source has asked for something since it last withdrew.
    has_asked: bool,
}

/// A destination that a source keeps while it is good, since choosing afresh on every tick is
/// itself a cause of jitter.
#[derive(Clone, Copy, Debug, Serialize)]
struct Plan {
    to: Vec2,
    made_ms: u32,
}

impl Default for Sources {
    fn default() -> Self {
        let rungs = NamedPriority::VARIANTS.iter().map(|&it| Rung::new(it.into(), Source::of(it)));
        Self { rungs: rungs.collect(), next_hold_ms: 0 }
    }
}

impl Sources {
    /// Asks every source, and writes their calls into the intent. Returns the strongest request that
    /// is an escape, which an ability such as Blink can speed up.
    pub fn run(
        &mut self,
        view: &View<'_>,
        tier: Tier,
        intent: &mut Intent,
        mut thought: Option<&mut Thought>,
    ) -> Option<Request<UnitId>> {
        intent.calls.clear();
        (intent.rises, intent.quest) = (false, None);
        if let Some(memory) = self.dodge() {
            dodge::keep_out_zones(view, memory, &mut intent.zones);
        }
        if let Some(thought) = &mut thought {
            thought.wishes.clear();
        }
        let (mut escape, mut is_relocating) = (None, false);
        for rung in &mut self.rungs {
            let wish = rung.source.wish(view);
            view.file_survey(rung.id, wish);
            intent.rises |= wish == Wish::Withdraw(Reason::Rising);
            if let Wish::Move(Movement::Point { to, .. }, Reason::Quest) = wish {
                intent.quest = Some(to);
            }
            match wish {
                Wish::Move(..) | Wish::Hold(..) if view.now_ms < rung.next_call_ms => {}
                Wish::Hold(..) if view.now_ms < self.next_hold_ms => {}
                Wish::Move(movement, reason) | Wish::Hold(movement, reason) => {
                    let request = rung.ask(view, tier, movement, reason);
                    intent.calls.push((rung.id, Call::Request(request)));
                    escape = escape.or(reason.is_escape().then_some(request));
                    is_relocating |= reason.is_relocation();
                    if matches!(wish, Wish::Hold(..)) {
                        self.next_hold_ms = view.now_ms + HOLD_EVERY_MS;
                    }
                }
                Wish::Withdraw(_) if std::mem::take(&mut rung.has_asked) => {
                    intent.calls.push((rung.id, Call::Cancel));
                }
                Wish::Withdraw(_) | Wish::Rest(_) => {}
            }
            if let Some(thought) = &mut thought {
                thought.wishes.push((rung.id, wish));
            }
        }
        if is_relocating {
            self.rungs.iter_mut().for_each(|rung| rung.source.note_relocation());
        }
        escape
    }

    /// Drops all plans, which were made for where the bot used to be.
    pub fn forget_plans(&mut self) {
        for rung in &mut self.rungs {
            match (&mut rung.source, rung.id) {
                (Source::Exploration(memory), _) => memory.stroll = None,
                (Source::Rule(it), _) => *it = rule::Following::new(Arc::clone(&it.source)),
                (source, SourceId::Named(name)) => *source = Source::of(name),
                (_, SourceId::Custom(_) | SourceId::Forced) => {}
            }
            rung.next_call_ms = 0;
        }
        self.next_hold_ms = 0;
    }

    pub fn set_rules(&mut self, rules: impl Iterator<Item = Arc<RuleSource>>) {
        self.rungs.truncate(NamedPriority::VARIANTS.len());
        self.rungs.extend(rules.map(|it| Rung::new(it.id, Source::Rule(rule::Following::new(it)))));
    }

    /// Puts a rule in place of the one with its id, and forgets that one's plans.
    pub fn replace_rule(&mut self, rule: RuleSource) {
        if let Some(rung) = self.rungs.iter_mut().find(|rung| rung.id == rule.id) {
            rung.source = Source::Rule(rule::Following::new(Arc::new(rule)));
        }
    }

    /// The rules that apply to this bot.
    pub fn rules(&self) -> impl Iterator<Item = &RuleSource> {
        self.rungs[NamedPriority::VARIANTS.len()..].iter().filter_map(|rung| match &rung.source {
            Source::Rule(following) => Some(&*following.source),
            _ => None,
        })
    }

    /// With dice, the bot explores.
    pub fn set_explore_dice(&mut self, dice: Option<Dice>) {
        for rung in &mut self.rungs {
            if let Source::Exploration(memory) = &mut rung.source {
                memory.dice.clone_from(&dice);
            }
        }
    }

    /// Whether the dodge's last search for a way out found none.
    pub fn is_trapped(&self, now_ms: u32) -> bool {
        self.dodge().is_some_and(|it| now_ms < it.trapped_until_ms)
    }

    pub fn is_crossing(&self) -> bool {
        self.dodge().is_some_and(|it| it.crossing.is_under_way())
    }

    fn dodge(&self) -> Option<&dodge::Dodge> {
        self.rungs.iter().find_map(|rung| match &rung.source {
            Source::Dodge(memory) => Some(memory),
            _ => None,
        })
    }
}

impl Rung {
    fn new(id: SourceId, source: Source) -> Self {
        Self { id, source, next_call_ms: 0, has_asked: false }
    }

    fn ask(
        &mut self,
        view: &View<'_>,
        tier: Tier,
        movement: Movement<UnitId>,
        reason: Reason,
    ) -> Request<UnitId> {
        let ceiling = if reason == Reason::TakeStock { pause::CEILING } else { Priority(u8::MAX) };
        let (priority, throttle_ms) = match self.id {
            SourceId::Named(name) => (view.priority(name), view.tuning.throttle_ms[name]),
            rule => (view.brain.and_then(|it| it.rule(rule)).map_or(Priority(0), |it| it.0), 0),
        };
        let mut request = Request::new(self.id, priority.min(ceiling), movement);
        // Idle is said once, and holds until anything else comes along.
        request.lease_ms = (self.id != NamedPriority::Idle.into())
            .then_some(tier.interval() * TICK_MS + throttle_ms + LEASE_MARGIN_MS);
        (self.next_call_ms, self.has_asked) = (view.now_ms + throttle_ms, true);
        request
    }
}
