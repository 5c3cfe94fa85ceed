//! The systems that want to move a bot. Each minds its own business, and only the dodge and the corpse
//! run know that hazards exist: keeping them out of each other's way is the arbiter's job.

mod class_logic;
mod combat;
mod dodge;
mod emergency;
mod errands;
mod follow;
pub(super) mod formation;
mod interrupt;
mod kiting;
mod pause;
mod pet;
mod post;
mod pvp;
mod recovery;
mod role;
mod wish;

use enum_map::EnumMap;
use glam::Vec2;
use serde::Serialize;

use super::Thought;
use super::intent::{Call, Intent};
use super::view::View;
use crate::movement::{NamedPriority, Priority, Request};
use crate::scheduling::Tier;
use crate::world::{Dice, TICK_MS, UnitId};
use pause::Pause;
pub use wish::{Reason, Wish};

type Source = fn(&View<'_>, &mut Memory) -> Wish;

/// In the order in which they run. Encounter logic comes before routine positioning, as in the
/// servers that this models; that order matters only under direct calls, where the last one wins.
const SOURCES: [(NamedPriority, Source); 19] = [
    (NamedPriority::DeathRecovery, recovery::wish),
    (NamedPriority::BossMechanic, dodge::wish),
    (NamedPriority::ObstacleAvoidanceEmergency, emergency::obstacle),
    (NamedPriority::EmergencyDefensive, emergency::flee),
    (NamedPriority::InterruptPositioning, interrupt::wish),
    (NamedPriority::PvpFlagCapture, pvp::flag),
    (NamedPriority::DungeonMechanic, errands::lever),
    (NamedPriority::CombatAi, class_logic::wish),
    (NamedPriority::Kiting, kiting::wish),
    (NamedPriority::RolePositioning, role::wish),
    (NamedPriority::Formation, formation::wish),
    (NamedPriority::PetPositioning, pet::wish),
    (NamedPriority::CombatMovementStrategy, combat::wish),
    (NamedPriority::PvpTactical, pvp::tactics),
    (NamedPriority::Follow, follow::wish),
    (NamedPriority::Quest, errands::quest),
    (NamedPriority::Loot, errands::loot),
    (NamedPriority::Exploration, errands::explore),
    (NamedPriority::Idle, errands::idle),
];

/// A lease lasts this much longer than the time to the bot's next update, so that a move which
/// its source no longer needs to repeat can still be finished.
const LEASE_MARGIN_MS: u32 = 600;
/// A hold is repeated only this often, which is enough to renew its lease.
const HOLD_EVERY_MS: u32 = 500;

/// What the sources remember. A destination is kept while it is good, because choosing afresh
/// on every tick is itself a cause of jitter.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Memory {
    recovery: Option<Plan>,
    flight: Option<Plan>,
    formation: Option<Plan>,
    stroll: Option<Plan>,
    /// The rival that it is heading for, and since when.
    quarry: Option<(UnitId, u32)>,
    pause_began_ms: Option<u32>,
    /// Only a bot that explores has these.
    pub wanderlust: Option<Dice>,
    dodge_to: Option<Vec2>,
    dodge_pause: Pause,
    interrupt_pause: Pause,
    pet_pause: Pause,
    formation_pause: Pause,
    pub trapped_until_ms: u32,
    kite: Option<Plan>,
    side: Option<role::Side>,
    /// Whom class logic is walking to.
    patient: Option<UnitId>,
    /// Where a ranged bot stands to fight.
    post: Option<Plan>,
    /// Its post was chosen to get away from an ally.
    is_spreading: bool,
    /// An earlier source has asked for something in this update.
    is_anyone_asking: bool,
    /// When each source may next make a call.
    next_call_ms: EnumMap<NamedPriority, u32>,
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
        *self = Self {
            has_asked: self.has_asked,
            wanderlust: self.wanderlust.take(),
            ..Self::default()
        };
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
    (memory.is_anyone_asking, intent.rises) = (false, false);
    let (mut escape, mut abandons_post) = (None, false);
    for (name, source) in SOURCES {
        let wish = exemption(view, name).map_or_else(|| source(view, memory), Wish::Withdraw);
        memory.is_anyone_asking |= matches!(wish, Wish::Move(..) | Wish::Hold(..));
        intent.rises |= wish == Wish::Withdraw(Reason::Rising);
        match wish {
            Wish::Move(..) | Wish::Hold(..) if view.now_ms < memory.next_call_ms[name] => {}
            Wish::Hold(..) if view.now_ms < memory.next_hold_ms => {}
            Wish::Move(movement, reason) | Wish::Hold(movement, reason) => {
                let ceiling =
                    if reason == Reason::TakeStock { pause::CEILING } else { Priority(u8::MAX) };
                let mut request =
                    Request::new(name.into(), view.priorities[name].min(ceiling), movement);
                let throttle_ms = view.tuning.throttle_ms[name];
                // Idle is said once, and holds until anything else comes along.
                request.lease_ms = (name != NamedPriority::Idle)
                    .then_some(tier.interval() * TICK_MS + throttle_ms + LEASE_MARGIN_MS);
                memory.next_call_ms[name] = view.now_ms + throttle_ms;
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

/// Why a source does not run for this bot at all.
fn exemption(view: &View<'_>, name: NamedPriority) -> Option<Reason> {
    use NamedPriority::{BossMechanic, DeathRecovery, ObstacleAvoidanceEmergency, PetPositioning};
    match (name, view.me.owner) {
        (DeathRecovery, _) => None,
        _ if !view.me.is_alive() => Some(Reason::Dead),
        (BossMechanic | ObstacleAvoidanceEmergency, _) | (PetPositioning, Some(_)) => None,
        (PetPositioning, None) => Some(Reason::NotPet),
        (_, owner) => owner.map(|_| Reason::Pet),
    }
}

/// Of equals, the first.
fn cheapest<T: Copy>(choices: impl Iterator<Item = T>, cost: impl Fn(T) -> f32) -> Option<T> {
    choices.map(|it| (cost(it), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}

/// From -1 to 1: how well the way to a spot suits this bot. It breaks ties differently for each
/// member of a group, so that bots which choose at the same moment do not choose the same spot.
fn leaning(view: &View<'_>, spot: Vec2) -> f32 {
    const GOLDEN_ANGLE: f32 = 2.4;
    Vec2::from_angle(view.rank() as f32 * GOLDEN_ANGLE).dot((spot - view.me.at).normalize_or_zero())
}
