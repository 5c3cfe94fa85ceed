//! Random numbers that depend on nothing but the seed, the unit and the purpose.

use std::f32::consts::TAU;

use crate::movement::direction;
use glam::{Mat2, Vec2};
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::Serialize;
use xxhash_rust::xxh64::xxh64;

/// One unit's stream for one purpose. Adding a unit, or a roll elsewhere, leaves it as it was.
#[derive(Clone, Debug, Serialize)]
pub struct Dice(Pcg32);

/// The numbers are part of every run's result: add to them, never change them.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Spawn = 0,
    Damage = 1,
    Procs = 2,
    Targeting = 3,
    Control = 4,
    Wandering = 5,
    TaskCost = 6,
    Scatter = 7,
    Lot = 8,
    GroupLot = 9,
    Facing = 10,
    Leaning = 11,
    Orientation = 12,
}

impl Dice {
    pub fn new(seed: u64, unit_id: &str, purpose: Purpose) -> Self {
        let stream = purpose as u64;
        let state = xxh64(&stream.to_le_bytes(), xxh64(unit_id.as_bytes(), seed));
        Self(Pcg32::new(state, stream))
    }

    /// A roll from 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0.random()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.share() < probability
    }

    /// `amount`, give or take a tenth.
    pub fn vary(&mut self, amount: f32) -> f32 {
        amount * (0.9 + 0.2 * self.share())
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        // Rolled as a `u32`, because ranges of `usize` differ between wasm and native.
        let count = u32::try_from(items.len()).ok().filter(|&count| count > 0)?;
        items.get(self.0.random_range(0..count) as usize)
    }

    /// A number by which to put things in an order of the seed's.
    pub fn lot(&mut self) -> u32 {
        self.0.random()
    }

    /// A unit vector, every one equally likely.
    pub fn way(&mut self) -> Vec2 {
        direction(self.share() * TAU)
    }

    /// A turn by any angle, which is mirrored half of the time.
    pub fn orientation(&mut self) -> Mat2 {
        let way = self.way();
        Mat2::from_cols(way, if self.chance(0.5) { way.perp() } else { -way.perp() })
    }

    /// A point in a disc round the origin, every part of it equally likely.
    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        self.way() * radius * self.share().sqrt()
    }
}
