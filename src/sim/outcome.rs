//! Who has won.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::placed::Descriptions;
use crate::scenario::{EntitySpec, SceneGoal};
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
    /// The enemies, since every bot was dead at once, or a lone team has missed its goal.
    Enemies,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Referee {
    pub outcome: Option<FightOutcome>,
    /// The blue team's, and the red team's.
    pub captures: [u32; 2],
}

impl From<Faction> for Winner {
    fn from(side: Faction) -> Self {
        match side {
            Faction::Blue => Self::Blue,
            Faction::Red => Self::Red,
            Faction::Enemies => Self::Enemies,
        }
    }
}

impl Referee {
    /// Looks at the world's happenings, before they are cleared.
    pub(super) fn watch(&mut self, world: &World, goal: Option<&SceneGoal>, placed: &Descriptions) {
        let mut may_be_over = false;
        for happening in &world.happenings {
            if let Happening::Captured(team) = *happening {
                self.captures[team as usize] += 1;
            }
            may_be_over |= matches!(happening, Happening::Died { .. } | Happening::Captured(_));
        }
        let winner = match goal {
            _ if self.outcome.is_some() => return,
            Some(goal) => winner_by(goal, world, placed),
            None => may_be_over.then(|| self.winner(world)).flatten(),
        };
        self.outcome = winner.map(|winner| FightOutcome { winner, at_ms: world.now_ms });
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

/// The marker's place is the scenario's, since a quest or loot leaves the world as a bot nears it.
fn winner_by(goal: &SceneGoal, world: &World, placed: &Descriptions) -> Option<Winner> {
    let bots = || world.units.values().filter(|it| it.is_player());
    let team = || bots().filter(|it| it.team == goal.team);
    let is_reached = goal.reach.as_ref().and_then(|name| placed.get(name)).is_some_and(|it| {
        let EntitySpec::Marker(marker) = &it.entity else { return false };
        team().any(|bot| bot.is_alive() && bot.at.distance(marker.at.into()) <= SceneGoal::REACH)
    });
    let is_dead = team().map(|bot| !bot.is_alive()).reduce(|a, b| a && b) == Some(true);
    let is_past = |at_ms: Option<u32>| at_ms.is_some_and(|at_ms| world.now_ms >= at_ms);
    if is_reached || is_past(goal.survive_ms) && team().any(|bot| bot.is_alive()) {
        Some(goal.team.into())
    } else if is_dead || is_past(goal.deadline_ms()) {
        Some(
            bots().map(|it| it.team).find(|&it| it != goal.team).unwrap_or(Faction::Enemies).into(),
        )
    } else {
        None
    }
}
