//! Who has won.

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::world::{EnemyKind, Faction, Happening, UnitKind, World};

/// The first team to carry this many flags home wins.
pub const CAPTURES_TO_WIN: u32 = 3;

/// How a fight was decided. The first outcome is final, and the run goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FightOutcome {
    /// The side that won.
    pub winner: Winner,
    /// The game time at which it did.
    pub at_ms: u32,
}

/// A side that can win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Winner {
    /// The blue team.
    Blue,
    /// The red team.
    Red,
    /// The enemies, since every bot was dead at once.
    Enemies,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Referee {
    pub outcome: Option<FightOutcome>,
    /// The blue team's, and the red team's.
    pub captures: [u32; 2],
    pub red_deaths: u64,
}

impl Referee {
    /// Looks at the world's happenings, before they are cleared.
    pub(super) fn watch(&mut self, world: &World) {
        let mut may_be_over = false;
        for happening in &world.happenings {
            match *happening {
                Happening::Captured(team) => self.captures[team as usize] += 1,
                Happening::Died { unit, .. } => {
                    let bot = world.units.get(unit).filter(|it| it.is_player());
                    self.red_deaths += u64::from(bot.is_some_and(|it| it.team == Faction::Red));
                }
                _ => {}
            }
            may_be_over |= matches!(happening, Happening::Died { .. } | Happening::Captured(_));
        }
        if may_be_over && self.outcome.is_none() {
            self.outcome =
                self.winner(world).map(|winner| FightOutcome { winner, at_ms: world.now_ms });
        }
    }

    fn winner(&self, world: &World) -> Option<Winner> {
        // `None` for a side that has nobody in the scene.
        let stands = |side: Faction| {
            let members = world.units.values().filter(|it| {
                it.team == side
                    && it.owner.is_none()
                    && it.kind != UnitKind::Enemy(EnemyKind::Dummy)
            });
            members.map(|it| it.is_alive()).reduce(|a, b| a || b)
        };
        // Two teams that get there on one tick play on.
        let [blue, red] = self.captures;
        match [Faction::Blue, Faction::Red, Faction::Enemies].map(stands) {
            _ if blue >= CAPTURES_TO_WIN && blue > red => Some(Winner::Blue),
            _ if red >= CAPTURES_TO_WIN && red > blue => Some(Winner::Red),
            [Some(true), Some(false), _] | [Some(true), None, Some(false)] => Some(Winner::Blue),
            [Some(false), Some(true), _] | [None, Some(true), Some(false)] => Some(Winner::Red),
            [Some(true), ..] | [_, Some(true), _] | [None, None, _] => None,
            // Two teams that fall together, with nobody else there, have yet to settle it.
            [Some(false), Some(false), None] => None,
            _ => Some(Winner::Enemies),
        }
    }
}
