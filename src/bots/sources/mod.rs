//! The systems that want to move a bot. Each minds its own business, and only the dodge knows that
//! hazards exist: keeping them out of each other's way is the arbiter's job.

mod class_logic;
mod combat;
mod dodge;
mod follow;
mod interrupt;
mod kiting;
mod post;
mod role;
mod wish;

use enum_map::EnumMap;
use glam::Vec2;
use serde::Serialize;

use super::Thought;
use super::intent::{Call, Intent};
use super::view::View;
use crate::movement::{NamedPriority, Request};
use crate::scheduling::Tier;
use crate::world::{TICK_MS, UnitId};
pub use wish::{Reason, Wish};

type Source = fn(&View<'_>, &mut Memory) -> Wish;

/// In the order in which they run. Encounter logic comes before routine positioning, as in the
/// servers that this models; that order matters only under direct calls, where the last one wins.
const SOURCES: [(NamedPriority, Source); 7] = [
    (NamedPriority::BossMechanic, dodge::wish),
    (NamedPriority::InterruptPositioning, interrupt::wish),
    (NamedPriority::CombatAi, class_logic::wish),
    (NamedPriority::Kiting, kiting::wish),
    (NamedPriority::RolePositioning, role::wish),
    (NamedPriority::CombatMovementStrategy, combat::wish),
    (NamedPriority::Follow, follow::wish),
];

/// A lease lasts this much longer than the time to the bot's next update, so that a move which
/// its source no longer needs to repeat can still be finished.
const LEASE_MARGIN_MS: u32 = 600;
/// A hold is repeated only this often, which is enough to renew its lease.
const HOLD_EVERY_MS: u32 = 500;

/// The rungs of the ladder that have a source behind them.
pub fn live_sources() -> impl Iterator<Item = NamedPriority> {
    SOURCES.into_iter().map(|(name, _)| name)
}

/// What the sources remember. A destination is kept while it is good, because choosing afresh
/// on every tick is itself a cause of jitter.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Memory {
    dodge_to: Option<Vec2>,
    trapped_until_ms: u32,
    kite: Option<Plan>,
    /// A melee bot's step off an ally's toes.
    sidestep: Option<Plan>,
    /// Where a ranged bot stands to fight.
    post: Option<Plan>,
    /// Its post was chosen to get away from an ally.
    is_spreading: bool,
    next_hold_ms: u32,
    /// The sources that have asked for something since they last withdrew.
    has_asked: EnumMap<NamedPriority, bool>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Plan {
    to: Vec2,
    made_ms: u32,
}

impl Memory {
    pub fn forget_places(&mut self) {
        *self = Self { has_asked: self.has_asked, ..Self::default() };
    }
}

/// Asks every source, and writes their calls into the intent. Returns the strongest request that
/// is an escape, which an ability such as Blink can speed up.
pub(super) fn run(
    view: &View<'_>,
    tier: Tier,
    memory: &mut Memory,
    intent: &mut Intent,
    mut thought: Option<&mut Thought>,
) -> Option<Request<UnitId>> {
    intent.calls.clear();
    dodge::lodge_zones(view, &mut intent.zones);
    if let Some(thought) = &mut thought {
        thought.wishes.clear();
    }
    let (mut escape, mut abandons_post) = (None, false);
    for (name, source) in SOURCES {
        let wish = source(view, memory);
        match wish {
            Wish::Hold(..) if view.now_ms < memory.next_hold_ms => {}
            Wish::Move(movement, reason) | Wish::Hold(movement, reason) => {
                let mut request = Request::new(name.into(), view.priorities[name], movement);
                request.lease_ms = Some(tier.interval() * TICK_MS + LEASE_MARGIN_MS);
                intent.calls.push(Call::Request(request));
                memory.has_asked[name] = true;
                escape = escape.or(reason.is_escape().then_some(request));
                abandons_post |= reason.abandons_post();
                if matches!(wish, Wish::Hold(..)) {
                    memory.next_hold_ms = view.now_ms + HOLD_EVERY_MS;
                }
            }
            Wish::Withdraw(_) if std::mem::take(&mut memory.has_asked[name]) => {
                intent.calls.push(Call::Cancel(name.into()));
            }
            Wish::Withdraw(_) | Wish::Rest(_) => {}
        }
        if let Some(thought) = &mut thought {
            thought.wishes.push((name, wish));
        }
    }
    if abandons_post {
        memory.post = None;
    }
    escape
}

fn cheapest(spots: impl Iterator<Item = Vec2>, cost: impl Fn(Vec2) -> f32) -> Option<Vec2> {
    spots.map(|spot| (cost(spot), spot)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
}

/// From -1 to 1: how well the way to a spot suits this bot. It breaks ties differently for each
/// member of a group, so that bots which choose at the same moment do not choose the same spot.
fn leaning(view: &View<'_>, spot: Vec2) -> f32 {
    const GOLDEN_ANGLE: f32 = 2.4;
    Vec2::from_angle(view.rank() as f32 * GOLDEN_ANGLE).dot((spot - view.me.at).normalize_or_zero())
}
