//! The arena in the page: when it is drawn, and what the pointer and the keys do in it.

pub mod dropping;
pub mod input;
pub mod tools;

use arbiter_arena::scenario::Pane;
use arbiter_arena::teaching::Control;
use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::drawing::Frame;
use crate::drawing::pen::Pen;
use crate::drawing::selection::Selection;
use crate::drawing::tool::Tool;
use crate::state::{App, Tab};

pub use input::{pick_tool, select_next_unit, zoom};

/// Draws each arena that is on the page, if anything has changed.
pub fn draw(app: App, between_ticks: f32) {
    let has_changed = std::mem::take(&mut app.canvas.write_value().needs_drawing);
    for pane in Pane::BOTH {
        draw_pane(app, pane, has_changed, between_ticks);
    }
}

fn draw_pane(app: App, pane: Pane, has_changed: bool, between_ticks: f32) -> Option<()> {
    let canvas: HtmlCanvasElement =
        document().get_element_by_id(&canvas_id(pane))?.dyn_into().ok()?;
    let mut stage = app.canvas.write_value();
    let stage = &mut *stage;
    let size =
        Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32) / app.layout.scale();
    let pixel_ratio = window().device_pixel_ratio() * f64::from(app.layout.scale());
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
    let session = app.runs.session.read_value();
    let run = session.in_pane(pane)?.run();
    if session.rival.is_none() || app.runs.ghosts.get_untracked() {
        stage.camera.action = None;
    } else if stage.drag.is_none() {
        let worlds =
            Pane::BOTH.into_iter().filter_map(|it| Some(session.in_pane(it)?.run().world()));
        for world in worlds {
            let units = world.units().values().filter(|it| it.is_alive()).map(|it| it.at);
            stage.camera.keep_in_view(units.chain(world.markers().iter().map(|it| it.at)));
        }
    }
    stage.camera.frame(size, session.timeline.run().world().half_size());
    let is_edited = pane == session.pane() || session.edits_both;
    let frame = Frame {
        pen: Pen::new(&context, pixel_ratio, size),
        camera: stage.camera,
        palette: &stage.palette,
        run,
        afterimages: &stage.afterimages[pane],
        selection: app
            .selected
            .item
            .get_untracked()
            .filter(|it| pane == session.pane() || matches!(it, Selection::Thing(_))),
        between_ticks,
    };
    let (labels, watched) = (&mut stage.labels[pane], app.selected.bot.get_untracked());
    frame.draw_ground(labels);
    let tab = app.layout.tab.get_untracked();
    frame.draw_cells(tab == Tab::Placement || app.tools.tool.get_untracked() == Tool::Cell, labels);
    frame.draw_bodies();
    frame.draw_waiting(labels);
    frame.draw_flags(watched.as_deref(), labels);
    frame.draw_markers(labels);
    frame.draw_marks(labels);
    frame.draw_arrivals(labels);
    frame.draw_afterimages();
    if let Some(rival) = session.in_pane(pane.other()).filter(|_| app.runs.ghosts.get_untracked()) {
        let afterimages = &stage.afterimages[pane.other()];
        let ghosts = Frame { run: rival.run(), afterimages, selection: None, ..frame };
        ghosts.draw_as_ghosts(&frame, watched.as_deref(), labels);
    }
    app.runs.with_watched_in(pane, |watched| {
        if untrack(|| app.shows(Control::Targets)) {
            frame.draw_perception(watched, tab == Tab::Targets, labels);
        }
        frame.draw_requests(watched, labels)
    });
    frame.draw_units(watched.as_deref(), labels);
    frame.draw_locks(matches!(tab, Tab::Server | Tab::Targets), labels);
    frame.draw_staleness(tab == Tab::Server, labels);
    labels.draw(&frame);
    if is_edited {
        frame.draw_tool(app.tools.tool.get_untracked(), stage.cursor, stage.drag.as_ref());
    }
    Some(())
}

pub fn canvas_id(pane: Pane) -> String {
    format!("arena-{pane}")
}
