//! Enemies. They are simple on purpose: chase the top threat, and cast whatever is ready.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;

use super::crowds::MOST_SEEN;
use super::threat::ThreatTable;
use super::{
    BossState, Dice, Encounter, EnemyKind, Ground, LEEWAY, Mechanic, MechanicParam, MechanicTarget,
    Name, PlacementReason, Purpose, Spell, TICK_MS, Unit, UnitId, UnitKind, World, hundredths,
};
use crate::movement::{
    Body, Change, Generator, MotionMaster, MotionPriority, Movement, NamedPriority, Request,
    SourceId,
};

/// What stands between its master's name and its number, in an add's name.
pub const ADD_INFIX: &str = "'s add ";
/// A unit stays in combat this long after the last reason for it.
const COMBAT_LINGER_MS: u32 = 1500;
/// No more adds are summoned into a scene of this many units.
const MOST_UNITS_FOR_ADDS: usize = 2000;

/// One enemy's mind.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Enemy {
    kind: EnemyKind,
    #[serde(skip)]
    pub encounter: Arc<Encounter>,
    pub threat: ThreatTable,
    /// Its place in [`World::places`]; `None` for one that is not in there.
    pub listed_at: Option<Vec2>,
    /// The phase whose mechanics have been started; 0 before the fight.
    pub phase: u8,
    /// When its fight began.
    pub began_ms: Option<u32>,
    /// With a main tank: the last bot to have taunted it.
    pub taunter: Option<UnitId>,
    /// For each mechanic that has places, by its id: how many it has used.
    turns: BTreeMap<u32, u32>,
    summoned: u32,
    motion: MotionMaster<UnitId>,
    dice: Dice,
}

impl World {
    /// Adds an enemy in full health, at a place that has been committed, or replaces its namesake.
    pub fn place_enemy(
        &mut self,
        name: Name,
        kind: EnemyKind,
        encounter: Encounter,
        at: Vec2,
    ) -> UnitId {
        let dice = |purpose| self.dice(&name, purpose);
        let unit = Unit::new(name.clone(), UnitKind::Enemy(kind), encounter.archetype(), at, dice);
        let (dice, id) = (dice(Purpose::Targeting), self.place(unit));
        let (encounter, threat, motion) =
            (Arc::new(encounter), ThreatTable::default(), MotionMaster::default());
        let (began_ms, taunter, turns) = (None, None, BTreeMap::new());
        let (phase, summoned) = (0, 0);
        self.enemies.insert(
            id,
            Box::new(Enemy {
                kind,
                encounter,
                threat,
                listed_at: None,
                phase,
                began_ms,
                taunter,
                turns,
                summoned,
                motion,
                dice,
            }),
        );
        id
    }

    /// Changes how an enemy fights, in mid-fight. A mechanic that stays keeps its cooldown, unless
    /// it is now to come sooner, and one that is new to the phase waits for its first use.
    pub fn change_encounter(&mut self, id: UnitId, kind: EnemyKind, new: Encounter) {
        let (unit, enemy) = (&mut self.units[id], &mut self.enemies[id]);
        let old = std::mem::replace(&mut enemy.encounter, Arc::new(new));
        let new = &enemy.encounter;
        let old_slot = |slot| old.slots().find(|&it| old.identity(it) == new.identity(slot));
        enemy.kind = kind;
        unit.change_body(UnitKind::Enemy(kind), new.archetype(), old_slot);

        let timing = |it: &Mechanic| {
            [MechanicParam::FirstMs, MechanicParam::EveryMs].map(|ms| it.param(ms) as u32)
        };
        for (slot, mechanic) in new.slots().zip(&new.mechanics) {
            let was = old_slot(slot).map(|slot| &old.mechanics[usize::from(slot.0)]);
            let (ready_ms, [first_ms, every_ms]) =
                (&mut unit.ready_ms[usize::from(slot.0)], timing(mechanic));
            match was.filter(|it| it.is_used_in(enemy.phase)).map(timing) {
                None if mechanic.is_used_in(enemy.phase) => *ready_ms = self.now_ms + first_ms,
                Some([_, was_ms]) if every_ms < was_ms => {
                    *ready_ms = (self.now_ms + every_ms).min(*ready_ms);
                }
                _ => {}
            }
        }
    }

    /// Where an enemy's fight stands.
    pub fn boss_state(&self, id: UnitId) -> Option<BossState> {
        let enemy = self.enemies.get(id)?;
        let fight_ms = enemy.began_ms.map(|began_ms| self.now_ms - began_ms);
        Some(enemy.encounter.boss_state(self.units[id].health_share(), fight_ms))
    }

