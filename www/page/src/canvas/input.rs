//! The canvas element, with its pointer, wheel and key handling.

use arbiter_arena::scenario::{EventAction, Pane};
use arena_workspace::Command;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Tab;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::state::tools::Tool;
use glam::Vec2;
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};
use leptos::prelude::*;

use super::dropping::let_go;
use super::{canvas_id, tools};
use crate::app::App;
use crate::browser;
use crate::browser::input::flicks::prevent_fling;
use crate::browser::input::repeats;
use crate::drawing::drag::{Drag, Grip};
use crate::drawing::picking::{Hit, ShapePart};
use crate::drawing::{CanvasState, picking};

/// A press that moves fewer pixels than this is a click.
const CLICK_PIXELS: f32 = 4.0;

pub fn arena_canvas(app: App, pane: Pane) -> AnyView {
    let pointer_shape = RwSignal::new("default");
    view! {
        <canvas
            id=canvas_id(pane)
            tabindex="0"
            role="application"
            aria-label="The arena. Arrow keys move the selection or the tool; N selects the next unit."
            style:cursor=move || {
                if app.selected.tool.get() == Tool::Select {
                    pointer_shape.get()
                } else {
                    "crosshair"
                }
            }
            on:pointerdown=move |event| press(app, pane, &event)
            on:pointermove=move |event| pointer_shape.set(move_pointer(app, pane, &event))
            on:pointerup=move |event| release(app, &event)
            on:pointercancel=move |_| change_canvas(app, cancel_drag)
            on:pointerleave=move |_| change_canvas(app, |stage| stage.cursor = None)
            on:touchmove=prevent_fling
            on:wheel=move |event| scroll(app, &event)
            on:focus=move |_| app.focus_pane(pane)
            on:keydown=move |event| key(app, pane, &event)
        />
    }
    .into_any()
}

/// Also puts the keyboard in the arena, so that the arrows and Enter work at once.
pub fn pick_tool(app: App, tool: Tool) {
    app.send(ViewCommand::PickTool(tool));
    change_canvas(app, |stage| stage.drag = None);
    browser::focus(".arena-card.focused canvas");
}

/// Zooms by a factor, or with `None` to fit the arena.
pub fn zoom(app: App, factor: Option<f32>) {
    change_canvas(app, |CanvasState { camera, .. }| match factor {
        Some(factor) => camera.zoom(factor, camera.size / 2.0),
        None => camera.is_fitting = true,
    });
}

pub fn select_next_unit(app: App) {
    let selected = app.selected.item.get_untracked();
    let next = app.runs.with_run(|run| {
        let all =
            || run.world().units().iter().map(|(_, unit)| SelectedItem::Entity(unit.name.clone()));
        all().skip_while(|it| Some(it) != selected.as_ref()).nth(1).or_else(|| all().next())
    });
    app.send(ViewCommand::Select(next));
}

fn press(app: App, pane: Pane, event: &PointerEvent) {
    app.focus_pane(pane);
    let pixels = pixels(app, event);
    // Without capture a drag merely ends at the canvas's edge.
    let _ = event_target::<web_sys::Element>(event).set_pointer_capture(event.pointer_id());
    let (from, is_pinch) = change_canvas(app, |stage| {
        stage.touches.retain(|_| !event.is_primary());
        stage.touches.push((event.pointer_id(), pixels));
        (*stage.cursor.insert(stage.camera.to_world(pixels)), stage.touches.len() > 1)
    });
    let uses_tool = event.button() == 0 && !is_pinch;
    let grip = if uses_tool {
        tools::press(app, app.selected.tool.get_untracked(), from)
    } else {
        Some(Grip::View)
    };
    if !matches!(grip, None | Some(Grip::View)) {
        app.send(Command::BeginGesture);
    }
    change_canvas(app, |stage| {
        stage.drag = grip.map(|grip| Drag { grip, from, has_moved: is_pinch })
    });
}

/// Returns the pointer's shape for where it now is.
fn move_pointer(app: App, pane: Pane, event: &PointerEvent) -> &'static str {
    let pixels = pixels(app, event);
    let (camera, is_dragging) =
        change_canvas(app, |CanvasState { camera, drag, touches, cursor, .. }| {
            let other = touches.iter().find(|(id, _)| *id != event.pointer_id()).map(|&(_, at)| at);
            let own = touches.iter_mut().find(|(id, _)| *id == event.pointer_id());
            if let (Some(drag), Some((_, last))) = (&mut *drag, own) {
                drag.has_moved |= camera.to_screen(drag.from).distance(pixels) > CLICK_PIXELS;
                if let Some(other) = other {
                    camera.zoom(
                        pixels.distance(other).max(1.0) / last.distance(other).max(1.0),
                        other,
                    );
                } else if drag.has_moved && matches!(drag.grip, Grip::View) {
                    camera.pan(pixels - *last);
                }
                *last = pixels;
                drag.pass_through(camera.to_world(pixels));
            }
            *cursor = Some(camera.to_world(pixels));
            (*camera, drag.is_some())
        });
    let selection = app.selected.item.get_untracked();
    let session = app.runs.session();
    let run = session.in_pane(pane).unwrap_or(&session.timeline).run();
    match picking::entity_at(run, selection.as_ref(), camera, camera.to_world(pixels)) {
        _ if is_dragging => "grabbing",
        Some(_) if !untrack(|| app.is_building()) => "pointer",
        Some(Hit::Fixture { part, .. }) if part != ShapePart::Whole => "nwse-resize",
        Some(_) => "grab",
        None => "default",
    }
}

