//! The kinds of enemy, and how one enemy fights.

use std::sync::{Arc, LazyLock};

use enum_map::{Enum, EnumMap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Archetype, Mechanic, MechanicKind, Name, Phase, Slot, read_json};
use crate::scoring::Category;
use crate::scoring::formulas::BossPhase;

pub const BESTIARY_SOURCE: &str = include_str!("../../www/enemies.json");
/// A boss without phases is in its burn phase below this share of its health.
const BURN_HEALTH: f32 = 0.3;
/// A heroic enemy's attacks hurt this many times as much.
pub(super) const HEROIC_DAMAGE: f32 = 1.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Enum, VariantArray, Display, EnumString, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub body: Archetype,
    /// The enemy attacks a bot that it sees within this many yards.
    #[serde(default)]
    pub aggro_range: f32,
    /// The enemy stays within this many yards of its victim. Without one, it never moves.
    pub chase_range: Option<f32>,
    /// The mechanics, by slot.
    #[serde(default)]
    pub mechanics: Vec<Mechanic>,
    /// The phases after the first, in order.
    #[serde(skip)]
    pub phases: Vec<Phase>,
    #[serde(skip)]
    pub is_heroic: bool,
    #[serde(skip)]
    pub drops_loot: bool,
    /// The bot that it attacks whatever the threat, until another taunts it.
    #[serde(skip)]
    pub main_tank: Option<Name>,
}

/// Where a boss fight stands, as the bots in it see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BossState {
    /// The phase's number, from 1.
    pub phase: u8,
    #[serde(skip)]
    pub burn: BossPhase,
    pub is_heroic: bool,
    pub weights: EnumMap<Category, Option<f32>>,
}

impl EnemyKind {
    /// How it fights unless a scenario says otherwise.
    pub fn encounter(self) -> &'static Encounter {
        static BESTIARY: LazyLock<EnumMap<EnemyKind, Encounter>> =
            LazyLock::new(|| read_json(BESTIARY_SOURCE).expect("www/enemies.json is valid"));
        &BESTIARY[self]
    }
}

impl Encounter {
    pub(super) fn archetype(&self) -> Arc<Archetype> {
        self.body.with_spells(self.mechanics.iter().map(Mechanic::spell).collect())
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..=u8::MAX).map(Slot).take(self.mechanics.len())
    }

    /// What makes a mechanic the same one before and after an edit.
    pub(super) fn identity(&self, Slot(slot): Slot) -> (u32, MechanicKind) {
        let mechanic = &self.mechanics[usize::from(slot)];
        (mechanic.id.unwrap_or(u32::from(slot) + 1), mechanic.does)
    }

    /// `fight_ms` is the time since its fight began.
    pub fn boss_state(&self, health: f32, fight_ms: Option<u32>) -> BossState {
        let begun = self.phases.iter().take_while(|phase| phase.is_due(health, fight_ms)).count();
        let current = begun.checked_sub(1).map(|index| &self.phases[index]);
        let burn = match self.phases.iter().position(|phase| phase.burn) {
            Some(index) if begun > index + 1 => BossPhase::AfterBurn,
            Some(index) if begun == index + 1 => BossPhase::Burn,
            None if health < BURN_HEALTH => BossPhase::Burn,
            _ => BossPhase::BeforeBurn,
        };
        let weights = EnumMap::from_fn(|category| Some(*current?.weights.get(&category)? as f32));
        BossState { phase: begun as u8 + 1, burn, is_heroic: self.is_heroic, weights }
    }
}
