//! The shape that collision is asked about.

use glam::Vec3;

use super::{Frame, PhysicsState, Refusal, SetupId};

/// Collision looks at no more than this many of a body's spheres.
const SPHERES_USED: usize = 2;

/// A part of a body, in yards from the unit's feet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Sphere {
    /// The sphere's centre.
    pub centre: Vec3,
    /// The sphere's radius.
    pub radius: f32,
}

/// A body's shape as it was authored, at scale 1.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Setup {
    /// The spheres, in order. There may be none.
    pub spheres: Vec<Sphere>,
    /// The highest step that it climbs.
    pub step_up: f32,
    /// The deepest that it descends.
    pub step_down: f32,
}

/// What the host found when it looked a unit's setup up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resolution<'a> {
    /// The setup is known, but has not been loaded yet.
    Unavailable(SetupId),
    /// The unit has none.
    Absent,
    /// The setup is here, with spheres or without.
    Loaded(SetupId, &'a Setup),
}

/// What a unit is, as far as who may stand where. How it was moving has no place here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[expect(missing_docs, reason = "each is the `PhysicsState` bit of the same name")]
pub struct Flags {
    pub player: bool,
    pub player_killer: bool,
    pub player_killer_lite: bool,
    pub impenetrable: bool,
}

/// A body that is ready for collision.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Mover {
    /// All of the setup's, unscaled.
    pub spheres: Vec<Sphere>,
    /// The scale of the spheres.
    pub scale: f32,
    /// Scaled.
    pub step_up: f32,
    /// Scaled.
    pub step_down: f32,
    /// The body's classifications.
    pub flags: Flags,
    /// The body passes through other objects.
    pub is_ethereal: bool,
    /// The body settles on the ground, as all but missiles do.
    pub steps_down: bool,
}

impl Sphere {
    /// What stands in for a body without spheres. It is never scaled.
    pub const DUMMY: Self = Self { centre: Vec3::new(0.0, 0.0, 0.1), radius: 0.1 };
}

impl Mover {
    /// The mover for a frame, if `resolution` is about that frame's own setup.
    pub fn new(frame: &Frame, resolution: Resolution<'_>) -> Result<Self, Refusal> {
        let (setup, scale) = match (frame.description.setup, resolution) {
            (None, Resolution::Absent) => (&Setup::default(), 1.0),
            (Some(own), Resolution::Loaded(id, setup)) if id == own => {
                (setup, frame.description.scale())
            }
            (Some(own), Resolution::Unavailable(id)) if id == own => {
                return Err(Refusal::SetupUnavailable);
            }
            _ => return Err(Refusal::WrongSetup),
        };
        let PhysicsState { player, player_killer, player_killer_lite, impenetrable, .. } =
            frame.state;
        Ok(Self {
            spheres: setup.spheres.clone(),
            scale,
            step_up: setup.step_up * scale,
            step_down: setup.step_down * scale,
            flags: Flags { player, player_killer, player_killer_lite, impenetrable },
            is_ethereal: frame.state.ethereal,
            steps_down: !frame.state.missile,
        })
    }

    /// The first two spheres, scaled, or else the dummy. A negative scale mirrors them.
    pub fn used_spheres(&self) -> impl Iterator<Item = Sphere> {
        let scaled = |it: &Sphere| Sphere {
            centre: it.centre * self.scale,
            radius: (it.radius * self.scale).abs(),
        };
        let dummy = self.spheres.is_empty().then_some(Sphere::DUMMY);
        self.spheres.iter().take(SPHERES_USED).map(scaled).chain(dummy)
    }

    pub(super) fn has_sound_spheres(&self) -> bool {
        self.used_spheres().all(|sphere| sphere.centre.is_finite() && sphere.radius.is_finite())
    }
}
