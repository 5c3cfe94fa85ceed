//! What a run costs: the work of its next tick, and the memory of a copy. Both are estimates.

use std::collections::BTreeMap;

use glam::Vec2;

use super::Simulation;
use crate::scenario::InputError;
use crate::world::crowds::MOST_SEEN;
use crate::world::{Hazard, UnitId};

/// Yards to a side. A unit's neighbours are in its own cell and the eight round it.
const CELL_SIZE: f32 = 32.0;
/// A wall is quick to look past, so this many of them count as one neighbour.
const WALLS_PER_NEIGHBOUR: u64 = 4;

/// A bot's body, mind, arbiter, copies in the snapshot, and detectors. An enemy takes less.
const BYTES_PER_UNIT: usize = 4 << 10;
/// What a run takes with nothing in it: settings, metrics and the watched bot's record.
const BYTES_PER_RUN: usize = 16 << 10;
const BYTES_PER_TASK: usize = 128;
/// A placement that waits, perhaps with a unit that has yet to be made.
const BYTES_PER_WAIT: usize = 1 << 10;
/// An entry in a map by name, whose value is shared or small.
const BYTES_PER_NAME: usize = 48;

/// What is in one cell.
#[derive(Default)]
struct Tally {
    units: u64,
    /// The units that look at other units, which puppets do not.
    lookers: u64,
    /// The hazards that the engine can take a sample of…
    circles: u64,
    /// …and those that a unit has to measure one by one.
    other_hazards: u64,
}

impl Simulation {
    /// Refuses a run whose next tick would take seconds, because its units have too many neighbours.
    ///
    /// The run itself never asks. A caller that must stay responsive does, between ticks.
    /// [`limits`](crate::scenario::limits) has the `limit` of the page, and that of the command line.
    pub fn check_load(&self, limit: u64) -> Result<(), InputError> {
        let cause = || {
            format!(
                "too much is too close together: its units have {} neighbours in all, \
                 counting units, hazards and walls, and the limit is {limit}",
                self.load()
            )
        };
        if self.is_load_over(limit) { Err(InputError::new("scene", cause())) } else { Ok(()) }
    }

    /// Quick for a scene that is too small to be, however its things stand.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_load_over(&self, limit: u64) -> bool {
        let world = &self.state.world;
        let circles = world
            .hazards
            .iter()
            .filter(|it| it.is_fixed_circle() && !is_wide(it, world.now_ms))
            .count();
        let hazards = if circles == world.hazards.len() {
            circles.min(MOST_SEEN)
        } else {
            world.hazards.len()
        };
        let things = world.units.len().min(MOST_SEEN) + hazards + world.layout.walls.len();
        world.units.len() as u64 * things as u64 > limit && self.load() > limit
    }

    /// The number of neighbours of every unit, added up; see `docs/crowds.md`.
    fn load(&self) -> u64 {
        let world = &self.state.world;
        let cell = |at: Vec2| (at / CELL_SIZE).floor().to_array().map(|it| it as i32);
        let mut cells = BTreeMap::<[i32; 2], Tally>::new();
        for (id, unit) in &world.units {
            let tally = cells.entry(cell(unit.at)).or_default();
            tally.units += 1;
            tally.lookers += u64::from(self.state.bots.get(id).is_none_or(|bot| bot.has_brain));
        }
        // One hazard that reaches far makes every bot look at all hazards.
        let showing = || world.hazards.iter().filter(|it| it.is_showing(world.now_ms));
        let is_any_wide = showing().any(|it| is_wide(it, world.now_ms));
        let mut everywhere = world.layout.walls.most_in_one_place() as u64 / WALLS_PER_NEIGHBOUR;
        if is_any_wide {
            everywhere += showing().count() as u64;
        } else {
            for hazard in showing() {
                let tally = cells.entry(cell(hazard.at)).or_default();
                tally.circles += u64::from(hazard.is_fixed_circle());
                tally.other_hazards += u64::from(!hazard.is_fixed_circle());
            }
        }
        let load = |(&[x, y], own): (&[i32; 2], &Tally)| {
            let block = (x - 1..=x + 1).flat_map(|x| cells.range([x, y - 1]..=[x, y + 1]));
            let add = |[a, b, c]: [u64; 3], (_, it): (_, &Tally)| {
                [a + it.units, b + it.circles, c + it.other_hazards]
            };
            let ([units, circles, others], most) = (block.fold([0; 3], add), MOST_SEEN as u64);
            own.lookers * units.min(most) + own.units * (circles.min(most) + others + everywhere)
        };
        cells.iter().map(load).sum()
    }

    /// The memory that a copy takes, in bytes. Hazards and markers count twice, for the snapshot.
    pub(crate) fn footprint(&self) -> usize {
        let (state, world) = (&self.state, &self.state.world);
        BYTES_PER_RUN
            + world.units.len() * BYTES_PER_UNIT
            + world.threat_count() * size_of::<(UnitId, f32)>()
            + 2 * (size_of_val(&world.hazards[..]) + size_of_val(&world.markers[..]))
            + size_of_val(&world.marks[..])
            + size_of_val(&world.layout.walls[..])
            + world.layout.paths.iter().map(|path| size_of_val(&path[..])).sum::<usize>()
            + world.placing.waiting().count() * BYTES_PER_WAIT
            + state.server.scheduler.queued() * BYTES_PER_TASK
            + state.placed.change_count() * BYTES_PER_NAME
            + state.orders.footprint()
            + self.journal.footprint()
    }
}

fn is_wide(hazard: &Hazard, now_ms: u32) -> bool {
    hazard.extent(now_ms) > 4.0 * CELL_SIZE
}
