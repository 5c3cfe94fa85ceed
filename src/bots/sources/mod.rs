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
mod source;

mod tanking;
mod wish;

use glam::Vec2;
use serde::Serialize;
use strum::VariantArray;

use super::Thought;
use super::intent::{Call, Intent};
use super::view::View;
use crate::movement::{Movement, NamedPriority, Priority, Request};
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
    /// The highest first. What they want never depends on the order in which they then call.
    rungs: Vec<Rung>,
    next_hold_ms: u32,
}

/// A source, with what is kept of its calls.
#[derive(Clone, Debug, Serialize)]
struct Rung {
    name: NamedPriority,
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
        let rung =
            |&name| Rung { name, source: Source::of(name), next_call_ms: 0, has_asked: false };
        let rungs = NamedPriority::VARIANTS.iter().map(rung).collect();
        Self { rungs, next_hold_ms: 0 }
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
            intent.rises |= wish == Wish::Withdraw(Reason::Rising);
            if let Wish::Move(Movement::Point { to, .. }, Reason::Quest) = wish {
                intent.quest = Some(to);
            }
            match wish {
                Wish::Move(..) | Wish::Hold(..) if view.now_ms < rung.next_call_ms => {}
                Wish::Hold(..) if view.now_ms < self.next_hold_ms => {}
                Wish::Move(movement, reason) | Wish::Hold(movement, reason) => {
                    let request = rung.ask(view, tier, movement, reason);
                    intent.calls.push((rung.name, Call::Request(request)));
                    escape = escape.or(reason.is_escape().then_some(request));
                    is_relocating |= reason.is_relocation();
                    if matches!(wish, Wish::Hold(..)) {
                        self.next_hold_ms = view.now_ms + HOLD_EVERY_MS;
                    }
                }
                Wish::Withdraw(_) if std::mem::take(&mut rung.has_asked) => {
                    intent.calls.push((rung.name, Call::Cancel));
                }
                Wish::Withdraw(_) | Wish::Rest(_) => {}
            }
            if let Some(thought) = &mut thought {
                thought.wishes.push((rung.name, wish));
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
            match &mut rung.source {
                Source::Exploration(memory) => memory.stroll = None,
                source => *source = Source::of(rung.name),
            }
            rung.next_call_ms = 0;
        }
        self.next_hold_ms = 0;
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
    fn ask(
        &mut self,
        view: &View<'_>,
        tier: Tier,
        movement: Movement<UnitId>,
        reason: Reason,
    ) -> Request<UnitId> {
        let ceiling = if reason == Reason::TakeStock { pause::CEILING } else { Priority(u8::MAX) };
        let (priority, throttle_ms) =
            (view.priorities[self.name], view.tuning.throttle_ms[self.name]);
        let mut request = Request::new(self.name.into(), priority.min(ceiling), movement);
        // Idle is said once, and holds until anything else comes along.
        request.lease_ms = (self.name != NamedPriority::Idle)
            .then_some(tier.interval() * TICK_MS + throttle_ms + LEASE_MARGIN_MS);
        (self.next_call_ms, self.has_asked) = (view.now_ms + throttle_ms, true);
        request
    }
}
