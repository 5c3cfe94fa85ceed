//! What a unit can see; see `docs/perception.md`.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::Limit::Range;
use super::fields::{add_to_schema, describe};
use super::{LEEWAY, SceneLayout};
use crate::movement::{Pose, direction};

/// The eyes of a kit. Without them, a bot knows of every enemy in its scan, walls or not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object with \"angle\" and \"memory_ms\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Sight {
    /// The whole width of its cone, in degrees.
    pub angle: f32,
    /// How long it remembers where it last saw an enemy.
    pub memory_ms: u32,
}

describe!(Sight {
    angle: "Cone, degrees", Range(1.0, 360.0);
    memory_ms: "Remembers for, s", Range(0.0, 100_000.0), Seconds;
});

/// The ground that a bot watches. An enemy's is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct FieldOfView {
    /// Yards.
    pub range: f32,
    /// The cosine of half of the cone's angle, if it has a cone.
    cone: Option<f32>,
}

/// Why a place is out of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseen {
    TooFar,
    OutsideCone,
    BehindWall,
}

impl Default for Sight {
    fn default() -> Self {
        Self { angle: 90.0, memory_ms: 6000 }
    }
}

impl FieldOfView {
    pub fn new(range: f32, sight: Option<Sight>) -> Self {
        Self { range, cone: sight.map(|it| direction(it.angle.to_radians() / 2.0).x) }
    }

    #[inline]
    pub fn has_cone(self) -> bool {
        self.cone.is_some()
    }

    pub fn look(self, eye: Pose, at: Vec2, layout: &SceneLayout) -> Result<(), Unseen> {
        let distance = eye.at.distance(at);
        match self.cone {
            _ if distance > self.range + LEEWAY => Err(Unseen::TooFar),
            Some(cosine) if eye.facing.dot(at - eye.at) < cosine * distance - LEEWAY => {
                Err(Unseen::OutsideCone)
            }
            Some(_) if !layout.can_see(eye.at, at) => Err(Unseen::BehindWall),
            _ => Ok(()),
        }
    }
}
