//! What a snapshot holds of one unit.

use std::num::NonZeroU32;

use glam::Vec2;
use serde::Serialize;

use crate::movement::Pose;
use crate::perception::{Contact, Located, Team, Victim};
use crate::scoring::Role;
use crate::world::unit::{Cast, Throw};
use crate::world::{
    AuraId, CrowdControl, EnemyKind, FieldOfView, HORIZON_S, Unit, UnitId, UnitKind, World,
};

/// A snapshot lists this many of a unit's auras, the newest first.
const SEEN_AURAS: usize = 6;

/// A unit as it was when the snapshot was taken.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct UnitSnapshot {
    pub contact: Contact<UnitId>,
    pub facing: Vec2,
    pub view: FieldOfView,
    /// A fraction of its maximum.
    pub health: f32,
    /// Points.
    pub max_health: f32,
    /// The share of its health that attacks have taken in the last [`HORIZON_S`] or so.
    pub recent_damage: f32,
    /// The share that its auras will heal in the next [`HORIZON_S`].
    pub mending: f32,
    /// The multiplier that its auras put on attacks against it.
    pub damage_taken: f32,
    /// An enemy that is not yet fighting notices a bot within this many yards; for others it is 0.
    pub aggro_range: f32,
    pub is_puppet: bool,
    /// It has a harmful aura that damage would break.
    pub is_fragile: bool,
    /// Such an aura, a fear or a confusion keeps it out of the fight.
    pub is_sidelined: bool,
    /// These three are as in [`Unit`].
    pub kind: UnitKind,
    pub is_summoned: bool,
    pub crowd: Option<NonZeroU32>,
    pub throw: Option<Throw>,
    /// Yards a second, were it to move.
    pub speed: f32,
    pub still_ms: u32,
    pub role: Option<Role>,
    pub owner: Option<UnitId>,
    /// The harmful auras that a dispel would remove.
    pub debuffs: u8,
    pub controlled_until_ms: Option<u32>,
    /// These two are as in [`Unit`].
    pub lot: u32,
    pub rank: u32,
    pub cast: Option<Cast>,
    /// The range of its interrupt, if that is ready.
    pub interrupt_range: Option<f32>,
    auras: [AuraId; SEEN_AURAS],
    /// Of each of those; 0 for an empty place.
    stacks: [u8; SEEN_AURAS],
}

impl UnitSnapshot {
    pub fn of(id: UnitId, unit: &Unit, world: &World) -> Self {
        let mut contact = Contact::new(id, unit.at, Team(unit.team as u8));
        contact.group = unit.group;
        contact.alive = unit.is_alive();
        contact.level = unit.level;
        contact.in_combat = unit.is_in_combat(world.now_ms);
        contact.victim =
            unit.target.and_then(|id| Some(Victim { id, group: world.units.get(id)?.group }));
        contact.caster = matches!(
            unit.kind,
            UnitKind::Enemy(EnemyKind::Caster) | UnitKind::Bot(Role::Healer | Role::Ranged)
        );
        contact.player = unit.role().is_some();
        contact.elite = unit.kind == UnitKind::Enemy(EnemyKind::Elite);
        contact.boss = unit.kind == UnitKind::Enemy(EnemyKind::Boss);

        // A unit without a target is not fighting, so nobody should count on its interrupt.
        let interrupt = unit.target.and_then(|_| unit.ready_interrupt(world.now_ms));
        let (mut auras, mut stacks) = ([AuraId::default(); SEEN_AURAS], [0; SEEN_AURAS]);
        for (place, aura) in unit.auras.0.iter().rev().take(SEEN_AURAS).enumerate() {
            (auras[place], stacks[place]) = (aura.id, aura.stacks);
        }
        let debuffs = unit.auras.0.iter().filter(|aura| aura.is_dispellable()).count();
        let is_fragile = unit.auras.0.iter().any(|aura| aura.harmful && aura.spec.breaks_on_damage);
        let max_health = unit.max_health as f32;
        // An add is summoned with a prey, a tick before it turns to fight.
        let is_idle = contact.alive && !contact.in_combat;
        let idle = is_idle.then(|| world.enemies.get(id)).flatten();
        let idle = idle.filter(|it| it.threat.entries().is_empty());
        Self {
            contact,
            facing: unit.facing,
            view: unit.archetype.view,
            health: unit.health_share(),
            max_health,
            recent_damage: unit.recent_damage / max_health,
            mending: unit.auras.healing_within(HORIZON_S, world.now_ms) / max_health,
            damage_taken: unit.auras.product(|aura| aura.damage_taken),
            aggro_range: idle.map_or(0.0, |it| it.encounter.aggro_range),
            is_puppet: unit.is_puppet,
            kind: unit.kind,
            is_summoned: unit.is_summoned,
            crowd: unit.crowd,
            throw: unit.archetype.throw,
            is_fragile,
            is_sidelined: is_fragile
                || unit.auras.control().is_some_and(|(it, _)| it != CrowdControl::Stun),
            speed: unit.speed(),
            still_ms: unit.still_ms,
            role: unit.role(),
            lot: unit.lot,
            rank: unit.rank,
            cast: unit.cast,
            interrupt_range: interrupt.map(|spell| spell.range),
            owner: unit.owner,
            debuffs: debuffs.try_into().unwrap_or(u8::MAX),
            controlled_until_ms: unit.auras.controlled_until_ms(),
            auras,
            stacks,
        }
    }

    pub fn id(&self) -> UnitId {
        self.contact.id
    }

    pub fn pose(&self) -> Pose {
        Pose { at: self.at(), facing: self.facing }
    }

    pub fn victim(&self) -> Option<UnitId> {
        self.contact.victim.map(|victim| victim.id)
    }

    /// A key that sorts the most wounded first, equals by their ranks, and then pets by their lots.
    pub fn need(&self) -> u64 {
        let standing = if self.owner.is_some() { self.lot | 1 << 31 } else { self.rank };
        // A share of health is never negative, so its bits are in the same order as itself.
        u64::from(self.health.to_bits()) << 32 | u64::from(standing)
    }

    /// 0 if it lacks the aura.
    pub fn stacks(&self, id: AuraId) -> u8 {
        self.auras.iter().position(|&it| it == id).map_or(0, |place| self.stacks[place])
    }

    /// The unit's cast, if that can be interrupted.
    pub fn dangerous_cast(&self) -> Option<Cast> {
        self.cast.filter(|cast| cast.danger > 0)
    }
}

impl Located for UnitSnapshot {
    fn at(&self) -> Vec2 {
        self.contact.at
    }
}

impl AsRef<Contact<UnitId>> for UnitSnapshot {
    fn as_ref(&self) -> &Contact<UnitId> {
        &self.contact
    }
}
