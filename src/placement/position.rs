//! Where something is, as a server says it: a cell, and a place within that cell's block.

use std::fmt;

use glam::{DVec2, DVec3, Quat, Vec2};

use super::{Landing, Obstacle, Way};

/// The side of a cell, in yards.
pub const CELL_SIZE: f32 = 24.0;
const CELLS_PER_SIDE: u16 = 8;
const BLOCK_SIZE: f64 = CELL_SIZE as f64 * CELLS_PER_SIDE as f64;

/// A square of 8 × 8 cells, by its column and row on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Block(pub u8, pub u8);

/// An outdoor cell. It is shown as servers write it: column, row and number, in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellId {
    /// The cell's block.
    pub block: Block,
    /// The cell's number in its block, from 1 to 64, column by column.
    pub number: u16,
}

/// A full position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Position {
    /// The cell that it is in.
    pub cell: CellId,
    /// Yards from the block's corner, and the height. Wide enough to hold a world coordinate exactly.
    pub local: DVec3,
    /// Which way it faces.
    pub rotation: Quat,
}

impl Block {
    /// The middle of the map.
    pub const MIDDLE: Self = Self(127, 127);

    fn offset_from(self, centre: Self) -> DVec2 {
        let index = |Self(x, y)| DVec2::new(x.into(), y.into());
        (index(self) - index(centre)) * BLOCK_SIZE
    }
}

impl CellId {
    /// The cell's corner with the least x and y, in a world whose origin is the corner of `centre`.
    pub fn corner(self, centre: Block) -> Vec2 {
        let index = self.number.saturating_sub(1);
        let within = Vec2::new((index / CELLS_PER_SIDE).into(), (index % CELLS_PER_SIDE).into());
        self.block.offset_from(centre).as_vec2() + within * CELL_SIZE
    }
}

impl Position {
    /// A place on the ground, in a world whose origin is the corner of `centre`; `None` off the map.
    pub fn from_world(at: Vec2, centre: Block) -> Option<Self> {
        let blocks = (at.as_dvec2() / BLOCK_SIZE).floor();
        let index =
            |own: u8, shift: f64| u8::try_from(i64::from(own).saturating_add(shift as i64)).ok();
        let block = Block(index(centre.0, blocks.x)?, index(centre.1, blocks.y)?);
        // A hair below zero would round up to the far edge.
        let local = (at.as_dvec2() - blocks * BLOCK_SIZE).min(DVec2::splat(BLOCK_SIZE.next_down()));
        let cell = CellId { block, number: cell_number(local).filter(|_| at.is_finite())? };
        Some(Self { cell, local: local.extend(0.0), rotation: Quat::IDENTITY })
    }

    /// The other way round. It is what collision works in, so that its numbers stay small.
    pub fn in_world(&self, centre: Block) -> Vec2 {
        (self.cell.block.offset_from(centre) + self.local.truncate()).as_vec2()
    }

    /// Height and rotation stay as they are.
    pub(super) fn moved_to(self, landing: Landing, centre: Block) -> Result<Self, Obstacle> {
        if landing.way == Way::Exact {
            return Ok(self);
        }
        let Self { cell, local, .. } =
            Self::from_world(landing.at, centre).ok_or(Obstacle::Edge)?;
        Ok(Self { cell, local: local.with_z(self.local.z), ..self })
    }

    pub(super) fn is_finite(&self) -> bool {
        self.local.is_finite() && self.rotation.is_finite()
    }

    /// Whether its cell is the one that its coordinates lie in, and its rotation is one.
    pub(super) fn is_exact(&self) -> bool {
        cell_number(self.local.truncate()) == Some(self.cell.number)
            && self.rotation.is_normalized()
    }
}

fn cell_number(local: DVec2) -> Option<u16> {
    let index = |yards: f64| {
        (0.0..BLOCK_SIZE).contains(&yards).then(|| (yards / f64::from(CELL_SIZE)) as u16)
    };
    Some(1 + CELLS_PER_SIDE * index(local.x)? + index(local.y)?)
}

impl fmt::Display for CellId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "0x{:02X}{:02X}{:04X}", self.block.0, self.block.1, self.number)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for CellId {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}
