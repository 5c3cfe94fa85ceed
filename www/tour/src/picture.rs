//! A figure's drawing, as SVG. The shapes that never change are symbols in `site/index.html`.

use arbiter_arena::glam::Vec2;
use strum::Display;

/// The `viewBox` of every picture.
pub const SIZE: Vec2 = Vec2::new(480.0, 260.0);

/// A class of `site/tour.css`. The prose has the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Ink {
    Blue,
    Violet,
    Gold,
    Red,
    Green,
    Grey,
}

/// How a shape is painted. Each is a class too.
#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Paint {
    Solid,
    /// A pale fill with an outline.
    Tinted,
    Outline,
    /// For what is not really there, or not obeyed.
    Dashed,
    /// A grip for the pointer.
    Knob,
    /// The empty part of a meter.
    Track,
}

#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Symbol {
    Chassis,
    Coin,
    Flame,
    Charger,
    Padlock,
    Balloon,
    Sails,
    Letter,
    Tree,
    Move,
}

#[derive(Clone, Copy)]
pub enum Eyes {
    /// They look in this direction, or straight ahead if it is zero.
    Open(Vec2),
    Shut,
    Dead,
}

#[derive(Default)]
pub struct Picture {
    pub svg: String,
}

impl Picture {
    pub fn circle(&mut self, Vec2 { x, y }: Vec2, radius: f32, ink: Ink, paint: Paint) {
        self.svg +=
            &format!(r#"<circle class="{ink} {paint}" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#);
    }

    pub fn panel(&mut self, centre: Vec2, size: Vec2, ink: Ink, paint: Paint) {
        let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (centre - size / 2.0, size);
        let corner = (size.min_element() / 2.0).min(10.0);
        self.svg += &format!(
            r#"<rect class="{ink} {paint}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height}" rx="{corner}"/>"#
        );
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, ink: Ink, paint: Paint) {
        let points: String =
            points.into_iter().map(|it| format!("{:.1},{:.1} ", it.x, it.y)).collect();
        self.svg += &format!(r#"<polyline class="{ink} {paint}" points="{points}"/>"#);
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, ink: Ink, paint: Paint) {
        let back = (from - to).normalize_or_zero() * 9.0;
        self.line([from, to], ink, paint);
        self.line(
            [to + back + back.perp() * 0.6, to, to + back - back.perp() * 0.6],
            ink,
            Paint::Outline,
        );
    }

    /// Centred on `at`.
    pub fn label(&mut self, Vec2 { x, y }: Vec2, ink: Ink, text: &str) {
        self.svg += &format!(r#"<text class="{ink}" x="{x:.0}" y="{y:.0}">{text}</text>"#);
    }

    pub fn symbol(&mut self, symbol: Symbol, at: Vec2, ink: Ink) {
        self.transformed(at, 1.0, 0.0, |picture| {
            picture.svg += &format!(r##"<use class="{ink}" href="#{symbol}"/>"##);
        });
    }

    /// Whatever `draw` puts round the origin is scaled, turned and moved to `at`.
    pub fn transformed(
        &mut self,
        at: Vec2,
        scale: f32,
        degrees: f32,
        draw: impl FnOnce(&mut Self),
    ) {
        let Vec2 { x, y } = at;
        self.svg += &format!(
            r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.2}) rotate({degrees:.1})">"#
        );
        draw(self);
        self.svg += "</g>";
    }

    /// `share` is from 0 to 1.
    pub fn meter(&mut self, centre: Vec2, width: f32, share: f32, ink: Ink) {
        self.panel(centre, Vec2::new(width + 2.0, 8.0), Ink::Grey, Paint::Track);
        let lacking = width * (1.0 - share);
        self.panel(
            centre - Vec2::X * lacking / 2.0,
            Vec2::new(width - lacking, 6.0),
            ink,
            Paint::Solid,
        );
    }

    pub fn robot(&mut self, at: Vec2, ink: Ink, eyes: Eyes) {
        self.symbol(Symbol::Chassis, at, ink);
        for side in [-6.0, 6.0] {
            let gaze =
                if let Eyes::Open(way) = eyes { way.normalize_or_zero() * 2.5 } else { Vec2::ZERO };
            let Vec2 { x, y } = at + Vec2::new(side, -2.0) + gaze;
            let shape = match eyes {
                Eyes::Open(_) => "m0-1.5v3",
                Eyes::Shut => "m-2 1h4",
                Eyes::Dead => "m-2.5-2.5 5 5m0-5-5 5",
            };
            let width = if matches!(eyes, Eyes::Open(_)) { 5 } else { 2 };
            self.svg +=
                &format!(r#"<path class="eye" stroke-width="{width}" d="M{x:.1} {y:.1}{shape}"/>"#);
        }
    }
}
