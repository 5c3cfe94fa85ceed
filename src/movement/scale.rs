//! A game's own units.

/// How a game measures its world. Places, speeds and ranges are then all in its units, and the
/// margins that this module keeps in yards are converted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scale {
    /// The game's units in a yard.
    pub yard: f32,
    /// The game's units a second, each second. It decides how far a knockback carries.
    pub gravity: f32,
}

impl Scale {
    /// Yards, with the gravity of the servers that this models.
    pub const YARDS: Self = Self { yard: 1.0, gravity: 19.29 };

    /// Both have to be above zero.
    pub fn new(yard: f32, gravity: f32) -> Self {
        Self { yard, gravity }
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::YARDS
    }
}
