//! Draws a run on a canvas, and says what is under a point. It knows nothing of the page's state.

pub mod action;
pub mod afterimages;
pub mod blows;
pub mod camera;
pub mod casts;
pub mod cells;
pub mod crowding;
pub mod distant;
pub mod drag;
pub mod ground;
pub mod hazards;
pub mod labels;
pub mod locks;
pub mod markers;
pub mod overlays;
pub mod palette;
pub mod pen;
pub mod perception;
pub mod picking;
pub mod rival;
pub mod sight;
pub mod spots;
pub mod staleness;
pub mod units;

use arbiter_arena::scenario::Pane;
use arbiter_arena::sim::Simulation;
use enum_map::EnumMap;
use glam::Vec2;

use afterimages::Afterimages;
use arena_workspace::state::selection::SelectedItem;
use blows::Blows;
use camera::Camera;
use drag::Drag;
use labels::Labels;
use palette::Palette;
use pen::Pen;

/// What the canvases remember between frames. Two arenas share one camera.
#[derive(Default)]
pub struct CanvasState {
    pub needs_drawing: bool,
    pub afterimages: EnumMap<Pane, Afterimages>,
    pub blows: EnumMap<Pane, Blows>,
    pub camera: Camera,
    pub labels: EnumMap<Pane, Labels>,
    pub palette: Palette,
    pub drag: Option<Drag>,
    /// Where the tool would act, in yards.
    pub cursor: Option<Vec2>,
    /// The pointers that are down, with their places in pixels. Two of them pinch.
    pub touches: Vec<(i32, Vec2)>,
}

/// Everything that one frame is drawn from.
pub struct DrawnFrame<'a> {
    pub pen: Pen<'a>,
    pub camera: Camera,
    pub palette: &'a Palette,
    pub run: &'a Simulation,
    pub afterimages: &'a Afterimages,
    pub selection: Option<SelectedItem>,
    /// The frame's place in time, from 0 at the tick before to 1 at the run's own.
    pub between_ticks: f32,
}
