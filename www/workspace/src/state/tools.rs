//! The tool in hand, and what it places.

use arbiter_arena::scoring::Role;
use arbiter_arena::world::{EnemyKind, Faction, MarkerKind, ShapeKind};
use strum::{Display, EnumString, VariantArray};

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

/// What the tools place.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    pub class: String,
    /// `None` is the class's usual one.
    pub role: Option<Role>,
    pub enemy: EnemyKind,
    pub team: Faction,
    pub shape: ShapeKind,
    pub marker: MarkerKind,
    pub gait: OrderGait,
    pub addressee: Addressee,
    /// An order to a place keeps its bots there.
    pub stays: bool,
    pub priority: u8,
    /// A drag is a legacy teleport.
    pub is_legacy: bool,
}

/// How an order's bot is to get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum OrderGait {
    Run,
    JumpOrCharge,
    Knockback,
}

/// Whom an order goes to, starting from the selected bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Addressee {
    ThisBot,
    ItsRole,
    ItsGroup,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            class: "mage".into(),
            role: None,
            enemy: EnemyKind::Normal,
            team: Faction::Blue,
            shape: ShapeKind::Circle,
            marker: MarkerKind::Quest,
            gait: OrderGait::Run,
            addressee: Addressee::ThisBot,
            stays: false,
            priority: 180,
            is_legacy: false,
        }
    }
}
