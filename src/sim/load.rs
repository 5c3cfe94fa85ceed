//! What a run costs: the work of its next tick, and the memory of a copy. Both are estimates.

use std::collections::BTreeMap;

use glam::Vec2;

use super::Simulation;
use crate::scenario::InputError;
use crate::world::UnitId;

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
    hazards: u64,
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
        let things = world.units.len() + world.hazards.len() + world.layout.walls.len();
        world.units.len() as u64 * things as u64 > limit && self.load() > limit
    }

    /// The number of neighbours of every unit, added up; see `docs/performance.md`.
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
        let is_any_wide = showing().any(|it| it.extent(world.now_ms) > 4.0 * CELL_SIZE);
        let mut everywhere = world.layout.walls.most_in_one_place() as u64 / WALLS_PER_NEIGHBOUR;
        if is_any_wide {
            everywhere += showing().count() as u64;
        } else {
            showing().for_each(|hazard| cells.entry(cell(hazard.at)).or_default().hazards += 1);
        }
        let load = |(&[x, y], own): (&[i32; 2], &Tally)| {
            let block = (x - 1..=x + 1).flat_map(|x| cells.range([x, y - 1]..=[x, y + 1]));
            let near = block.map(|(_, near)| own.lookers * near.units + own.units * near.hazards);
            near.sum::<u64>() + own.units * everywhere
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
