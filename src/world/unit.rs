//! A body in the arena, whether a bot's or an enemy's.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use xxhash_rust::xxh64::xxh64;

use super::aura::{Auras, CrowdControl};
use super::{
    AuraId, Dice, EnemyKind, FieldOfView, Name, Purpose, RUN_SPEED, Slot, Spell, SpellEffect,
    TICK_MS, TICK_SECONDS, is_default,
};
use crate::movement::{Body, Movement, Pose, Restraint, Scale};
use crate::perception::GroupId;
use crate::scoring::Role;
use crate::world::fields::Limit::{Nested, Range};
use crate::world::fields::{HEALTH_POINTS, MAX_HEALTH, UP_TO_100, add_to_schema, describe};

pub const MAX_CHARGES: u8 = 4;
/// The size of every unit's pool of mana or rage.
pub(super) const MAX_RESOURCE: f32 = 100.0;
/// Auras multiply a unit's speed by no more than this.
const MOST_HASTE: f32 = 5.0;
/// How far bots look back at damage, and ahead at damage and healing, in seconds.
pub const HORIZON_S: f32 = 3.0;

slotmap::new_key_type! {
    /// Never reused, so a stale id finds nothing instead of a stranger.
    pub struct UnitId;
}

#[derive(Clone, Debug, Serialize)]
pub struct Unit {
    pub name: Name,
    pub(crate) name_hash: u32,
    pub kind: UnitKind,
    #[serde(skip)]
    pub archetype: Arc<Archetype>,
    pub team: Faction,
    pub group: Option<GroupId>,
    /// Drawn from the seed. Where nothing else decides between two units, the lower lot comes first.
    pub lot: u32,
    /// A bot's place in its group, from 0; see [`World::draw_up`](super::World::draw_up).
    pub rank: u32,
    /// The unit leads its group for as long as it lives.
    pub is_leader: bool,
    /// The bot wanders about when it leads, and has nothing else to do.
    pub explores: bool,
    /// A bot without a brain, which neither rests nor rises.
    pub is_puppet: bool,
    /// The place of the quest that the bot has set out for.
    pub quest: Option<Vec2>,
    /// A mechanic has called it into the fight.
    pub is_summoned: bool,
    /// The [`name_hash`] of the entry whose `count` has made it.
    pub crowd: Option<NonZeroU32>,
    /// Whose pet it is.
    pub owner: Option<UnitId>,
    /// Where it was placed.
    pub start: Vec2,
    pub death: Option<Death>,
    /// A knockback that has yet to begin.
    pub(super) knocked: Option<Movement<UnitId>>,
    pub level: u8,
    pub at: Vec2,
    /// The way that the unit faces, of length 1.
    pub facing: Vec2,
    /// Time since its last step.
    pub still_ms: u32,
    /// Points; 0 is dead. An `f32` would lose small hits on a very tough boss.
    pub health: f64,
    pub max_health: f64,
    /// Points lost to attacks in about the last 3 s, but for enemies' casts that could not be stopped.
    pub recent_damage: f32,
    /// Mana, rage or energy, from 0 to [`MAX_RESOURCE`].
    pub resource: f32,
    /// Charges built up, from 0 to [`MAX_CHARGES`].
    pub charges: u8,
    pub auras: Auras,
    /// Whom it attacks. May be dead or gone.
    pub target: Option<UnitId>,
    /// The unit's threat on its target, as a share of the threat of whoever that target attacks.
    pub threat_share: f32,
    pub cast: Option<Cast>,
    /// When each spell can next be used, by slot.
    pub ready_ms: SmallVec<[u32; 14]>,
    pub gcd_ends_ms: u32,
    pub next_swing_ms: u32,
    pub proc_ends_ms: u32,
    pub combat_ends_ms: u32,
    /// Whether it stood in a hazard, its warning or its way at the end of the last tick.
    pub in_hazard: bool,
    pub(super) damage_dice: Dice,
    pub(super) proc_dice: Dice,
    pub(super) control_dice: Dice,
}

