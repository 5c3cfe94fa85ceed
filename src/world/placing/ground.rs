//! The arena as the placement module sees it.

use std::collections::BTreeMap;

use glam::{Mat2, Vec2};

use super::Ticket;
use crate::placement::{Block, CellId, Obstacle, Position, Terrain};
use crate::world::{Dice, SceneLayout, WALL_HALF_WIDTH};

/// The arena's centre is a corner of this block.
pub const CENTRE: Block = Block::MIDDLE;

pub(super) struct Site<'a> {
    layout: &'a SceneLayout,
    unloaded: &'a BTreeMap<CellId, Vec<Ticket>>,
    dice: Dice,
}

pub fn position_of(at: Vec2) -> Position {
    Position::from_world(at, CENTRE).expect("the map reaches farther than a scenario's places can")
}

impl<'a> Site<'a> {
    pub fn new(
        layout: &'a SceneLayout,
        unloaded: &'a BTreeMap<CellId, Vec<Ticket>>,
        dice: Dice,
    ) -> Self {
        Self { layout, unloaded, dice }
    }
}

impl Terrain for Site<'_> {
    fn is_loaded(&self, cell: CellId) -> bool {
        !self.unloaded.contains_key(&cell)
    }

    fn obstacle(&self, centre: Vec2, radius: f32) -> Option<Obstacle> {
        if !self.layout.contains(centre) {
            Some(Obstacle::Edge)
        } else if !self.is_loaded(position_of(centre).cell) {
            Some(Obstacle::Unloaded)
        } else {
            let is_near = self
                .layout
                .walls
                .iter()
                .any(|wall| wall.distance(centre) < WALL_HALF_WIDTH + radius);
            is_near.then_some(Obstacle::Wall)
        }
    }

    fn can_slide(&self, from: Vec2, to: Vec2) -> bool {
        self.layout.can_walk(from, to)
    }

    fn roll(&mut self) -> f32 {
        self.dice.share()
    }

    fn orientation(&self) -> Mat2 {
        self.layout.orientation
    }
}
