//! The arena outside its canvas: a picture or a clip for a slide, and the gallery's thumbnails.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use arbiter_arena::scenario::{Pane, Scenario};
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::PlaybackCommand;
use arena_workspace::state::titles::titles;
use arena_workspace::words;
use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::canvas_id;
use crate::app::App;
use crate::browser;
use crate::browser::recording::{Clip, png};
use crate::drawing::palette::Ink;
use crate::drawing::pen::Pen;
use crate::drawing::{CanvasState, DrawnFrame, action};

pub const CLIP_SECONDS: u32 = 8;
/// The height of the caption, in CSS pixels.
const CAPTION: f32 = 30.0;
/// A thumbnail shows a small scene this many ticks in, and a large one after a tenth of that.
const THUMBNAIL_TICKS: u32 = 110;
const LARGE_SCENE: usize = 90;

pub fn save_picture(app: App) {
    leptos::task::spawn_local(async move {
        let file = async { png(&compose(app, new_canvas()?)?).await }.await;
        deliver(app, file.map(|bytes| (bytes, "png")));
    });
}

/// Steps through the next seconds, and makes each tick a frame.
pub fn save_clip(app: App) {
    static IS_RECORDING: AtomicBool = AtomicBool::new(false);
    if IS_RECORDING.swap(true, Relaxed) {
        return;
    }
    leptos::task::spawn_local(async move {
        app.inform(format!("Recording the next {CLIP_SECONDS} s…"));
        let file = record_clip(app).await;
        app.notify(None);
        deliver(app, file.map(|bytes| (bytes, "webm")));
        IS_RECORDING.store(false, Relaxed);
    });
}

async fn record_clip(app: App) -> Option<Vec<u8>> {
    let canvas = compose(app, new_canvas()?)?;
    let (mut clip, first) = (Clip::start(&canvas, TICK_MS)?, app.playback.tick.get_untracked());
    for tick in first + 1..=first + CLIP_SECONDS * TICKS_PER_SECOND {
        app.send(PlaybackCommand::PauseAt(tick));
        while !app.read(|workspace| workspace.runs.session.is_caught_up()) {
            browser::next_frame().await;
        }
        browser::next_frame().await;
        clip.add(&compose(app, canvas.clone())?)?;
    }
    clip.finish().await
}

fn deliver(app: App, file: Option<(Vec<u8>, &str)>) {
    match file {
        Some((bytes, extension)) => app.download(&format!("arena.{extension}"), &bytes),
        None => app.warn("Nothing was saved: this browser could not make the file."),
    }
}

fn new_canvas() -> Option<HtmlCanvasElement> {
    document().create_element("canvas").ok()?.dyn_into().ok()
}

fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    canvas.get_context("2d").ok()??.dyn_into().ok()
}

/// The arenas side by side, each over a caption.
fn compose(app: App, whole: HtmlCanvasElement) -> Option<HtmlCanvasElement> {
    let found = |pane| {
        Some((
            pane,
            document().get_element_by_id(&canvas_id(pane))?.dyn_into::<HtmlCanvasElement>().ok()?,
        ))
    };
    let arenas: Vec<_> = Pane::BOTH.into_iter().filter_map(found).collect();
    let (first, ratio) = (&arenas.first()?.1, window().device_pixel_ratio());
    let one = Vec2::new(first.width() as f32, first.height() as f32) / ratio as f32;
    let size = Vec2::new(one.x * arenas.len() as f32, one.y + CAPTION);
    let pixels = (size * ratio as f32).round();
    if (whole.width(), whole.height()) != (pixels.x as u32, pixels.y as u32) {
        whole.set_width(pixels.x as u32);
        whole.set_height(pixels.y as u32);
    }
    let (context, palette, session) =
        (context_of(&whole)?, &app.canvas.read_value().palette, app.runs.session());
    let (pen, run) = (Pen::new(&context, ratio, size), session.timeline.run());
    pen.rectangle(Vec2::ZERO, size).fill(&palette[Ink::Floor], 1.0);
    for (index, (pane, arena)) in arenas.iter().enumerate() {
        let left = one.x * index as f32;
        context
            .draw_image_with_html_canvas_element_and_dw_and_dh(
                arena,
                left.into(),
                0.0,
                one.x.into(),
                one.y.into(),
            )
            .ok()?;
        let side =
            Some(format!(" · {}", titles(&session)[*pane])).filter(|_| session.rival.is_some());
        let caption = format!(
            "{}{} · {}",
            words::title(run.scenario()),
            side.unwrap_or_default(),
            words::time_of(run.tick())
        );
        pen.text(
            &caption,
            Vec2::new(left + one.x / 2.0, one.y + CAPTION / 2.0),
            &palette[Ink::Text],
            &palette[Ink::Floor],
        );
    }
    Some(whole)
}

/// Plays the beginning of a scenario, and draws it without words.
pub fn draw_thumbnail(canvas: &HtmlCanvasElement, scenario: Scenario) -> Option<()> {
    let (mut run, mut stage) = (Simulation::new(scenario), CanvasState::default());
    let is_large = run.world().units().count() > LARGE_SCENE;
    for _ in 0..THUMBNAIL_TICKS / if is_large { 10 } else { 1 } {
        run.step();
        stage.afterimages[Pane::Left].observe(&run);
    }
    let size = Vec2::new(canvas.width() as f32, canvas.height() as f32);
    stage.palette.follow_theme(canvas);
    stage.camera.keep_in_view(&action::places(&run, None));
    stage.camera.frame(size, run.world().half_size(), [Vec2::ZERO; 2], 1.0);
    let (context, labels) = (context_of(canvas)?, &mut stage.labels[Pane::Left]);
    let frame = DrawnFrame {
        pen: Pen::new(&context, 1.0, size),
        camera: stage.camera,
        palette: &stage.palette,
        run: &run,
        afterimages: &stage.afterimages[Pane::Left],
        selection: None,
        between_ticks: 1.0,
    };
    frame.draw_ground(labels);
    frame.draw_cells(false, labels);
    frame.draw_sight(None, labels);
    frame.draw_flags(None, labels);
    frame.draw_markers(labels);
    frame.draw_afterimages();
    frame.draw_casts(labels);
    frame.draw_units(None, labels);
    Some(())
}
