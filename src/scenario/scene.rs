//! Unfolds `count`, `spread` and `repeat` into single things.

use glam::Vec2;

use super::format::{Document, Repeat};
use super::{BotSpec, EnemySpec, EntitySpec, EventAction, MarkerSpec, Point};
use crate::world::{Dice, Name, Purpose};

impl Document {
    /// The scene's entries as they are written.
    pub fn entries(&self) -> impl Iterator<Item = EntitySpec> {
        // Walls first, so that units can be nudged off them.
        (self.walls.iter().cloned().map(EntitySpec::Wall))
            .chain(self.hazards.iter().cloned().map(EntitySpec::Hazard))
            .chain(self.markers.iter().cloned().map(EntitySpec::Marker))
            .chain(self.bots.iter().cloned().map(EntitySpec::Bot))
            .chain(self.enemies.iter().cloned().map(EntitySpec::Enemy))
    }

    /// Everything that is there at the start, one by one.
    pub fn scene(&self) -> impl Iterator<Item = EntitySpec> {
        self.entries().flat_map(|entry| self.copies(entry))
    }

    /// The units of the scene that a `count` makes, each with the name of its entry.
    pub fn crowd_members(&self) -> impl Iterator<Item = (Name, EntitySpec)> {
        self.entries().filter(|entry| entry.crowd().0 > 1).flat_map(|entry| {
            let name = entry.name().clone();
            self.copies(entry).map(move |member| (name.clone(), member))
        })
    }

    /// Everything that is ever there, with the time at which it is placed.
    pub fn entities(&self) -> impl Iterator<Item = (u32, EntitySpec)> {
        let placed = self.placements().map(|(index, it)| (self.events[index].at_ms, it.clone()));
        let placed = placed
            .flat_map(|(at_ms, entity)| self.members(entity).map(move |member| (at_ms, member)));
        self.scene().map(|entity| (0, entity)).chain(placed)
    }

    /// Every bot that is ever there, as it is placed.
    pub fn every_bot(&self) -> impl Iterator<Item = BotSpec> {
        self.entities().filter_map(|(_, entity)| entity.into_bot())
    }

    /// What events place, as it is written, each with the event's index.
    pub(super) fn placements(&self) -> impl Iterator<Item = (usize, &EntitySpec)> {
        self.events.iter().enumerate().filter_map(|(index, event)| match &event.action {
            EventAction::Place(entity) => Some((index, entity)),
            _ => None,
        })
    }

    /// What one entry of the scene stands for, on every tile. Later tiles add "#2" and so on to names.
    pub(super) fn copies(&self, entry: EntitySpec) -> impl Iterator<Item = EntitySpec> {
        let repeat = self.repeat;
        (0..repeat.map_or(1, |repeat| repeat.count)).flat_map(move |tile| {
            let mut copy = entry.clone();
            if let Some(repeat) = repeat {
                copy.shift(repeat.offset(tile));
            }
            if tile > 0 {
                copy.add_suffix(&format!("#{}", tile + 1));
                match &mut copy {
                    EntitySpec::Bot(bot) => bot.group = format!("{} #{}", bot.group, tile + 1),
                    EntitySpec::Marker(MarkerSpec { opens: Some(wall), .. }) => {
                        *wall = format!("{wall} #{}", tile + 1).into();
                    }
                    EntitySpec::Enemy(EnemySpec { main_tank: Some(bot), .. }) => {
                        *bot = self.counterpart(bot, tile + 1).unwrap_or_else(|| bot.clone());
                    }
                    _ => {}
                }
            }
            // An entry without a `count` has one name for the first tile and for them all.
            if repeat.is_some() && copy.crowd().0 == 1 {
                self.use_aliases(&mut copy);
            }
            self.members(copy)
        })
    }

    /// The bot that is to a later tile what this one is to the first. `None` for a bot that an event
    /// places, since events are not tiled.
    fn counterpart(&self, bot: &Name, tile_number: u32) -> Option<Name> {
        let first = self.aliases.iter().find(|alias| alias.name == *bot).map_or(bot, |it| &it.of);
        self.bots.iter().find_map(|entry| {
            let ending = first.strip_prefix(&*entry.name)?;
            let is_member = ending.strip_prefix(' ').is_some_and(|it| it.parse::<u32>().is_ok());
            let fits = if entry.count > 1 { is_member } else { ending.is_empty() };
            fits.then(|| self.alias(&format!("{} #{tile_number}{ending}", entry.name).into()))
        })
    }

    /// The single things that one stands for. With a `count`, they are "Wolf 1", "Wolf 2" and so on.
    pub fn members(&self, entity: EntitySpec) -> impl Iterator<Item = EntitySpec> {
        let (count, spread) = entity.crowd();
        (1..=count).map(move |number| {
            let mut member = entity.clone();
            if count > 1 {
                member.add_suffix(&number.to_string());
                self.use_aliases(&mut member);
            }
            if spread > 0.0 {
                let mut dice = Dice::new(self.seed, member.id(), Purpose::Spawn);
                member.shift(dice.in_disc(spread as f32).into());
            }
            if let EntitySpec::Bot(BotSpec { count, spread, .. })
            | EntitySpec::Enemy(EnemySpec { count, spread, .. }) = &mut member
            {
                *count = 1;
                *spread = None;
            }
            member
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

impl EntitySpec {
    fn add_suffix(&mut self, suffix: &str) {
        let [name, id] = [self.name(), self.id()].map(|it| Name::from(format!("{it} {suffix}")));
        self.identify(name, id);
    }
}
