//! A unit's body, as a scenario gives it. It decides where the unit fits when it is placed.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::placement::{
    Description, Frame, Mover, PhysicsState, Resolution, Setup, SetupId, Sphere,
};
use crate::world::UNIT_RADIUS;
use crate::world::fields::Limit::{Nested, Range};
use crate::world::fields::{add_to_schema, describe};

/// Yards, at scale 1. The arena is flat, so they are only carried along.
const STEP_UP: f32 = 0.6;
const STEP_DOWN: f32 = 1.5;
/// A unit's setup is looked up by the unit, so one id does for all.
const SETUP: SetupId = SetupId(1);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a body: an object such as {\"scale\": 2}")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct BodySpec {
    #[serde(default, skip_serializing_if = "SetupState::is_populated")]
    pub setup: SetupState,
    /// Left out, there is one of a unit's usual size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1))]
    pub spheres: Option<Vec<SphereSpec>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub physics_scale: Option<f64>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub flags: BTreeSet<BodyFlag>,
}

describe!(BodySpec {
    setup: "Setup";
    spheres: "Spheres", Nested;
    scale: "Spawn scale", Range(-50.0, 50.0);
    physics_scale: "Physics scale", Range(-50.0, 50.0);
    flags: "Flags";
});

/// The bits of a physics state that a scenario may set. The others follow from the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Display, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BodyFlag {
    PlayerKiller,
    PlayerKillerLite,
    Impenetrable,
    Missile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SetupState {
    #[default]
    Populated,
    Empty,
    Absent,
    Unavailable,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a sphere: an object with \"radius\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct SphereSpec {
    /// Yards ahead, to the left and up.
    #[serde(default)]
    pub at: [f64; 3],
    pub radius: f64,
}

describe!(SphereSpec {
    at: "Place", Range(-50.0, 50.0);
    radius: "Radius, yd", Range(0.0, 50.0);
});

impl SetupState {
    fn is_populated(&self) -> bool {
        *self == Self::Populated
    }
}

impl BodySpec {
    pub fn description(&self) -> Description {
        let narrow = |scale: Option<f64>| scale.map(|it| it as f32 + 0.0);
        let setup = (self.setup != SetupState::Absent).then_some(SETUP);
        Description {
            setup,
            physics_scale: narrow(self.physics_scale),
            spawn_scale: narrow(self.scale),
        }
    }

    pub fn state(&self) -> PhysicsState {
        let has = |flag| self.flags.contains(&flag);
        PhysicsState {
            player_killer: has(BodyFlag::PlayerKiller),
            player_killer_lite: has(BodyFlag::PlayerKillerLite),
            impenetrable: has(BodyFlag::Impenetrable),
            missile: has(BodyFlag::Missile),
            ..PhysicsState::default()
        }
    }

    /// Looks its setup up, as a server would in its data files.
    pub fn resolve<T>(&self, with: impl FnOnce(Resolution<'_>) -> T) -> T {
        let sphere = |it: &SphereSpec| Sphere {
            centre: DVec3::from(it.at).as_vec3() + 0.0,
            radius: it.radius as f32 + 0.0,
        };
        let spheres = match (self.setup, &self.spheres) {
            (SetupState::Absent, _) => return with(Resolution::Absent),
            (SetupState::Unavailable, _) => return with(Resolution::Unavailable(SETUP)),
            (SetupState::Empty, _) => Vec::new(),
            (SetupState::Populated, Some(spheres)) => spheres.iter().map(sphere).collect(),
            (SetupState::Populated, None) => {
                vec![Sphere { centre: Vec3::Z * UNIT_RADIUS, radius: UNIT_RADIUS }]
            }
        };
        with(Resolution::Loaded(SETUP, &Setup { spheres, step_up: STEP_UP, step_down: STEP_DOWN }))
    }

    /// What collision would be asked about; `None` while its setup is unavailable.
    pub fn mover(&self, frame: &Frame) -> Option<Mover> {
        self.resolve(|resolution| Mover::new(frame, resolution)).ok()
    }
}
