//! Version 1 of the scenario format; see `docs/scenarios.md`. Numbers stay `f64` here, so that a
//! scenario is written back as it was typed.

use std::collections::BTreeMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::brains::as_typed;
use super::names::Alias;
use super::{
    Assignment, BotSpec, BrainSpec, EnemySpec, Event, HazardSpec, MarkerSpec, SceneGoal,
    SettingValue, WallSpec, limits,
};
use crate::bots::KitSpec;
use crate::placement::{CellId, Position};
use crate::scoring::Context;
use crate::world::CENTRE;
use crate::world::fields::Limit::{self, Range};
use crate::world::fields::{FieldError, Limited, add_to_schema, describe};
pub(super) use crate::world::is_default;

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
    count: u32 = 1;
    spacing: f64 = 40.0;
}

/// A scene, the events that happen in it, and its settings. With these, a run is fully determined.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(pub(crate) Document);

/// A scene, its events and its settings. Distances are in yards from the arena's centre, with y up,
/// and times are in milliseconds. Rules that span fields are checked only when a file is opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a scenario: an object with a \"version\"")]
#[schemars(title = "Arbiter Arena scenario")]
#[doc(hidden)]
pub struct Document {
    /// The schema's address, which only text editors read.
    #[serde(rename = "$schema", skip_serializing_if = "is_default")]
    pub schema: Option<String>,
    #[schemars(range(min = VERSION, max = VERSION))]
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
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Option<SceneGoal>,
    #[serde(default, skip_serializing_if = "is_default", serialize_with = "as_typed")]
    pub classes: BTreeMap<String, Vec<KitSpec>>,
    #[serde(default, skip_serializing_if = "is_default", serialize_with = "as_typed")]
    pub brains: BTreeMap<String, BrainSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bots: Vec<BotSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemies: Vec<EnemySpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hazards: Vec<HazardSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub walls: Vec<WallSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub markers: Vec<MarkerSpec>,
    /// The aliases, in order of `of` once read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Alias>,
    /// The events, in order of time once read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    /// The settings. Once read, only those that differ from their defaults are left.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(schema_with = "super::schema::settings")]
    pub settings: BTreeMap<String, SettingValue>,
    #[serde(skip_serializing_if = "is_default")]
    pub assignment: Option<Assignment>,
}

/// Yards from the arena's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a place, as [x, y]")]
pub struct Point(pub f64, pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with \"width\" and \"height\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Arena {
    #[serde(default = "width::value")]
    pub width: f64,
    #[serde(default = "height::value")]
    pub height: f64,
}

describe!(Arena {
    width: "Width, yd", Range(1.0, limits::ARENA_SIDE);
    height: "Height, yd", Range(1.0, limits::ARENA_SIDE);
});

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with \"count\" and \"spacing\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Repeat {
    #[serde(default = "count::value")]
    pub count: u32,
    #[serde(default = "spacing::value")]
    pub spacing: f64,
}

describe!(Repeat {
    count: "Copies of the scene", Range(1.0, limits::UNITS as f64);
    spacing: "Spacing, yd", Range(0.0, limits::ARENA_SIDE);
});

impl Default for Arena {
    fn default() -> Self {
        Self { width: width::value(), height: height::value() }
    }
}

impl Limited for Point {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        [self.0, self.1].check(limit)
    }
}

impl Point {
    /// `None` off the map, which no place in a checked scenario is.
    pub fn cell(self) -> Option<CellId> {
        Some(Position::from_world(self.into(), CENTRE)?.cell)
    }

    pub(super) fn shift(&mut self, by: Self) {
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

#[doc(hidden)]
impl Scenario {
    pub fn document(&self) -> &Document {
        &self.0
    }

    /// A copy that opens as a plain scenario, and not as a task.
    pub fn without_assignment(&self) -> Self {
        Self(Document { assignment: None, ..self.0.clone() })
    }
}