    /// The bots that an enemy is fighting, each with its threat.
    pub fn threat_on(&self, id: UnitId) -> &[(UnitId, f32)] {
        self.enemies.get(id).map_or(&[], |enemy| enemy.threat.entries())
    }

    /// How an enemy fights, and the phase that it has begun; 0 before its fight.
    pub fn encounter_of(&self, id: UnitId) -> Option<(&Encounter, u8)> {
        self.enemies.get(id).map(|enemy| (&*enemy.encounter, enemy.phase))
    }

    /// An add appears some way from its master, and goes for one of the bots in the fight.
    pub(super) fn summon(&mut self, master: UnitId, kind: EnemyKind) {
        self.enemies[master].summoned += 1;
        let (own_name, number) = (&self.units[master].name, self.enemies[master].summoned);
        let [name, add_id] = [own_name, self.id_of(own_name)]
            .map(|it| Name::from(format!("{it}{ADD_INFIX}{number}")));
        let (unit, enemy) = (&self.units[master], &mut self.enemies[master]);
        let at = self.layout.walk_towards(unit.at, unit.at + enemy.dice.way() * 16.0);
        let (prey, level) =
            (enemy.dice.pick(enemy.threat.entries()).map(|&(bot, _)| bot), unit.level);
        if self.units.len() < MOST_UNITS_FOR_ADDS && self.find(&name).is_none() {
            self.set_id(&name, Some(add_id).filter(|id| *id != name));
            self.request_placement(&name, at, PlacementReason::Summon { kind, level, prey });
        }
    }

    /// Where a spell's next hazard appears, if its mechanic has places.
    pub(super) fn take_next_place(&mut self, id: UnitId, spell: &Spell) -> Option<Vec2> {
        let (slot, _) = self.units[id].spells().find(|(_, it)| std::ptr::eq(*it, spell))?;
        let enemy = self.enemies.get_mut(id)?;
        let places = &enemy.encounter.mechanics[usize::from(slot.0)].places;
        let count = std::num::NonZeroU32::new(places.len() as u32)?;
        let turn = enemy.turns.entry(enemy.encounter.identity(slot).0).or_default();
        let place = places[(std::mem::replace(turn, *turn + 1) % count) as usize];
        Some(place.map(|yards| yards as f32 + 0.0).into())
    }

    /// One living enemy's turn.
    pub(super) fn run_enemy(&mut self, id: UnitId) {
        self.notice_bots(id);
        let victim = self.choose_victim(id);
        self.chase(id, victim);
        if let Some(victim) = victim {
            self.use_a_spell(id, victim);
        }
    }

    fn notice_bots(&mut self, id: UnitId) {
        let (unit, enemy) = (&self.units[id], &mut self.enemies[id]);
        let is_alive = |bot| self.units.get(bot).is_some_and(|bot| bot.is_alive());
        enemy.threat.retain(is_alive);
        let aggro_range = enemy.encounter.aggro_range;
        if !enemy.threat.entries().is_empty() || aggro_range <= 0.0 {
            return;
        }
        let nearest = (self.bot_places.sample(
            unit.at,
            aggro_range + LEEWAY,
            MOST_SEEN,
            self.now_ms / TICK_MS,
        ))
        // A pet goes where it likes, so it starts no fight for its owner.
        .filter(|near| is_alive(near.id) && self.units[near.id].is_player())
        .filter(|near| self.layout.can_see(unit.at, near.at))
        .min_by_key(|near| (hundredths(near.at.distance(unit.at)), near.lot));
        if let Some(bot) = nearest.map(|near| near.id) {
            self.provoke(id, bot, 1.0);
        }
    }

    /// Also keeps everyone in the fight in combat, and tells them how their threat stands.
    fn choose_victim(&mut self, id: UnitId) -> Option<UnitId> {
        let enemy = &self.enemies[id];
        let is_in_fight = |bot: &UnitId| enemy.threat.of(*bot).is_some();
        let keeper = enemy.encounter.main_tank.as_ref().and_then(|name| {
            enemy.taunter.filter(is_in_fight).or(self.find(name).filter(is_in_fight))
        });
        let victim = keeper.or_else(|| enemy.threat.victim(self.units[id].target));
        let top_threat = victim.and_then(|victim| enemy.threat.of(victim)).unwrap_or(0.0);
        let is_passive = enemy.kind == EnemyKind::Dummy;
        for &(bot, threat) in enemy.threat.entries() {
            let bot = &mut self.units[bot];
            bot.combat_ends_ms = self.now_ms + COMBAT_LINGER_MS;
            if bot.target == Some(id) {
                bot.threat_share = if is_passive { 0.0 } else { threat / top_threat.max(1.0) };
            }
        }
        let unit = &mut self.units[id];
        if victim.is_some() {
            unit.combat_ends_ms = self.now_ms + COMBAT_LINGER_MS;
        }
        unit.target = victim.filter(|_| !is_passive);
        unit.target
    }

