//! What a snapshot says about a unit.

use glam::Vec2;

use super::Located;

/// The facts about a unit that a scan needs. `Id` is the game's own id for a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Contact<Id> {
    /// Which unit this is a copy of.
    pub id: Id,
    /// Where it stood, in yards.
    pub at: Vec2,
    /// Units of different teams are hostile.
    pub team: Team,
    /// The unit's party, if it has one. A pet has its owner's.
    pub group: Option<GroupId>,
    /// Whether it was alive.
    pub alive: bool,
    /// The unit's level.
    pub level: u8,
    /// Whether it was fighting.
    pub in_combat: bool,
    /// Whom it was attacking.
    pub victim: Option<Victim<Id>>,
    /// Whether it plays for its team. A player is fair game whoever it is fighting.
    pub player: bool,
    /// Whether it fights with spells.
    pub caster: bool,
    /// Whether it is tougher than its level suggests.
    pub elite: bool,
    /// Whether it is a boss.
    pub boss: bool,
}

/// The unit that a contact is attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Victim<Id> {
    /// The unit.
    pub id: Id,
    /// The unit's party, if it has one.
    pub group: Option<GroupId>,
}

/// A side in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Team(pub u8);

/// A party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct GroupId(pub u32);

impl<Id> Contact<Id> {
    /// An ordinary, living, idle unit of level 1.
    pub fn new(id: Id, at: Vec2, team: Team) -> Self {
        Self {
            id,
            at,
            team,
            group: None,
            alive: true,
            level: 1,
            in_combat: false,
            victim: None,
            player: false,
            caster: false,
            elite: false,
            boss: false,
        }
    }
}

impl<Id> Located for Contact<Id> {
    fn at(&self) -> Vec2 {
        self.at
    }
}

impl<Id> AsRef<Self> for Contact<Id> {
    fn as_ref(&self) -> &Self {
        self
    }
}
