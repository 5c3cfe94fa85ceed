//! The steps that placements have taken, for the page and for traces.

use std::fmt;

use strum::IntoStaticStr;

use super::PlacementReason;
use crate::placement::{Authority, CellId, Landing, Mover, OperationId, Refusal, Way};
use crate::world::Name;

#[derive(Clone, Debug)]
pub struct PlacementRecord {
    pub at_ms: u32,
    pub unit: Name,
    pub operation: OperationId,
    pub step: PlacementStep,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum PlacementStep {
    Accepted(PlacementReason, CellId),
    Prepared {
        spheres: usize,
        radius: f32,
        scale: f32,
    },
    /// The command was sealed, in this generation.
    Sealed(u64),
    /// A legacy caller made its own command.
    HandMade,
    Deferred,
    Changed(Authority),
    /// A legacy operation has gained authority.
    Promoted,
    Refused(Refusal),
    Committed(Landing),
    /// The pitfall: a waiting command was carried out unchecked.
    Replayed(Landing),
    Replaced,
    Cancelled,
}

impl PlacementStep {
    pub(super) fn prepared(mover: &Mover) -> Self {
        let radius = mover.used_spheres().map(|sphere| sphere.radius).fold(0.0, f32::max);
        Self::Prepared { spheres: mover.spheres.len(), radius, scale: mover.scale }
    }
}

impl fmt::Display for PlacementStep {
    #[rustfmt::skip]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Accepted(_, cell) => write!(out, "Accepted, for cell {cell}"),
            Self::Prepared { spheres: 0, .. } => write!(out, "Prepared, with the dummy sphere of 0.1 yd"),
            Self::Prepared { spheres: 1, radius, scale } => write!(out,
                "Prepared: a sphere of {radius:.2} yd, at scale {scale}"),
            Self::Prepared { spheres, radius, scale } => write!(out,
                "Prepared: 2 of {spheres} spheres, up to {radius:.2} yd, at scale {scale}"),
            Self::Sealed(generation) => write!(out, "Sealed, as generation {generation}"),
            Self::HandMade => write!(out, "A legacy call: its command has no seal"),
            Self::Deferred => write!(out, "Waits for the cell to load"),
            Self::Changed(what) => write!(out, "The unit's {} changed", what.to_string().replace('_', " ")),
            Self::Promoted => write!(out, "Promoted: from now on it needs a seal"),
            Self::Refused(Refusal::SetupUnavailable) => write!(out, "Waits for the unit's setup to load"),
            Self::Refused(why @ Refusal::NoRoom(_)) => write!(out, "Failed, as {why}"),
            Self::Refused(why) => write!(out, "The waiting command was refused: {why}"),
            Self::Committed(landing) => write!(out, "Committed {}", place(landing)),
            Self::Replayed(landing) => write!(out, "Carried out with no look at its seal, {}", place(landing)),
            Self::Replaced => write!(out, "Replaced by a newer position"),
            Self::Cancelled => write!(out, "Cancelled"),
        }
    }
}

fn place(Landing { at, way, .. }: Landing) -> String {
    let way = match way {
        Way::Exact => String::new(),
        Way::Slid => ", after sliding clear".into(),
        Way::Scattered(attempt) => format!(", scattered on try {attempt}"),
    };
    format!("at ({:.1}, {:.1}){way}", at.x + 0.0, at.y + 0.0)
}
