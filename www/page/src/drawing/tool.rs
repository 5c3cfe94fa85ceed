//! The tools, as the toolbar, the keys and the cursor know them.

use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Tool {
    Select,
    Bot,
    Enemy,
    Hazard,
    Wall,
    Marker,
    Order,
    Steer,
    Cell,
}

impl Tool {
    pub fn key(self) -> &'static str {
        match self {
            Self::Select => "v",
            Self::Bot => "b",
            Self::Enemy => "e",
            Self::Hazard => "h",
            Self::Wall => "w",
            Self::Marker => "k",
            Self::Order => "o",
            Self::Steer => "s",
            Self::Cell => "c",
        }
    }
}
