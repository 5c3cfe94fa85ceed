//! The things that a scenario can place.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantArray;

use super::format::{frozen_defaults, is_default};
use super::{BrainChoice, InputError, Point, narrow};
use crate::movement::{NamedPriority, direction};
use crate::scoring::Role;
use crate::world::{
    Archetype, BodySpec, Encounter, EnemyKind, Faction, Form, Hazard, MarkerKind, Mechanic, Name,
    Phase, ShapeKind, Window,
};

frozen_defaults! {
    class: String = "warrior".into();
    group: String = "party".into();
    health: f64 = 1.0;
    level: u8 = 60;
    radius: f64 = 6.0;
    damage_per_s: f64 = 0.25;
    spread: f64 = 5.0;
    count: u32 = 1;
    width: f64 = 4.0;
    angle: f64 = 60.0;
}

/// Anything that can be placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Bot(BotSpec),
    Enemy(EnemySpec),
    Hazard(HazardSpec),
    Wall(WallSpec),
    Marker(MarkerSpec),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a bot: an object with \"name\" and \"at\"")]
pub struct BotSpec {
    pub name: Name,
    /// Keys its dice and its turns, so that a new name changes no fight. Left out, it is the name.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Name>,
    #[serde(default = "class::value")]
    pub class: String,
    #[serde(skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    pub at: Point,
    #[serde(default = "group::value", skip_serializing_if = "group::is")]
    pub group: String,
    #[serde(default = "health::value", skip_serializing_if = "health::is")]
    pub health: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub max_health: Option<f64>,
    #[serde(default = "level::value", skip_serializing_if = "level::is")]
    pub level: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brain: BrainChoice,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Faction,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub explores: bool,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "by_rung")]
    pub priorities: BTreeMap<NamedPriority, u8>,
    #[serde(default = "count::value", skip_serializing_if = "count::is")]
    pub count: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: BodySpec,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an enemy: an object with \"name\" and \"at\"")]
pub struct EnemySpec {
    pub name: Name,
    /// What keys the enemy's dice. Left out, it is the name.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: EnemyKind,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heroic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: bool,
    /// The bot that it attacks whatever the threat, until another taunts it.
    #[serde(skip_serializing_if = "is_default")]
    pub main_tank: Option<Name>,
    /// Yards a second.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    /// Left out, they are its kind's.
    #[serde(skip_serializing_if = "is_default")]
    pub mechanics: Option<Vec<Mechanic>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
    #[serde(default = "health::value", skip_serializing_if = "health::is")]
    pub health: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub max_health: Option<f64>,
    #[serde(default = "level::value", skip_serializing_if = "level::is")]
    pub level: u8,
    #[serde(default = "count::value", skip_serializing_if = "count::is")]
    pub count: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: BodySpec,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a hazard: an object with \"at\"")]
pub struct HazardSpec {
    /// Never empty, once read.
    #[serde(default)]
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: ShapeKind,
    pub at: Point,
    #[serde(default = "radius::value", skip_serializing_if = "radius::is")]
    pub radius: f64,
    #[serde(default = "width::value", skip_serializing_if = "width::is")]
    pub width: f64,
    #[serde(default = "angle::value", skip_serializing_if = "angle::is")]
    pub angle: f64,
    /// Degrees anticlockwise from the x axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grow_per_s: f64,
    /// Left out, it is the time at which the hazard is placed.
    #[serde(skip_serializing_if = "is_default")]
    pub start_ms: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub warn_ms: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub duration_ms: Option<u32>,
    #[serde(default = "damage_per_s::value", skip_serializing_if = "damage_per_s::is")]
    pub damage_per_s: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a marker: an object with \"kind\" and \"at\"")]
pub struct MarkerSpec {
    /// Never empty, once read.
    #[serde(default)]
    pub name: Name,
    #[serde(default)]
    pub kind: MarkerKind,
    pub at: Point,
    /// Whose flag or graveyard it is. A flag without one is red's.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Faction>,
    /// The wall that a lever removes.
    #[serde(skip_serializing_if = "is_default")]
    pub opens: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a wall: an object with \"from\" and \"to\"")]
pub struct WallSpec {
    /// Never empty, once read.
    #[serde(default)]
    pub name: Name,
    pub from: Point,
    pub to: Point,
    /// The times of the run at which it stands. Left out, it always does.
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<Window>,
}

impl BotSpec {
    /// `title` is that of the pet's kit.
    pub fn pet_name(owner: &str, title: &str) -> Name {
        format!("{owner}'s {}", title.to_lowercase()).into()
    }

    pub fn new(name: Name, class: &str, at: Point) -> Self {
        Self {
            name,
            id: None,
            class: class.into(),
            role: None,
            at,
            group: group::value(),
            health: health::value(),
            max_health: None,
            level: level::value(),
            brain: BrainChoice::default(),
            team: Faction::default(),
            leader: false,
            explores: false,
            priorities: BTreeMap::new(),
            count: count::value(),
            spread: None,
            body: BodySpec::default(),
        }
    }
}

impl EnemySpec {
    pub fn new(name: Name, kind: EnemyKind, at: Point) -> Self {
        let (health, level, count) = (health::value(), level::value(), count::value());
        Self {
            name,
            id: None,
            kind,
            at,
            health,
            max_health: None,
            level,
            count,
            spread: None,
            body: BodySpec::default(),
            heroic: false,
            loot: false,
            main_tank: None,
            speed: None,
            mechanics: None,
            phases: Vec::new(),
        }
    }

    pub fn mechanics(&self) -> &[Mechanic] {
        self.mechanics.as_ref().unwrap_or(&self.kind.encounter().mechanics)
    }

