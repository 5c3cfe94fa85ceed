//! The arena: drawing it, and what the pointer and the keys do in it.

mod afterimages;
mod camera;
mod cells;
mod crowding;
mod distant;
mod drag;
mod ghosts;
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
mod staleness;
mod tools;
mod units;

use enum_map::EnumMap;
use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::app::{App, Selection, Tab};
use crate::scenario::Pane;
use crate::sim::Simulation;
use crate::teaching::Control;
use afterimages::Afterimages;
use camera::Camera;
use drag::Drag;
pub use drag::inside_arena;
pub use input::{arena_canvas, pick_tool, select_next_unit, zoom};
use labels::Labels;
use palette::Palette;
use pen::Pen;
pub use tools::{Brush, Gait, Tool};

/// What the canvases remember between frames. Two arenas share one camera.
#[derive(Default)]
pub struct Stage {
    pub needs_drawing: bool,
    pub afterimages: EnumMap<Pane, Afterimages>,
    camera: Camera,
    labels: EnumMap<Pane, Labels>,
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

/// Draws each arena that is on the page, if anything has changed.
pub fn draw(app: App, between_ticks: f32) {
    let has_changed = std::mem::take(&mut app.stage.write_value().needs_drawing);
    for pane in Pane::BOTH {
        draw_pane(app, pane, has_changed, between_ticks);
    }
}

fn draw_pane(app: App, pane: Pane, has_changed: bool, between_ticks: f32) -> Option<()> {
    let canvas: HtmlCanvasElement =
        document().get_element_by_id(&canvas_id(pane))?.dyn_into().ok()?;
    let mut stage = app.stage.write_value();
    let stage = &mut *stage;
    let size = Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32) / app.scale();
    let pixel_ratio = window().device_pixel_ratio() * f64::from(app.scale());
    let pixels = (size * pixel_ratio as f32).round();
    let is_resized = (canvas.width(), canvas.height()) != (pixels.x as u32, pixels.y as u32);
    // The other arena has to be drawn again too.
    stage.needs_drawing |= stage.palette.follow_theme(&canvas);
    if !(has_changed || is_resized || stage.needs_drawing) {
        return None;
    }
    if is_resized {
        canvas.set_width(pixels.x as u32);
        canvas.set_height(pixels.y as u32);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    let session = app.session.read_value();
    let run = session.in_pane(pane)?.run();
    if session.rival.is_none() || app.ghosts.get_untracked() {
        stage.camera.action = None;
    } else if stage.drag.is_none() {
        let worlds =
            Pane::BOTH.into_iter().filter_map(|it| Some(&session.in_pane(it)?.run().state.world));
        for world in worlds {
            let units = world.units.values().filter(|it| it.is_alive()).map(|it| it.at);
            stage.camera.keep_in_view(units.chain(world.markers.iter().map(|it| it.at)));
        }
    }
    stage.camera.frame(size, session.timeline.run().state.world.layout.half_size);
    let is_edited = pane == session.pane() || session.edits_both;
    let frame = Frame {
        pen: Pen::new(&context, pixel_ratio, size),
        camera: stage.camera,
        palette: &stage.palette,
        run,
        afterimages: &stage.afterimages[pane],
        selection: app
            .selection
            .get_untracked()
            .filter(|it| pane == session.pane() || matches!(it, Selection::Thing(_))),
        between_ticks,
    };
    let (labels, watched) = (&mut stage.labels[pane], app.watched.get_untracked());
    frame.draw_ground(labels);
    let tab = app.tab.get_untracked();
    frame.draw_cells(tab == Tab::Placement || app.tool.get_untracked() == Tool::Cell, labels);
    frame.draw_bodies();
    frame.draw_waiting(labels);
    frame.draw_flags(watched.as_deref(), labels);
    frame.draw_markers(labels);
    frame.draw_marks(labels);
    frame.draw_arrivals(labels);
    frame.draw_afterimages();
    if let Some(rival) = session.in_pane(pane.other()).filter(|_| app.ghosts.get_untracked()) {
        let afterimages = &stage.afterimages[pane.other()];
        let ghosts = Frame { run: rival.run(), afterimages, selection: None, ..frame };
        ghosts.draw_as_ghosts(&frame, watched.as_deref(), labels);
    }
    app.with_watched_in(pane, |watched| {
        if untrack(|| app.shows(Control::Targets)) {
            frame.draw_perception(watched, tab == Tab::Targets, labels);
        }
        frame.draw_requests(watched, labels)
    });
    frame.draw_units(watched.as_deref(), labels);
    frame.draw_staleness(tab == Tab::Server, labels);
    labels.draw(&frame);
    if is_edited {
        frame.draw_tool(app.tool.get_untracked(), stage.cursor, stage.drag.as_ref());
    }
    Some(())
}

fn canvas_id(pane: Pane) -> String {
    format!("arena-{pane}")
}
