//! Where the action is, for the camera to frame.

use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{MarkerKind, Unit};
use glam::Vec2;

/// In a scene of no more units than this, all of it matters.
const SMALL_SCENE: usize = 8;

/// The places to keep in view. None means the whole arena, as when nobody is fighting.
pub fn places(run: &Simulation, watched: Option<&str>) -> Vec<Vec2> {
    let (world, now_ms) = (run.world(), run.world().now_ms());
    let is_fighting = |unit: &Unit| unit.is_alive() && unit.is_in_combat(now_ms);
    let is_small = world.units().count() <= SMALL_SCENE;
    if run.outcome().is_none() && !world.units().values().any(is_fighting) {
        return Vec::new();
    }
    let is_shown = |unit: &&Unit| {
        let is_left = run.outcome().is_some() && unit.is_alive();
        is_small || is_left || is_fighting(unit) || watched == Some(&unit.name)
    };
    let markers = world
        .markers()
        .iter()
        .filter(|it| it.kind == MarkerKind::Flag || is_small && it.kind != MarkerKind::Graveyard)
        .map(|it| it.at);
    let hazards = world
        .hazards()
        .iter()
        .filter(|it| is_small && it.name.is_some())
        .map(|it| it.origin(now_ms));
    world.units().values().filter(is_shown).map(|it| it.at).chain(markers).chain(hazards).collect()
}
