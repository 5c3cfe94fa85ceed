//! The arena: drawing it, and what the pointer and the keys do in it.

mod afterimages;
mod camera;
mod crowding;
mod drag;
mod ground;
mod hazards;
mod input;
mod labels;
mod markers;
mod overlays;
mod palette;
mod pen;
mod perception;
mod picking;
mod tools;
mod units;

use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::app::{App, Selection, Tab};
use crate::sim::Simulation;
use afterimages::Afterimages;
use camera::Camera;
use drag::Drag;
pub use input::{arena_canvas, pick_tool, select_next_unit, zoom};
use labels::Labels;
use palette::Palette;
use pen::Pen;
pub use tools::{Brush, Gait, Tool};

const CANVAS_ID: &str = "arena";

/// What the canvas remembers between frames.
#[derive(Default)]
pub struct Stage {
    pub needs_drawing: bool,
    pub afterimages: Afterimages,
    camera: Camera,
    labels: Labels,
    palette: Palette,
    drag: Option<Drag>,
    /// Where the tool would act, in yards.
    cursor: Option<Vec2>,
    /// The pointers that are down, with their places in pixels. Two of them pinch.
    touches: Vec<(i32, Vec2)>,
}

/// Everything that one frame is drawn from.
struct Frame<'a> {
    pen: Pen<'a>,
    camera: Camera,
    palette: &'a Palette,
    run: &'a Simulation,
    afterimages: &'a Afterimages,
    selection: Option<Selection>,
    /// From 0 at the tick before to 1 at the run's own.
    between_ticks: f32,
}

/// Draws a frame, if anything has changed.
pub fn draw(app: App, between_ticks: f32) -> Option<()> {
    let canvas: HtmlCanvasElement = document().get_element_by_id(CANVAS_ID)?.dyn_into().ok()?;
    let mut stage = app.stage.write_value();
    let stage = &mut *stage;
    let size = Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32);
    let pixel_ratio = window().device_pixel_ratio();
    let pixels = (size * pixel_ratio as f32).round();
    let is_resized = (canvas.width(), canvas.height()) != (pixels.x as u32, pixels.y as u32);
    let is_rethemed = stage.palette.follow_theme(&canvas);
    if !(std::mem::take(&mut stage.needs_drawing) || is_resized || is_rethemed) {
        return None;
    }
    if is_resized {
        canvas.set_width(pixels.x as u32);
        canvas.set_height(pixels.y as u32);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    let session = app.session.read_value();
    let run = session.timeline.run();
    stage.camera.frame(size, run.state.world.layout.half_size);
    let frame = Frame {
        pen: Pen::new(&context, pixel_ratio, size),
        camera: stage.camera,
        palette: &stage.palette,
        run,
        afterimages: &stage.afterimages,
        selection: app.selection.get_untracked(),
        between_ticks,
    };
    let labels = &mut stage.labels;
    frame.draw_ground(labels);
    frame.draw_flags(app.watched.get_untracked().as_deref(), labels);
    frame.draw_markers(labels);
    frame.draw_marks(labels);
    frame.draw_arrivals(labels);
    frame.draw_afterimages();
    app.with_watched(|watched| {
        frame.draw_perception(watched, app.tab.get_untracked() == Tab::Targets, labels);
        frame.draw_requests(watched, labels)
    });
    frame.draw_units(app.watched.get_untracked().as_deref(), labels);
    labels.draw(&frame);
    frame.draw_tool(app.tool.get_untracked(), stage.cursor, stage.drag.as_ref());
    Some(())
}
