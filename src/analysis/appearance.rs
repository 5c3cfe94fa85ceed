//! What an onlooker sees of a unit: where it is, whom it attacks, and what it casts.

use glam::Vec2;

use crate::world::{Aim, Name, Unit, World};

/// Units go by their names, since two runs may number them differently.
#[derive(Clone, Copy, PartialEq)]
pub struct Appearance<'a> {
    at: Vec2,
    is_alive: bool,
    is_waiting_for_place: bool,
    target: Option<&'a Name>,
    /// The spell, and its target unless that is the caster.
    cast: Option<(&'a str, Option<&'a Name>)>,
}

impl<'a> Appearance<'a> {
    pub fn of(unit: &'a Unit, world: &'a World) -> Self {
        let name = |id| world.units.get(id).map(|unit: &Unit| &unit.name);
        let cast = unit.cast.map(|cast| {
            let spell = unit.spell(cast.slot);
            (&spell.name.text[..], name(cast.target).filter(|_| spell.aim != Aim::Caster))
        });
        Self {
            // Adding zero makes the two zeros one.
            at: unit.at + 0.0,
            is_alive: unit.is_alive(),
            is_waiting_for_place: world.placing.is_placing(&unit.name),
            target: unit.target.and_then(name),
            cast,
        }
    }

    /// The plainest thing in which it differs from `other`, such as "attacks Ghoul".
    pub fn contrast(&self, other: &Self) -> String {
        if self.is_waiting_for_place != other.is_waiting_for_place {
            if self.is_waiting_for_place { "waits to be placed" } else { "has its place" }.into()
        } else if self.is_alive != other.is_alive {
            if self.is_alive { "is alive" } else { "is dead" }.into()
        } else if self.target != other.target {
            self.target.map_or("has no target".into(), |target| format!("attacks {target}"))
        } else if self.cast != other.cast {
            match self.cast {
                Some((spell, Some(target))) => format!("casts {spell} on {target}"),
                Some((spell, None)) => format!("casts {spell}"),
                None => "casts nothing".into(),
            }
        } else {
            format!("is at {}", place_apart_from(self.at, other.at))
        }
    }
}

/// Writes a place with as few decimals as tell it from the other.
pub fn place_apart_from(own: Vec2, other: Vec2) -> String {
    let text = |at: Vec2, decimals: usize| format!("({:.decimals$}, {:.decimals$})", at.x, at.y);
    let decimals = (1..=7).find(|&it| text(own, it) != text(other, it));
    text(own, decimals.unwrap_or(1))
}