    fn chase(&mut self, id: UnitId, victim: Option<UnitId>) {
        let top = self.enemies[id].motion.top().map(|top| *top.request());
        let was_forced = top.filter(|it| it.source == SourceId::Forced).map(|it| it.movement);
        let is_rooted = self.enemies[id].encounter.chase_range.is_none();
        let forced = self.forced_movement(id, was_forced).filter(|_| !is_rooted);
        let (enemy, mut body) = (&mut self.enemies[id], self.units[id].body());
        let chase = victim
            .zip(enemy.encounter.chase_range)
            .map(|(victim, range)| Movement::chase(victim, range));
        let change = match (forced, chase) {
            (Some(_), _) if forced == was_forced => None,
            (Some(movement), _) => Some(Change::Add(Generator::forced(movement))),
            _ if was_forced.is_some() => Some(Change::Remove(MotionPriority::Highest)),
            (None, Some(_)) if chase == top.map(|it| it.movement) => None,
            (None, Some(chase)) => Some(Change::Add(Generator::new(Request::named(
                NamedPriority::CombatMovementStrategy,
                chase,
            )))),
            (None, None) => Some(Change::Clear),
        };
        if let Some(change) = change {
            enemy.motion.apply(change);
        }
        if forced.is_some() {
            body = Body::new(body.at, body.speed);
        }
        let ground = Ground { layout: &self.layout, units: &self.units };
        let step = enemy.motion.advance(body, &ground, &[], TICK_MS);
        self.units[id].step_to(step.to);
    }

    fn use_a_spell(&mut self, id: UnitId, victim: UnitId) {
        let encounter = Arc::clone(&self.enemies[id].encounter);
        let fight_ms = self.now_ms - *self.enemies[id].began_ms.get_or_insert(self.now_ms);
        let phase = encounter.boss_state(self.units[id].health_share(), Some(fight_ms)).phase;
        let last_phase = std::mem::replace(&mut self.enemies[id].phase, phase);
        for (slot, mechanic) in encounter.slots().zip(&encounter.mechanics) {
            let is_in = |phase| mechanic.is_used_in(phase);
            let unit = &mut self.units[id];
            if is_in(phase) && !is_in(last_phase) {
                unit.ready_ms[usize::from(slot.0)] =
                    self.now_ms + mechanic.param(MechanicParam::FirstMs) as u32;
            }
            let is_ready = is_in(phase)
                && unit.cast.is_none()
                && unit.readiness(slot, self.now_ms).is_ok()
                && !unit.is_waiting_for_gcd(slot, self.now_ms);
            if is_ready {
                let count = mechanic.param(MechanicParam::Count) as usize;
                let targets = match mechanic.victim() {
                    MechanicTarget::Itself => vec![id; count],
                    MechanicTarget::Target => vec![victim],
                    MechanicTarget::Random => self.pick_bots(id, count, None),
                    MechanicTarget::Other => self.pick_bots(id, count, Some(victim)),
                };
                self.cast_on_each(id, slot, targets);
            }
        }
    }

    /// Up to `count` different bots of an enemy's fight.
    fn pick_bots(&mut self, id: UnitId, count: usize, spared: Option<UnitId>) -> Vec<UnitId> {
        let (enemy, at) = (&mut self.enemies[id], self.units[id].at);
        let is_fair_game = |bot: &UnitId| {
            Some(*bot) != spared
                && self.units[*bot].is_player()
                && self.layout.can_see(at, self.units[*bot].at)
        };
        let mut left: Vec<UnitId> =
            enemy.threat.entries().iter().map(|&(bot, _)| bot).filter(is_fair_game).collect();
        let pick = || {
            let bot = *enemy.dice.pick(&left)?;
            left.retain(|&other| other != bot);
            Some(bot)
        };
        std::iter::from_fn(pick).take(count).collect()
    }
}
