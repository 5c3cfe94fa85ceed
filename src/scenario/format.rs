//! Version 1 of the scenario format; see `docs/scenarios.md`. Numbers stay `f64` here, so that a
//! scenario is written back as it was typed.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantArray;

use super::{Event, InputError, SettingValue};
use crate::bots::{Class, Kit};
use crate::movement::NamedPriority;
use crate::scoring::{Context, Role};
use crate::world::{EnemyKind, Name};

pub(super) const VERSION: u64 = 1;

/// Declares defaults for serde, which both fills them in and leaves them out. Files and links
/// depend on these values, so they never change within a format version.
macro_rules! frozen_defaults {
    ($($name:ident: $type:ty = $value:expr;)*) => {$(
        #[allow(dead_code, reason = "some fields are written even at their default")]
        mod $name {
            pub fn value() -> $type {
                $value
            }

            pub fn is(given: &$type) -> bool {
                *given == value()
            }
        }
    )*};
}
pub(super) use frozen_defaults;

frozen_defaults! {
    seed: u64 = 1;
    width: f64 = 120.0;
    height: f64 = 80.0;
    class: String = "warrior".into();
    group: String = "party".into();
    health: f64 = 1.0;
    level: u8 = 60;
    brain: bool = true;
    count: u32 = 1;
    spread: f64 = 5.0;
    radius: f64 = 6.0;
    damage_per_s: f64 = 0.25;
    spacing: f64 = 40.0;
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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

/// A scene, the events that happen in it, and its settings. With these, a run is fully determined.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(pub(crate) Document);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario: an object with a \"version\"")]
pub struct Document {
    pub version: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// One or two sentences on what to watch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(default = "seed::value", skip_serializing_if = "seed::is")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arena: Arena,
    #[serde(skip_serializing_if = "is_default")]
    pub context: Option<Context>,
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Option<Repeat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bots: Vec<BotSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemies: Vec<EnemySpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hazards: Vec<HazardSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub walls: Vec<WallSpec>,
    /// In order of time, once read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    /// Only those that differ from their defaults, once read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: BTreeMap<String, SettingValue>,
}

/// Yards from the arena's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a place, as [x, y]")]
pub struct Point(pub f64, pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"width\" and \"height\"")]
pub struct Arena {
    #[serde(default = "width::value")]
    pub width: f64,
    #[serde(default = "height::value")]
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"count\" and \"spacing\"")]
pub struct Repeat {
    #[serde(default = "count::value")]
    pub count: u32,
    #[serde(default = "spacing::value")]
    pub spacing: f64,
}

/// Anything that can be placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Bot(BotSpec),
    Enemy(EnemySpec),
    Hazard(HazardSpec),
    Wall(WallSpec),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a bot: an object with \"name\" and \"at\"")]
pub struct BotSpec {
    pub name: Name,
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
    #[serde(default = "brain::value", skip_serializing_if = "brain::is")]
    pub brain: bool,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "by_rung")]
    pub priorities: BTreeMap<NamedPriority, u8>,
    #[serde(default = "count::value", skip_serializing_if = "count::is")]
    pub count: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an enemy: an object with \"name\" and \"at\"")]
pub struct EnemySpec {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: EnemyKind,
    pub at: Point,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a hazard: an object with \"at\"")]
pub struct HazardSpec {
    /// Never empty, once read.
    #[serde(default)]
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Shape,
    pub at: Point,
    #[serde(default = "radius::value", skip_serializing_if = "radius::is")]
    pub radius: f64,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Circle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a wall: an object with \"from\" and \"to\"")]
pub struct WallSpec {
    /// Never empty, once read.
    #[serde(default)]
    pub name: Name,
    pub from: Point,
    pub to: Point,
}

impl Default for Arena {
    fn default() -> Self {
        Self { width: width::value(), height: height::value() }
    }
}

impl BotSpec {
    /// `None` only before the scenario has been checked.
    pub fn kit(&self) -> Option<&'static Arc<Kit>> {
        Class::named(&self.class)?.kit(self.role)
    }

    pub fn new(name: Name, class: &str, at: Point) -> Self {
        Self {
            name,
            class: class.into(),
            role: None,
            at,
            group: group::value(),
            health: health::value(),
            max_health: None,
            level: level::value(),
            brain: brain::value(),
            priorities: BTreeMap::new(),
            count: count::value(),
            spread: None,
        }
    }
}

impl EnemySpec {
    pub fn new(name: Name, kind: EnemyKind, at: Point) -> Self {
        let (health, level, count) = (health::value(), level::value(), count::value());
        Self { name, kind, at, health, max_health: None, level, count, spread: None }
    }
}

impl HazardSpec {
    pub fn new(name: Name, at: Point) -> Self {
        Self {
            name,
            shape: Shape::default(),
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
            | Self::Wall(WallSpec { name, .. }) => name,
        }
    }

    pub fn name_mut(&mut self) -> &mut Name {
        match self {
            Self::Bot(BotSpec { name, .. })
            | Self::Enemy(EnemySpec { name, .. })
            | Self::Hazard(HazardSpec { name, .. })
            | Self::Wall(WallSpec { name, .. }) => name,
        }
    }

    /// How many it stands for, and the radius in yards over which they are scattered.
    pub(super) fn crowd(&self) -> (u32, f64) {
        match *self {
            Self::Bot(BotSpec { count, spread, .. })
            | Self::Enemy(EnemySpec { count, spread, .. }) => {
                (count, spread.unwrap_or(if count > 1 { spread::value() } else { 0.0 }))
            }
            Self::Hazard(_) | Self::Wall(_) => (1, 0.0),
        }
    }

    pub fn shift(&mut self, by: Point) {
        match self {
            Self::Bot(BotSpec { at, .. })
            | Self::Enemy(EnemySpec { at, .. })
            | Self::Hazard(HazardSpec { at, .. }) => at.shift(by),
            Self::Wall(WallSpec { from, to, .. }) => {
                from.shift(by);
                to.shift(by);
            }
        }
    }
}

impl Point {
    fn shift(&mut self, by: Self) {
        *self = Self(self.0 + by.0, self.1 + by.1);
    }
}

/// A scenario's number as the engine's. It drops the sign of a zero, as writing the scenario does.
pub fn narrow(number: f64) -> f32 {
    number as f32 + 0.0
}

impl From<Point> for Vec2 {
    fn from(Point(x, y): Point) -> Self {
        Self::new(narrow(x), narrow(y))
    }
}

/// Rounds to a tenth of a yard, which keeps files readable and links short.
impl From<Vec2> for Point {
    fn from(at: Vec2) -> Self {
        // Adding zero turns -0 into 0.
        let round = |value: f32| (f64::from(value) * 10.0).round() / 10.0 + 0.0;
        Self(round(at.x), round(at.y))
    }
}