/// The gesture ends after this, in `shell/visit.rs`, and only then is the work saved.
fn release(app: App, event: &PointerEvent) {
    let (drag, at) = change_canvas(app, |stage| {
        stage.touches.retain(|(id, _)| *id != event.pointer_id());
        (stage.drag.take(), stage.camera.to_world(pixels(app, event)))
    });
    match drag {
        Some(Drag { has_moved: false, .. }) if repeats::is_repeated_press() => {}
        Some(Drag { grip: Grip::View, has_moved: false, .. }) if event.button() == 0 => {
            app.send(ViewCommand::Select(None))
        }
        Some(drag) => let_go(app, &drag, at),
        // Not on the press, or the arena would shrink under the pointer.
        None if app.layout.is_calm.get_untracked() && is_on_unit(app, at) => {
            app.send(ViewCommand::OpenTab(Tab::Decisions));
        }
        None => {}
    }
}

fn is_on_unit(app: App, at: Vec2) -> bool {
    let camera = app.canvas.read_value().camera;
    app.runs.with_run(|run| picking::unit_at(run, camera, at)).is_some()
}

fn cancel_drag(stage: &mut CanvasState) {
    stage.drag = None;
    stage.touches.clear();
}

fn scroll(app: App, event: &WheelEvent) {
    // Inside another page, the plain wheel is that page's. A pinch on a touchpad comes with Ctrl.
    if app.layout.framing.is_embedded && !event.ctrl_key() && !event.meta_key() {
        return;
    }
    event.prevent_default();
    let lines = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
    let factor = libm::expf(-(event.delta_y() as f32 * lines).clamp(-200.0, 200.0) * 0.002);
    change_canvas(app, |stage| stage.camera.zoom(factor, pixels(app, event)));
}

fn key(app: App, pane: Pane, event: &KeyboardEvent) {
    let tool = app.selected.tool.get_untracked();
    let direction = match &event.key()[..] {
        "ArrowLeft" => Vec2::NEG_X,
        "ArrowRight" => Vec2::X,
        "ArrowUp" => Vec2::Y,
        "ArrowDown" => Vec2::NEG_Y,
        "Enter" if tool != Tool::Select => Vec2::ZERO,
        _ => return,
    };
    event.prevent_default();
    app.focus_pane(pane);
    let shift = direction * if event.shift_key() { 5.0 } else { 1.0 };
    if tool == Tool::Select {
        match grip_on_selection(app).filter(|_| untrack(|| app.is_building())) {
            Some(grip) => let_go(app, &Drag { grip, from: Vec2::ZERO, has_moved: true }, shift),
            None => change_canvas(app, |stage| stage.camera.pan(shift * Vec2::new(-20.0, 20.0))),
        }
        return;
    }
    let from = change_canvas(app, |CanvasState { cursor, camera, .. }| {
        *cursor.insert(cursor.unwrap_or(camera.to_world(camera.size / 2.0)) + shift)
    });
    if direction == Vec2::ZERO
        && let Some(grip) = tools::press(app, tool, from)
    {
        let_go(app, &Drag { grip, from, has_moved: false }, from);
    }
}

fn grip_on_selection(app: App) -> Option<Grip> {
    let hit = match app.selected.item.get_untracked()? {
        SelectedItem::Event(event) => match app.runs.event(event)?.action {
            EventAction::Order(order) => Hit::Flag { event, at: order.place()?.into() },
            _ => return None,
        },
        SelectedItem::Entity(name) => app.runs.with_run(|run| match run.world().find(&name) {
            Some(id) => Hit::Unit {
                name,
                look: (&run.world().units()[id]).into(),
                at: run.world().units()[id].at,
            },
            None => Hit::Fixture { name, part: ShapePart::Whole },
        }),
    };
    tools::grip_on(app, hit)
}

fn change_canvas<T>(app: App, change: impl FnOnce(&mut CanvasState) -> T) -> T {
    let mut stage = app.canvas.write_value();
    stage.needs_drawing = true;
    change(&mut stage)
}

fn pixels(app: App, event: &MouseEvent) -> Vec2 {
    Vec2::new(event.offset_x() as f32, event.offset_y() as f32) / app.layout.scale()
}
