//! Unfolds `count`, `spread` and `repeat` into single things.

use glam::Vec2;

use super::format::{Document, Repeat};
use super::{Action, BotSpec, EnemySpec, MarkerSpec, Point, Thing};
use crate::world::{Dice, Name, Purpose};

impl Document {
    /// The scene's entries as they are written.
    pub fn entries(&self) -> impl Iterator<Item = Thing> {
        // Walls first, so that units can be nudged off them.
        (self.walls.iter().cloned().map(Thing::Wall))
            .chain(self.hazards.iter().cloned().map(Thing::Hazard))
            .chain(self.markers.iter().cloned().map(Thing::Marker))
            .chain(self.bots.iter().cloned().map(Thing::Bot))
            .chain(self.enemies.iter().cloned().map(Thing::Enemy))
    }

    /// Everything that is there at the start, one by one.
    pub fn scene(&self) -> impl Iterator<Item = Thing> {
        self.entries().flat_map(|entry| self.copies(entry))
    }

    /// Everything that is ever there, with the time at which it is placed.
    pub fn things(&self) -> impl Iterator<Item = (u32, Thing)> {
        let placed = self.events.iter().filter_map(|event| match &event.action {
            Action::Place(thing) => Some((event.at_ms, thing.clone())),
            _ => None,
        });
        let placed = placed
            .flat_map(|(at_ms, thing)| thing.members(self.seed).map(move |member| (at_ms, member)));
        self.scene().map(|thing| (0, thing)).chain(placed)
    }

    /// What one entry of the scene stands for, on every tile. Later tiles add "#2" and so on to names.
    pub(super) fn copies(&self, entry: Thing) -> impl Iterator<Item = Thing> + use<> {
        let (seed, repeat) = (self.seed, self.repeat);
        (0..repeat.map_or(1, |repeat| repeat.count)).flat_map(move |tile| {
            let mut copy = entry.clone();
            if let Some(repeat) = repeat {
                copy.shift(repeat.offset(tile));
            }
            if tile > 0 {
                *copy.name_mut() = format!("{} #{}", entry.name(), tile + 1).into();
                if let Thing::Bot(bot) = &mut copy {
                    bot.group = format!("{} #{}", bot.group, tile + 1);
                } else if let Thing::Marker(MarkerSpec { opens: Some(wall), .. }) = &mut copy {
                    *wall = format!("{wall} #{}", tile + 1).into();
                }
            }
            copy.members(seed)
        })
    }

    /// How far the arena reaches from its centre. It grows to hold the tiles of a `repeat`.
    pub fn half_size(&self) -> Vec2 {
        let stated = Vec2::from(Point(self.arena.width, self.arena.height)) / 2.0;
        let Some(repeat) = self.repeat else { return stated };
        let places = self.bots.iter().map(|it| it.at).chain(self.enemies.iter().map(|it| it.at));
        let half_tile = Vec2::splat(repeat.spacing as f32 / 2.0);
        let extent = places.map(|at| Vec2::from(at).abs()).fold(half_tile, Vec2::max);
        stated.max(Vec2::from(repeat.offset(0)).abs() + extent)
    }
}

impl Repeat {
    /// Tiles fill a square grid, row by row, centred on the origin.
    fn offset(self, tile: u32) -> Point {
        let columns = self.count.saturating_sub(1).isqrt() + 1;
        let rows = self.count.div_ceil(columns);
        let centred = |index: u32, count: u32| {
            (f64::from(index) - (f64::from(count) - 1.0) / 2.0) * self.spacing
        };
        Point(centred(tile % columns, columns), centred(tile / columns, rows))
    }
}

impl Thing {
    /// The single things that this stands for. With a `count`, they are "Wolf 1", "Wolf 2" and so on.
    pub fn members(self, seed: u64) -> impl Iterator<Item = Self> {
        let (count, spread) = self.crowd();
        (1..=count).map(move |number| {
            let mut member = self.clone();
            if count > 1 {
                *member.name_mut() = Name::from(format!("{} {number}", self.name()));
            }
            if spread > 0.0 {
                let offset = Dice::new(seed, member.name(), Purpose::Spawn).in_disc(spread as f32);
                member.shift(offset.into());
            }
            if let Self::Bot(BotSpec { count, spread, .. })
            | Self::Enemy(EnemySpec { count, spread, .. }) = &mut member
            {
                (*count, *spread) = (1, None);
            }
            member
        })
    }
}
