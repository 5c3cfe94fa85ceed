//! The 2D context with the few shapes that the arena needs, in CSS pixels.
//!
//! The context's calls fail only on arguments such as a negative radius, and a shape that is left
//! out is then the right outcome, so their results are dropped.

use std::f64::consts::TAU;

use glam::Vec2;
use web_sys::CanvasRenderingContext2d;

const FONT: &str = "500 12px Inter, system-ui, sans-serif";

#[derive(Clone, Copy)]
pub struct Pen<'a>(&'a CanvasRenderingContext2d);

impl<'a> Pen<'a> {
    /// Clears the canvas.
    pub fn new(context: &'a CanvasRenderingContext2d, pixel_ratio: f64, size: Vec2) -> Self {
        let _ = context.set_transform(pixel_ratio, 0.0, 0.0, pixel_ratio, 0.0, 0.0);
        context.clear_rect(0.0, 0.0, size.x.into(), size.y.into());
        context.set_line_cap("round");
        context.set_line_join("round");
        context.set_font(FONT);
        context.set_text_align("center");
        context.set_text_baseline("middle");
        Self(context)
    }

    pub fn circle(self, centre: Vec2, radius: f32) -> Self {
        self.0.begin_path();
        let _ = self.0.arc(centre.x.into(), centre.y.into(), radius.into(), 0.0, TAU);
        self
    }

    /// Many circles as one shape, from their centres and radii.
    pub fn discs(self, circles: impl IntoIterator<Item = (Vec2, f32)>) -> Self {
        self.0.begin_path();
        for (centre, radius) in circles {
            self.0.move_to((centre.x + radius).into(), centre.y.into());
            let _ = self.0.arc(centre.x.into(), centre.y.into(), radius.into(), 0.0, TAU);
        }
        self
    }

    /// Fills squares, from their centres and sides. On whole pixels, that is quicker than any shape.
    pub fn dots(self, dots: impl IntoIterator<Item = (Vec2, f32)>, colour: &str, opacity: f32) {
        self.0.set_global_alpha(opacity.into());
        self.0.set_fill_style_str(colour);
        for (centre, side) in dots {
            let (corner, side) = ((centre - side / 2.0).round(), side.round().max(1.0).into());
            self.0.fill_rect(corner.x.into(), corner.y.into(), side, side);
        }
    }

    /// A share of a circle, clockwise from its top.
    pub fn arc(self, centre: Vec2, radius: f32, share: f32) -> Self {
        self.0.begin_path();
        let _ = self.0.arc(
            centre.x.into(),
            centre.y.into(),
            radius.into(),
            -TAU / 4.0,
            TAU * (f64::from(share) - 0.25),
        );
        self
    }

    pub fn ring(self, centre: Vec2, inner: f32, outer: f32) -> Self {
        let (x, y, inner) = (f64::from(centre.x), f64::from(centre.y), f64::from(inner));
        self.circle(centre, outer).0.move_to(x + inner, y);
        // Winding the other way makes it a hole.
        let _ = self.0.arc_with_anticlockwise(x, y, inner, TAU, 0.0, true);
        self
    }

    pub fn path(self, points: impl IntoIterator<Item = Vec2>) -> Self {
        self.0.begin_path();
        points.into_iter().for_each(|point| self.0.line_to(point.x.into(), point.y.into()));
        self
    }

    pub fn polygon(self, corners: impl IntoIterator<Item = Vec2>) -> Self {
        self.path(corners).0.close_path();
        self
    }

    pub fn rectangle(self, corner: Vec2, opposite: Vec2) -> Self {
        self.polygon([corner, corner.with_x(opposite.x), opposite, corner.with_y(opposite.y)])
    }

    pub fn fill(self, colour: &str, opacity: f32) -> Self {
        self.0.set_global_alpha(opacity.into());
        self.0.set_fill_style_str(colour);
        self.0.fill();
        self
    }

    pub fn stroke(self, colour: &str, width: f32, opacity: f32) -> Self {
        self.0.set_global_alpha(opacity.into());
        self.0.set_stroke_style_str(colour);
        self.0.set_line_width(width.into());
        self.0.stroke();
        self
    }

    pub fn dash(self, colour: &str, width: f32, opacity: f32) -> Self {
        let _ = self.0.set_line_dash(&js_sys::Array::of2(&5.into(), &6.into()));
        self.stroke(colour, width, opacity);
        let _ = self.0.set_line_dash(&js_sys::Array::new());
        self
    }

    /// Confines what `draw` does to the present shape.
    pub fn inside(self, draw: impl FnOnce()) {
        self.0.save();
        self.0.clip();
        draw();
        self.0.restore();
    }

    /// Centred, on a halo that keeps it legible over lines.
    pub fn text(self, text: &str, centre: Vec2, colour: &str, halo: &str) {
        let (x, y) = (centre.x.into(), centre.y.into());
        self.0.set_global_alpha(0.7);
        self.0.set_stroke_style_str(halo);
        self.0.set_line_width(3.0);
        let _ = self.0.stroke_text(text, x, y);
        self.0.set_global_alpha(1.0);
        self.0.set_fill_style_str(colour);
        let _ = self.0.fill_text(text, x, y);
    }

    pub fn text_width(self, text: &str) -> f32 {
        self.0.measure_text(text).map_or(0.0, |metrics| metrics.width() as f32)
    }
}
