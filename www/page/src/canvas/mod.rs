//! The arena in the page: when it is drawn, and what the pointer and the keys do in it.

pub mod dropping;
pub mod input;
pub mod pictures;
pub mod tools;

use arbiter_arena::scenario::Pane;
use arbiter_arena::teaching::PageControl;
use arena_workspace::state::layout::{Tab, Toggle};
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::state::tools::Tool;
use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::app::App;
use crate::browser;
use crate::drawing::pen::Pen;
use crate::drawing::{DrawnFrame, action};

pub use input::{pick_tool, select_next_unit, zoom};

/// The share of its way that the camera goes in one frame of play.
const EASE: f32 = 0.06;

/// Draws each arena that is on the page, if anything has changed.
pub fn draw(app: App) {
    let between_ticks = app.read(|workspace| workspace.playback.between_ticks);
    let has_changed = std::mem::take(&mut app.canvas.write_value().needs_drawing);
    // Two arenas share the camera, and only the first may move it.
    let mut may_ease = true;
    for pane in Pane::BOTH {
        may_ease &=
            untrack(|| draw_pane(app, pane, has_changed, between_ticks, may_ease)).is_none();
    }
}

fn draw_pane(
    app: App,
    pane: Pane,
    has_changed: bool,
    between_ticks: f32,
    may_ease: bool,
) -> Option<()> {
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
    let session = app.runs.session();
    let run = session.in_pane(pane)?.run();
    let (is_calm, cards) = (browser::prefers_calm(), cards_over(&canvas, app.layout.scale()));
    let is_following = app.layout.is_on(Toggle::Following) && !app.is_building();
    if stage.drag.is_none() {
        let (runs, watched) =
            (Pane::BOTH.into_iter().filter_map(|it| session.in_pane(it)), app.selected.bot.get());
        let places = runs
            .filter(|_| is_following)
            .flat_map(|it| action::places(it.run(), watched.as_deref()));
        stage.camera.keep_in_view(&places.collect::<Vec<_>>());
    }
    let ease =
        if app.playback.is_playing.get() && !is_calm { EASE * f32::from(may_ease) } else { 1.0 };
    let covered = if app.is_building() { [Vec2::ZERO; 2] } else { covered(&canvas, size) };
    stage.needs_drawing |=
        stage.camera.frame(size, session.timeline.run().world().half_size(), covered, ease);
    let is_edited = pane == session.pane() || session.edits_both;
    let frame = DrawnFrame {
        pen: Pen::new(&context, pixel_ratio, size),
        camera: stage.camera,
        palette: &stage.palette,
        run,
        afterimages: &stage.afterimages[pane],
        selection: app
            .selected
            .item
            .get_untracked()
            .filter(|it| pane == session.pane() || matches!(it, SelectedItem::Entity(_))),
        between_ticks,
    };
    let (labels, watched) = (&mut stage.labels[pane], app.selected.bot.get_untracked());
    for (centre, half_size) in cards {
        labels.keep_clear(centre, half_size);
    }
    frame.draw_ground(labels);
    let tab = app.layout.tab.get_untracked();
    frame.draw_cells(
        tab == Tab::Placement || app.selected.tool.get_untracked() == Tool::Cell,
        labels,
    );
    frame.draw_sight(watched.as_deref(), labels);
    frame.draw_bodies();
    frame.draw_waiting(labels);
    frame.draw_flags(watched.as_deref(), labels);
    frame.draw_markers(labels);
    frame.draw_marks(labels);
    frame.draw_arrivals(labels);
    frame.draw_afterimages();
    // A comparison and a lesson on something else are clearer without them.
    let has_spots =
        app.layout.is_on(Toggle::Spots) && session.rival.is_none() && app.shows(PageControl::Brain);
    if has_spots {
        app.runs.with_decision_in(pane, |watched| frame.draw_spots(watched, labels));
    }
    if app.layout.is_on(Toggle::Blows) {
        frame.draw_casts(labels);
        frame.draw_blows(&stage.blows[pane], is_calm, labels);
    }
    if let Some(rival) =
        session.in_pane(pane.other()).filter(|_| app.layout.is_overlaid.get_untracked())
    {
        let afterimages = &stage.afterimages[pane.other()];
        let outlines = DrawnFrame { run: rival.run(), afterimages, selection: None, ..frame };
        outlines.draw_in_outline(&frame, watched.as_deref(), labels);
    }
    app.runs.with_decision_in(pane, |watched| {
        if app.shows(PageControl::Targets) {
            frame.draw_perception(watched, tab == Tab::Targets, labels);
        }
        frame.draw_requests(watched, labels)
    });
    frame.draw_units(watched.as_deref(), labels);
    frame.draw_locks(matches!(tab, Tab::Server | Tab::Targets), labels);
    frame.draw_staleness(tab == Tab::Server, labels);
    labels.draw(&frame);
    if let Some(cursor) = stage.cursor.filter(|_| has_spots && stage.drag.is_none()) {
        app.runs.with_decision_in(pane, |watched| frame.draw_spot_arithmetic(watched, cursor));
    }
    if is_edited {
        frame.draw_tool(app.selected.tool.get_untracked(), stage.cursor, stage.drag.as_ref());
    }
    Some(())
}

/// The centre and the half size of each card that lies over a canvas, in its pixels.
fn cards_over(canvas: &HtmlCanvasElement, scale: f32) -> Vec<(Vec2, Vec2)> {
    let (own, cards) = (
        canvas.get_bounding_client_rect(),
        canvas.parent_element().map(|it| browser::all_in(&it, ".card")),
    );
    let place = |card: web_sys::Element| {
        let it = card.get_bounding_client_rect();
        let half = Vec2::new(it.width() as f32, it.height() as f32) / 2.0;
        (
            (Vec2::new((it.x() - own.x()) as f32, (it.y() - own.y()) as f32) + half) / scale,
            half / scale,
        )
    };
    cards.into_iter().flatten().map(place).collect()
}

/// The pixels at the top left and the bottom right that are left to frames. `hud.css` says how many.
fn covered(canvas: &HtmlCanvasElement, size: Vec2) -> [Vec2; 2] {
    let style = window().get_computed_style(canvas).ok().flatten();
    let read = |name| style.as_ref()?.get_property_value(name).ok()?.trim().parse().ok();
    let [left, top, bottom] = ["--covered-left", "--covered-top", "--covered-bottom"]
        .map(|name| read(name).unwrap_or(0.0));
    [Vec2::new(left, top).min(size / 3.0), Vec2::new(0.0, bottom).min(size / 2.0)]
}

pub fn canvas_id(pane: Pane) -> String {
    format!("arena-{pane}")
}
