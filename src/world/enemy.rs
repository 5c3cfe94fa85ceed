//! Enemies. They are simple on purpose: chase the top threat, and cast whatever is ready.

use std::sync::{Arc, LazyLock};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::threat::ThreatTable;
use super::{Aim, Archetype, Dice, Ground, Purpose, Slot, Spell, TICK_MS, UnitId, World};
use crate::movement::{Change, Generator, MotionMaster, Movement, NamedPriority, Request};

pub const BESTIARY_SOURCE: &str = include_str!("../../www/enemies.json");
/// A unit stays in combat this long after the last reason for it.
const COMBAT_LINGER_MS: u32 = 1500;
/// A bot's group joins its fight from this many yards away, and heals are noticed from as far.
pub(super) const FIGHT_RADIUS: f32 = 45.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Enum, VariantArray, Display, EnumString, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EnemyKind {
    #[default]
    Normal,
    Elite,
    Caster,
    Boss,
    /// Neither moves nor attacks.
    Dummy,
}

/// One enemy's mind.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Enemy {
    kind: EnemyKind,
    pub threat: ThreatTable,
    motion: MotionMaster<UnitId>,
    dice: Dice,
}

struct Species {
    archetype: Arc<Archetype>,
    aggro_range: f32,
    chase_range: Option<f32>,
    /// By slot.
    habits: Vec<Habit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpeciesEntry {
    body: Archetype,
    /// It attacks a bot that it sees within this many yards.
    #[serde(default)]
    aggro_range: f32,
    /// It stays within this many yards of its victim. Without one, it never moves.
    chase_range: Option<f32>,
    #[serde(default)]
    abilities: Vec<AbilityEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AbilityEntry {
    spell: Spell,
    #[serde(default)]
    habit: Habit,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Habit {
    /// How long into a fight it first uses the spell.
    first_ms: u32,
    /// Aim at any bot in the fight, not at the victim.
    random_target: bool,
}

static BESTIARY: LazyLock<EnumMap<EnemyKind, Species>> = LazyLock::new(|| {
    let entries: EnumMap<EnemyKind, SpeciesEntry> =
        serde_json::from_str(BESTIARY_SOURCE).expect("www/enemies.json is valid");
    entries.map(|_, SpeciesEntry { body, aggro_range, chase_range, abilities }| {
        let (spells, habits) = abilities.into_iter().map(|it| (it.spell, it.habit)).unzip();
        let archetype = Arc::new(Archetype { spells, ..body });
        Species { archetype, aggro_range, chase_range, habits }
    })
});

impl EnemyKind {
    pub fn archetype(self) -> Arc<Archetype> {
        Arc::clone(&BESTIARY[self].archetype)
    }
}

impl Enemy {
    pub fn new(kind: EnemyKind, name: &str, seed: u64) -> Self {
        let dice = Dice::new(seed, name, Purpose::Targeting);
        Self { kind, threat: ThreatTable::default(), motion: MotionMaster::default(), dice }
    }
}

impl World {
    /// One living enemy's turn.
    pub(super) fn run_enemy(&mut self, id: UnitId) {
        self.notice_bots(id);
        let victim = self.choose_victim(id);
        self.chase(id, victim);
        if let Some(victim) = victim {
            self.use_a_spell(id, victim);
        }
    }

    /// Adds threat. A bot that is new to the fight brings its group with it.
    pub(super) fn provoke(&mut self, id: UnitId, bot: UnitId, threat: f32) {
        let (Some(enemy), Some(provoker)) = (self.enemies.get_mut(id), self.units.get(bot)) else {
            return;
        };
        let (is_pull, is_new) = (enemy.threat.entries.is_empty(), enemy.threat.of(bot).is_none());
        enemy.threat.add(bot, threat);
        if is_new {
            for near in self.places.within(provoker.at, FIGHT_RADIUS) {
                if self.units.get(near.id).is_some_and(|ally| ally.group == provoker.group) {
                    enemy.threat.add(near.id, 0.0);
                }
            }
        }
        if is_pull {
            let openings = BESTIARY[enemy.kind].habits.iter().map(|it| self.now_ms + it.first_ms);
            for (ready_ms, opening_ms) in self.units[id].ready_ms.iter_mut().zip(openings) {
                *ready_ms = opening_ms.max(*ready_ms);
            }
        }
    }

    fn notice_bots(&mut self, id: UnitId) {
        let (unit, enemy) = (&self.units[id], &mut self.enemies[id]);
        let is_alive = |bot| self.units.get(bot).is_some_and(|bot| bot.is_alive());
        enemy.threat.entries.retain(|&(bot, _)| is_alive(bot));
        let aggro_range = BESTIARY[enemy.kind].aggro_range;
        if !enemy.threat.entries.is_empty() || aggro_range <= 0.0 {
            return;
        }
        let nearest = (self.places.within(unit.at, aggro_range))
            .filter(|near| near.team != unit.team() && is_alive(near.id))
            .filter(|near| self.layout.can_see(unit.at, near.at))
            .min_by(|a, b| a.at.distance(unit.at).total_cmp(&b.at.distance(unit.at)));
        if let Some(bot) = nearest.map(|near| near.id) {
            self.provoke(id, bot, 1.0);
        }
    }

    /// Also keeps everyone in the fight in combat, and tells them how their threat stands.
    fn choose_victim(&mut self, id: UnitId) -> Option<UnitId> {
        let enemy = &self.enemies[id];
        let victim = enemy.threat.victim(self.units[id].target);
        let top_threat = victim.and_then(|victim| enemy.threat.of(victim)).unwrap_or(0.0);
        let is_passive = enemy.kind == EnemyKind::Dummy;
        for &(bot, threat) in &enemy.threat.entries {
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
        let enemy = &mut self.enemies[id];
        let chased = enemy.motion.top().and_then(|top| top.request().movement.target());
        match victim.zip(BESTIARY[enemy.kind].chase_range) {
            Some((victim, _)) if Some(victim) == chased => {}
            Some((victim, range)) => {
                let chase = Movement::chase(victim, range);
                let request = Request::named(NamedPriority::CombatMovementStrategy, chase);
                enemy.motion.apply(Change::Add(Generator::new(request)));
            }
            None => enemy.motion.apply(Change::Clear),
        }
        let ground = Ground { layout: &self.layout, units: &self.units };
        let step = enemy.motion.advance(self.units[id].body(), &ground, &[], TICK_MS);
        self.units[id].step_to(step.to);
    }

    fn use_a_spell(&mut self, id: UnitId, victim: UnitId) {
        for (slot, habit) in (0..=u8::MAX).map(Slot).zip(&BESTIARY[self.enemies[id].kind].habits) {
            let (unit, enemy) = (&self.units[id], &mut self.enemies[id]);
            let is_ready = unit.cast.is_none()
                && unit.readiness(slot, self.now_ms).is_ok()
                && !unit.is_waiting_for_gcd(slot, self.now_ms);
            if !is_ready {
                continue;
            }
            let target = if unit.spell(slot).aim != Aim::Enemy {
                id
            } else if habit.random_target {
                enemy.dice.pick(&enemy.threat.entries).map_or(victim, |&(bot, _)| bot)
            } else {
                victim
            };
            self.start_cast(id, slot, target);
        }
    }
}