    pub fn encounter(&self) -> Encounter {
        let usual = self.kind.encounter();
        Encounter {
            body: Archetype { speed: self.speed.map(narrow), ..usual.body.clone() },
            mechanics: self.mechanics().into(),
            main_tank: self.main_tank.clone(),
            phases: self.phases.clone(),
            is_heroic: self.heroic,
            drops_loot: self.loot,
            ..usual.clone()
        }
    }

    /// Writes out its mechanics and every id, so that each entry keeps its id when others move.
    pub fn spell_out_ids(&mut self) {
        self.mechanics.get_or_insert_with(|| self.kind.encounter().mechanics.clone());
        self.entry_ids().for_each(|(position, id)| _ = id.get_or_insert(position));
    }

    pub(super) fn drop_usual_ids(&mut self) {
        self.entry_ids().for_each(|(position, id)| _ = id.take_if(|id| *id == position));
    }

    /// The ids of its mechanics and phases, each with its position in its list.
    fn entry_ids(&mut self) -> impl Iterator<Item = (u32, &mut Option<u32>)> {
        let mechanics = (1..).zip(self.mechanics.iter_mut().flatten().map(|it| &mut it.id));
        mechanics.chain((1..).zip(self.phases.iter_mut().map(|it| &mut it.id)))
    }
}

impl HazardSpec {
    pub fn placed_at(&self, now_ms: u32) -> Hazard {
        let shows_ms = self.start_ms.unwrap_or(now_ms);
        let hurts_ms = shows_ms + self.warn_ms;
        Hazard {
            name: Some(self.name.clone()),
            dropped_as: None,
            at: self.at.into(),
            heading: direction(narrow(self.direction).to_radians()),
            form: Form {
                shape: self.shape,
                radius: narrow(self.radius),
                width: narrow(self.width),
                angle: narrow(self.angle),
                speed: narrow(self.speed),
                grow_per_s: narrow(self.grow_per_s),
            },
            shows_ms,
            hurts_ms,
            ends_ms: self.duration_ms.map(|duration_ms| hurts_ms + duration_ms),
            damage_per_s: narrow(self.damage_per_s),
        }
    }

    #[cfg(feature = "unstable")]
    pub fn new(name: Name, at: Point) -> Self {
        Self {
            name,
            shape: ShapeKind::default(),
            width: width::value(),
            angle: angle::value(),
            direction: 0.0,
            speed: 0.0,
            grow_per_s: 0.0,
            at,
            radius: radius::value(),
            start_ms: None,
            warn_ms: 0,
            duration_ms: None,
            damage_per_s: damage_per_s::value(),
        }
    }
}

impl Thing {
    pub fn name(&self) -> &Name {
        match self {
            Self::Bot(BotSpec { name, .. })
            | Self::Enemy(EnemySpec { name, .. })
            | Self::Hazard(HazardSpec { name, .. })
            | Self::Marker(MarkerSpec { name, .. })
            | Self::Wall(WallSpec { name, .. }) => name,
        }
    }

    pub(super) fn name_mut(&mut self) -> &mut Name {
        match self {
            Self::Bot(BotSpec { name, .. })
            | Self::Enemy(EnemySpec { name, .. })
            | Self::Hazard(HazardSpec { name, .. })
            | Self::Marker(MarkerSpec { name, .. })
            | Self::Wall(WallSpec { name, .. }) => name,
        }
    }

    /// What keys a unit's dice.
    pub fn id(&self) -> &Name {
        match self {
            Self::Bot(BotSpec { id: Some(id), .. })
            | Self::Enemy(EnemySpec { id: Some(id), .. }) => id,
            _ => self.name(),
        }
    }

    #[cfg(feature = "unstable")]
    pub(super) fn body(&self) -> Option<&BodySpec> {
        let (Self::Bot(BotSpec { body, .. }) | Self::Enemy(EnemySpec { body, .. })) = self else {
            return None;
        };
        Some(body)
    }

    /// Gives it another name and another id. Only a unit has an id.
    pub(super) fn identify(&mut self, name: Name, new_id: Name) {
        if let Self::Bot(BotSpec { id, .. }) | Self::Enemy(EnemySpec { id, .. }) = self {
            *id = Some(new_id).filter(|id| *id != name);
        }
        *self.name_mut() = name;
    }

    /// How many it stands for, and the radius in yards over which they are scattered.
    pub fn crowd(&self) -> (u32, f64) {
        match *self {
            Self::Bot(BotSpec { count, spread, .. })
            | Self::Enemy(EnemySpec { count, spread, .. }) => {
                (count, spread.unwrap_or(if count > 1 { spread::value() } else { 0.0 }))
            }
            Self::Hazard(_) | Self::Wall(_) | Self::Marker(_) => (1, 0.0),
        }
    }

    pub fn shift(&mut self, by: Point) {
        match self {
            Self::Bot(BotSpec { at, .. })
            | Self::Enemy(EnemySpec { at, .. })
            | Self::Hazard(HazardSpec { at, .. })
            | Self::Marker(MarkerSpec { at, .. }) => at.shift(by),
            Self::Wall(WallSpec { from, to, .. }) => {
                from.shift(by);
                to.shift(by);
            }
        }
    }
}

pub(super) fn rung<E: serde::de::Error>(name: &str) -> Result<NamedPriority, E> {
    let known = || NamedPriority::VARIANTS.iter().map(ToString::to_string);
    name.parse().map_err(|_| E::custom(InputError::unknown("", "priority", name, known()).cause))
}

/// Reads the keys as text first, so that an error can say which one it is under.
fn by_rung<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<NamedPriority, u8>, D::Error> {
    let by_name = BTreeMap::<String, u8>::deserialize(input)?;
    by_name.into_iter().map(|(name, priority)| Ok((rung(&name)?, priority))).collect()
}