/// Each is hostile to the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Faction {
    #[default]
    Blue,
    Red,
    #[serde(skip_deserializing)]
    Enemies,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Death {
    pub at_ms: u32,
    pub corpse: Vec2,
    /// The unit has left its corpse, and can run.
    pub is_ghost: bool,
    /// When the last spell that was to raise it lands. It does not leave before that.
    pub raised_by_ms: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum UnitKind {
    Bot(Role),
    Enemy(EnemyKind),
}

/// What all units of one class and role, or of one kind of enemy, have in common.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Archetype {
    pub max_health: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resource: ResourceKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resource_per_s: f32,
    /// The attack that it makes unasked while its target is in melee range.
    #[serde(skip_serializing_if = "is_default")]
    pub swing: Option<Swing>,
    /// Threat for each point of damage, beyond the usual 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_threat: f32,
    /// Yards a second. The default is 7.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
    #[serde(skip)]
    pub view: FieldOfView,
    #[serde(skip)]
    pub spells: Vec<Spell>,
    /// Those of the spells that interrupt, which every snapshot asks for.
    #[serde(skip)]
    pub(crate) interrupts: Vec<Slot>,
    #[serde(skip)]
    pub(crate) throw: Option<Throw>,
}

describe!(Archetype {
    max_health: "Full health, points", MAX_HEALTH;
    resource: "Resource";
    resource_per_s: "Resource a second", UP_TO_100;
    swing: "Swing", Nested;
    extra_threat: "Extra threat", UP_TO_100;
    speed: "Speed, yd/s", Range(0.5, 50.0);
    .. view, spells, interrupts, throw
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[derive(JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ResourceKind {
    /// Starts full.
    #[default]
    Mana,
    /// Starts empty, and builds only in combat.
    Rage,
    /// Starts full, and comes back too fast to need pacing.
    Energy,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Swing {
    pub damage: f32,
    pub every_ms: u32,
}

describe!(Swing {
    damage: "Damage", HEALTH_POINTS;
    every_ms: "Every, s", Range(50.0, 60_000.0), Seconds;
});

/// What a unit's knockback does, in whole yards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Throw {
    pub radius: u8,
    pub carry: u8,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cast {
    pub slot: Slot,
    /// Stands for the spell's name.
    pub spell: AuraId,
    pub target: UnitId,
    pub started_ms: u32,
    /// After `started_ms`.
    pub ends_ms: u32,
    /// The spell's; 0 cannot be interrupted.
    pub danger: u8,
    /// The share of its victims' health that it will take, before their own multipliers.
    pub harm: f32,
    /// Yards round its target, if it hits an area.
    pub radius: Option<f32>,
    /// For an enemy's cast: the bot best placed to stop it when it began, if any could in time.
    pub stopper: Option<UnitId>,
}

/// Why a unit cannot use a spell on anyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotReady {
    Controlled,
    Cooldown { left_ms: u32 },
    Cost(ResourceKind),
}

pub fn name_hash(name: &str) -> NonZeroU32 {
    NonZeroU32::new(xxh64(name.as_bytes(), 0) as u32).unwrap_or(NonZeroU32::MIN)
}

impl Death {
    pub fn new(at_ms: u32, corpse: Vec2) -> Self {
        Self { at_ms, corpse, is_ghost: false, raised_by_ms: 0 }
    }
}

impl Unit {
    /// A unit in full health.
    pub fn new(
        name: Name,
        kind: UnitKind,
        archetype: Arc<Archetype>,
        at: Vec2,
        dice: impl Fn(Purpose) -> Dice,
    ) -> Self {
        Self {
            kind,
            team: if matches!(kind, UnitKind::Bot(_)) { Faction::Blue } else { Faction::Enemies },
            group: None,
            lot: dice(Purpose::Lot).lot(),
            rank: 0,
            is_leader: false,
            explores: false,
            is_puppet: false,
            quest: None,
            is_summoned: false,
            crowd: None,
            owner: None,
            start: at,
            death: None,
            knocked: None,
            level: 1,
            at,
            facing: dice(Purpose::Facing).way(),
            still_ms: TICK_MS,
            health: archetype.max_health.into(),
            max_health: archetype.max_health.into(),
            recent_damage: 0.0,
            resource: archetype.resource.at_start(),
            charges: 0,
            auras: Auras::default(),
            target: None,
            threat_share: 0.0,
            cast: None,
            ready_ms: smallvec![0; archetype.spells.len()],
            gcd_ends_ms: 0,
            next_swing_ms: 0,
            proc_ends_ms: 0,
            combat_ends_ms: 0,
            in_hazard: false,
            damage_dice: dice(Purpose::Damage),
            proc_dice: dice(Purpose::Procs),
            control_dice: dice(Purpose::Control),
            name_hash: name_hash(&name).get(),
            name,
            archetype,
        }
    }

    /// Makes it another class or kind. `old_slot` says which of its spells each new one continues,
    /// with that spell's cooldown and cast.
    pub fn change_body(
        &mut self,
        kind: UnitKind,
        archetype: Arc<Archetype>,
        old_slot: impl Fn(Slot) -> Option<Slot>,
    ) {
        let slots = || (0..=u8::MAX).map(Slot).take(archetype.spells.len());
        let ready_ms = |slot| old_slot(slot).map_or(0, |old| self.ready_ms[usize::from(old.0)]);
        self.ready_ms = slots().map(ready_ms).collect();
        self.cast = self.cast.and_then(|cast| {
            Some(Cast { slot: slots().find(|&it| old_slot(it) == Some(cast.slot))?, ..cast })
        });
        if archetype.resource != self.archetype.resource {
            self.resource = archetype.resource.at_start();
        }
        self.kind = kind;
        self.archetype = archetype;
    }

    /// Keeps its share of health. `None` is its archetype's.
    pub fn set_max_health(&mut self, points: Option<f64>) {
        let points = points.unwrap_or(self.archetype.max_health.into());
        if points != self.max_health {
            self.health = self.health / self.max_health * points;
            self.max_health = points;
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn is_in_combat(&self, now_ms: u32) -> bool {
        now_ms < self.combat_ends_ms
    }

    pub fn has_proc(&self, now_ms: u32) -> bool {
        now_ms < self.proc_ends_ms
    }

    pub fn role(&self) -> Option<Role> {
        match self.kind {
            UnitKind::Bot(role) => Some(role),
            UnitKind::Enemy(_) => None,
        }
    }

    /// A bot, and not a pet.
    pub fn is_player(&self) -> bool {
        self.role().is_some() && self.owner.is_none()
    }

    pub fn pose(&self) -> Pose {
        Pose { at: self.at, facing: self.facing }
    }

    pub fn is_ghost(&self) -> bool {
        self.death.is_some_and(|death| death.is_ghost)
    }

    #[inline]
    pub fn health_share(&self) -> f32 {
        (self.health / self.max_health) as f32
    }

    pub fn resource_share(&self) -> f32 {
        self.resource / MAX_RESOURCE
    }

    /// The lower of its health and its mana, as shares.
    pub fn fitness(&self) -> f32 {
        let uses_mana = self.archetype.resource == ResourceKind::Mana;
        self.health_share().min(if uses_mana { self.resource_share() } else { 1.0 })
    }

    /// Yards a second.
    #[inline]
    pub fn speed(&self) -> f32 {
        if matches!(self.auras.control(), Some((CrowdControl::Stun, _))) {
            0.0
        } else {
            let haste = self.auras.product(|aura| aura.speed).min(MOST_HASTE);
            self.archetype.speed.unwrap_or(RUN_SPEED) * haste
        }
    }

    #[inline]
    pub fn body(&self) -> Body {
        let mut body = Body::new(self.at, self.speed());
        if !(self.is_alive() || self.is_ghost()) || self.auras.is_controlled() {
            body.restraint = Restraint::Controlled;
        } else if self.cast.is_some() {
            body.restraint = Restraint::Casting;
        }
        body
    }

    #[inline]
    pub fn spell(&self, slot: Slot) -> &Spell {
        &self.archetype.spells[usize::from(slot.0)]
    }

    pub fn spells(&self) -> impl Iterator<Item = (Slot, &Spell)> {
        (0..=u8::MAX).map(Slot).zip(&self.archetype.spells)
    }

    #[inline]
    pub fn cooldown_left_ms(&self, slot: Slot, now_ms: u32) -> u32 {
        self.ready_ms[usize::from(slot.0)].saturating_sub(now_ms)
    }

    /// Leaves out the global cooldown, which delays a choice but does not rule it out.
    #[inline]
    pub fn readiness(&self, slot: Slot, now_ms: u32) -> Result<(), NotReady> {
        match self.cooldown_left_ms(slot, now_ms) {
            _ if self.auras.is_controlled() => Err(NotReady::Controlled),
            left_ms @ 1.. => Err(NotReady::Cooldown { left_ms }),
            0 if self.spell(slot).cost > self.resource => {
                Err(NotReady::Cost(self.archetype.resource))
            }
            0 => Ok(()),
        }
    }

    /// The unit's interrupt, if that can be used now.
    #[inline]
    pub fn ready_interrupt(&self, now_ms: u32) -> Option<&Spell> {
        let ready =
            self.archetype.interrupts.iter().find(|&&it| self.readiness(it, now_ms).is_ok());
        ready.map(|&slot| self.spell(slot))
    }

    #[inline]
    pub fn is_waiting_for_gcd(&self, slot: Slot, now_ms: u32) -> bool {
        now_ms < self.gcd_ends_ms && !self.spell(slot).off_gcd
    }

    /// Ends the tick's movement at `to`. Taking a step breaks a cast.
    #[inline]
    pub fn step_to(&mut self, to: Vec2) {
        self.still_ms = self.still_ms.saturating_add(TICK_MS);
        if to != self.at
            && let Some(direction) = (to - self.at).try_normalize()
        {
            self.at = to;
            self.facing = direction;
            self.still_ms = 0;
            self.abandon_cast();
        }
    }

    /// A cast that its caster gives up costs nothing, not even the rest of the global cooldown.
    pub fn abandon_cast(&mut self) {
        if self.cast.take().is_some() {
            self.gcd_ends_ms = 0;
        }
    }

    pub(super) fn gain_resource(&mut self, amount: f32) {
        self.resource = (self.resource + amount).clamp(0.0, MAX_RESOURCE);
    }

    pub(super) fn recover(&mut self, share: f32) {
        self.health = self.max_health.min(self.health + self.max_health * f64::from(share));
        if self.archetype.resource == ResourceKind::Mana {
            self.gain_resource(MAX_RESOURCE * share);
        }
    }

    /// What one tick does to a living unit all by itself.
    pub(super) fn pass_time(&mut self, now_ms: u32) {
        self.auras.0.retain(|aura| aura.ends_ms > now_ms);
        self.recent_damage *= 1.0 - TICK_SECONDS / HORIZON_S;
        if self.archetype.resource != ResourceKind::Rage || self.is_in_combat(now_ms) {
            self.gain_resource(self.archetype.resource_per_s * TICK_SECONDS);
        }
    }
}

impl Archetype {
    pub(crate) fn with_spells(&self, spells: Vec<Spell>) -> Arc<Self> {
        let slots = (0..=u8::MAX).map(Slot).zip(&spells);
        let interrupts =
            slots.filter(|it| it.1.has(SpellEffect::Interrupt)).map(|it| it.0).collect();
        let throw = spells.iter().filter_map(Throw::of).max_by_key(|it| it.carry);
        Arc::new(Self { spells, interrupts, throw, ..self.clone() })
    }
}

impl Throw {
    fn of(spell: &Spell) -> Option<Self> {
        let carry = spell.effects.iter().find_map(|effect| match *effect {
            SpellEffect::Knockback { speed_xy, speed_z } => {
                Some(Scale::YARDS.carry(speed_xy, speed_z))
            }
            _ => None,
        })?;
        let radius = spell.area.map_or(spell.range, |area| area.radius);
        Some(Self { radius: radius.ceil() as u8, carry: carry.ceil() as u8 })
    }
}

impl ResourceKind {
    fn at_start(self) -> f32 {
        if self == Self::Rage { 0.0 } else { MAX_RESOURCE }
    }
}

impl Cast {
    /// Whether it will hit a unit that stays where it is. `centre` is where its caster stands.
    pub fn hits(&self, unit: UnitId, at: Vec2, centre: Vec2) -> bool {
        self.radius.map_or(self.target == unit, |radius| at.distance(centre) <= radius)
    }

    /// The share of the cast that is done, from 0 to 1.
    pub fn progress(&self, now_ms: u32) -> f32 {
        let done_ms = now_ms.clamp(self.started_ms, self.ends_ms) - self.started_ms;
        done_ms as f32 / (self.ends_ms - self.started_ms) as f32
    }
}
