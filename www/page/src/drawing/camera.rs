//! Yards to pixels and back. In yards y points up; on the screen it points down.

use glam::Vec2;

/// Pixels left round a fitted arena.
const FIT_MARGIN: f32 = 14.0;

/// Yards left round the action.
const ACTION_MARGIN: f32 = 10.0;

const FLIP: Vec2 = Vec2::new(1.0, -1.0);

#[derive(Clone, Copy)]
pub struct Camera {
    /// Pixels to a yard.
    pub scale: f32,
    /// The canvas, in CSS pixels.
    pub size: Vec2,
    /// The place in the middle of the canvas, in yards.
    centre: Vec2,
    /// The camera keeps the whole arena in view, until the user pans or zooms.
    pub is_fitting: bool,
    /// The corners of what is fitted in place of the whole arena, where two share the room.
    pub action: Option<[Vec2; 2]>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { scale: 1.0, size: Vec2::ZERO, centre: Vec2::ZERO, is_fitting: true, action: None }
    }
}

impl Camera {
    pub fn frame(&mut self, size: Vec2, arena_half_size: Vec2) {
        self.size = size;
        if self.is_fitting {
            let whole = [-arena_half_size, arena_half_size];
            let [low, high] = self.action.unwrap_or(whole).map(|it| it.clamp(whole[0], whole[1]));
            self.centre = low.midpoint(high);
            self.scale = ((size - 2.0 * FIT_MARGIN) / (high - low)).min_element().max(0.01);
        }
        // The arena can never be lost from view.
        self.centre = self.centre.clamp(-arena_half_size, arena_half_size);
    }

    /// The action only ever grows, so that the view does not pump.
    pub fn keep_in_view(&mut self, places: impl Iterator<Item = Vec2>) {
        for place in places {
            let [low, high] = self.action.unwrap_or([place; 2]);
            self.action = Some([low.min(place - ACTION_MARGIN), high.max(place + ACTION_MARGIN)]);
        }
    }

    pub fn to_screen(self, yards: Vec2) -> Vec2 {
        (yards - self.centre) * FLIP * self.scale + self.size / 2.0
    }

    pub fn to_world(self, pixels: Vec2) -> Vec2 {
        (pixels - self.size / 2.0) * FLIP / self.scale + self.centre
    }

    pub fn shows(self, pixels: Vec2, margin: f32) -> bool {
        (pixels - self.size / 2.0).abs().cmple(self.size / 2.0 + margin).all()
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.centre -= pixels * FLIP / self.scale;
        self.is_fitting = false;
    }

    /// The place under `pivot` stays there.
    pub fn zoom(&mut self, factor: f32, pivot: Vec2) {
        let place = self.to_world(pivot);
        self.scale = (self.scale * factor).clamp(0.02, 120.0);
        self.pan(pivot - self.to_screen(place));
    }
}
