//! Yards to pixels and back. In yards y points up; on the screen it points down.

use glam::Vec2;

/// Pixels left round a fitted arena.
const FIT_MARGIN: f32 = 14.0;

/// Yards left round the action.
const ACTION_MARGIN: f32 = 7.0;
/// The action is framed afresh once somebody is within this many yards of the frame's edge…
const EDGE: f32 = 2.5;
/// …or it has shrunk to this share of the frame's area.
const SHRUNK: f32 = 0.55;
/// The camera follows the action no closer than this many pixels to a yard.
const CLOSEST: f32 = 20.0;

const FLIP: Vec2 = Vec2::new(1.0, -1.0);

#[derive(Clone, Copy)]
pub struct Camera {
    /// Pixels to a yard.
    pub scale: f32,
    /// The canvas, in CSS pixels.
    pub size: Vec2,
    /// The place in the middle of the canvas, in yards.
    centre: Vec2,
    /// The camera keeps the action or the whole arena in view, until the user pans or zooms.
    pub is_fitting: bool,
    /// The corners of what is fitted in place of the whole arena.
    action: Option<[Vec2; 2]>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { scale: 1.0, size: Vec2::ZERO, centre: Vec2::ZERO, is_fitting: true, action: None }
    }
}

impl Camera {
    /// `covered` is the pixels that frames take up at the top left, and at the bottom right. The camera
    /// goes the share `ease` of its way, and says whether it has farther to go.
    pub fn frame(
        &mut self,
        size: Vec2,
        arena_half_size: Vec2,
        covered: [Vec2; 2],
        ease: f32,
    ) -> bool {
        let ease = if self.size == size { ease } else { 1.0 };
        self.size = size;
        let mut is_under_way = false;
        if self.is_fitting {
            let whole = [-arena_half_size, arena_half_size];
            let [low, high] = self.action.unwrap_or(whole).map(|it| it.clamp(whole[0], whole[1]));
            let fitting = ((size - covered[0] - covered[1] - 2.0 * FIT_MARGIN) / (high - low))
                .min_element()
                .max(0.01);
            let scale = if self.action.is_some() { fitting.min(CLOSEST) } else { fitting };
            let centre = low.midpoint(high) - (covered[0] - covered[1]) / 2.0 * FLIP / scale;
            self.scale += (scale - self.scale) * ease;
            self.centre = self.centre.lerp(centre, ease);
            is_under_way = (self.scale / scale - 1.0).abs() > 0.002
                || self.centre.distance(centre) * scale > 0.5;
        } else {
            // The arena can never be lost from view.
            self.centre = self.centre.clamp(-arena_half_size, arena_half_size);
        }
        is_under_way
    }

    /// The frame stays put for as long as it will do, so that the view does not pump. With no
    /// places, it is the whole arena.
    pub fn keep_in_view(&mut self, places: &[Vec2]) {
        let bounds =
            places.iter().map(|&it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        self.action = bounds.map(|[low, high]| {
            let fresh = [low - ACTION_MARGIN, high + ACTION_MARGIN];
            let area = |[low, high]: [Vec2; 2]| (high - low).element_product();
            let will_do = |&old: &[Vec2; 2]| {
                old[0].cmple(low - EDGE).all()
                    && old[1].cmpge(high + EDGE).all()
                    && area(fresh) > SHRUNK * area(old)
            };
            self.action.filter(will_do).unwrap_or(fresh)
        });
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
