//! Places the arena's labels so that none covers another, or a unit.

use std::collections::BTreeMap;

use arbiter_arena::sorting::Sort;
use glam::Vec2;

use super::DrawnFrame;
use super::palette::Ink;

const LINE_HEIGHT: f32 = 15.0;

/// Beyond this many, the less important labels are left out.
const MOST_LABELS: usize = 80;

/// Pixels from its owner for a label that finds no room close by.
const FAR_GAP: f32 = 16.0;

/// A label keeps any of the first this many sides, but leaves a later one as soon as it can.
const GOOD_SIDES: usize = 3;

/// The sides of its owner that a label tries, in order.
const SIDES: [Vec2; 8] = [
    Vec2::new(0.0, 1.0),
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(0.0, -1.5),
    Vec2::new(1.0, -1.5),
    Vec2::new(-1.0, -1.5),
];

#[derive(Default)]
pub struct Labels {
    wanted: Vec<Label>,
    /// Boxes as centre and half size, in pixels.
    taken: Vec<(Vec2, Vec2)>,
    /// The side that each label had in the last frame. It stays there while it can, so as not to flicker.
    sides: BTreeMap<String, usize>,
}

pub struct Label {
    pub text: String,
    pub owner: Vec2,
    /// The owner's radius, in pixels.
    pub clearance: f32,
    pub ink: Ink,
    pub rank: Rank,
}

/// Which labels choose their places first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Watched,
    Number,
    Unit,
    Request,
    Scenery,
}

impl Labels {
    pub fn add(&mut self, label: Label) {
        self.wanted.push(label);
    }

    pub fn keep_clear(&mut self, centre: Vec2, half_size: Vec2) {
        self.taken.push((centre, half_size));
    }

    pub fn draw(&mut self, frame: &DrawnFrame<'_>) {
        let last_sides = std::mem::take(&mut self.sides);
        let mut placed = Vec::new();
        self.wanted.order_by_key(|label| label.rank);
        for label in
            self.wanted.drain(..).filter(|it| frame.camera.shows(it.owner, 40.0)).take(MOST_LABELS)
        {
            let half = Vec2::new(frame.pen.text_width(&label.text) + 4.0, LINE_HEIGHT) / 2.0;
            // The second time round the sides, a label stands farther off.
            let gap =
                |side: usize| label.clearance + if side < SIDES.len() { 2.0 } else { FAR_GAP };
            let centre = |side: usize| label.owner + SIDES[side % SIDES.len()] * (half + gap(side));
            let is_free = |&side: &usize| {
                let overlaps = |&(other, size): &(Vec2, Vec2)| {
                    (centre(side) - other).abs().cmplt(half + size).all()
                };
                let is_on_canvas = centre(side).cmpge(half).all()
                    && (centre(side) + half).cmple(frame.camera.size).all();
                is_on_canvas && !self.taken.iter().any(overlaps)
            };
            let last_side = last_sides.get(&label.text).copied().filter(|&side| side < GOOD_SIDES);
            if let Some(side) = last_side.into_iter().chain(0..SIDES.len() * 2).find(is_free) {
                if side >= GOOD_SIDES && label.rank <= Rank::Unit {
                    let way = (centre(side) - label.owner).normalize_or_zero();
                    let edge = label.owner.clamp(centre(side) - half, centre(side) + half);
                    frame.pen.path([label.owner + way * label.clearance, edge]).stroke(
                        &frame.palette[Ink::Muted],
                        1.0,
                        0.7,
                    );
                }
                self.taken.push((centre(side), half));
                self.sides.insert(label.text.clone(), side);
                placed.push((centre(side), label));
            }
        }
        self.taken.clear();
        // After all the leader lines, so that none runs over a word.
        for (centre, Label { text, ink, .. }) in placed {
            frame.pen.text(&text, centre, &frame.palette[ink], &frame.palette[Ink::Floor]);
        }
    }
}
