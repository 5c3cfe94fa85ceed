//! What a run costs: the work of its next tick, and the memory of a copy. Both are estimates.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Simulation, State};
use crate::scenario::InputError;
use crate::world::crowds::MOST_SEEN;
use crate::world::{Hazard, Spell, Unit, UnitId};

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
struct CellLoad {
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
        match self.is_load_over(limit) {
            true => Err(too_dense(self.neighbours() + self.next_area_hits(), limit)),
            false => Ok(()),
        }
    }

    /// As [`check_load`](Self::check_load), for a caller that asks only at the start. It counts
    /// every area spell, since all may land on one tick.
    pub fn check_worst_load(&self, limit: u64) -> Result<(), InputError> {
        let load = self.neighbours()
            + self.area_hits(|_, unit| self.most_hit_by(unit, unit.archetype.spells.iter()));
        if load > limit { Err(too_dense(load, limit)) } else { Ok(()) }
    }

    /// Quick for a scene that is too small to be, however its things stand.
    #[doc(hidden)]
    pub fn is_load_over(&self, limit: u64) -> bool {
        let world = &self.state.world;
        let Some(left) = limit.checked_sub(self.next_area_hits()) else { return true };
        let most_with = |hazards: usize| {
            let each = world.units.len().min(MOST_SEEN) + hazards + world.layout.walls.len();
            world.units.len() as u64 * each as u64
        };
        // From the roughest bound to the count itself, which costs a tenth of a large tick.
        most_with(world.hazards.len()) > left
            && most_with(self.most_hazards_near_a_unit()) > left
            && self.neighbours() > left
    }

    /// An upper bound: nine cells, each as full as the fullest.
    fn most_hazards_near_a_unit(&self) -> usize {
        let world = &self.state.world;
        if world.hazards.iter().any(|it| is_wide(it, world.now_ms)) {
            return world.hazards.len();
        }
        let key =
            |[x, y]: [i32; 2]| u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned());
        let mut cells: Vec<u64> = world.hazards.iter().map(|it| key(cell(it.at))).collect();
        cells.sort_unstable();
        9 * cells.chunk_by(|a, b| a == b).map(<[u64]>::len).max().unwrap_or(0)
    }

    /// Of the spells that may land on the next tick. An enemy gives no notice of its own.
    fn next_area_hits(&self) -> u64 {
        let State { world, bots, .. } = &self.state;
        self.area_hits(|id, unit| match bots.get(id) {
            Some(bot) => {
                let ending = unit.cast.filter(|it| it.ends_ms <= world.now_ms).map(|it| it.slot);
                let spells = [ending, bot.intended_spell()].into_iter().flatten();
                self.most_hit_by(unit, spells.map(|slot| unit.spell(slot)))
            }
            None => self.most_hit_by(unit, unit.archetype.spells.iter()),
        })
    }

    fn area_hits(&self, hits_of: impl Fn(UnitId, &Unit) -> u64) -> u64 {
        let casters =
            self.state.world.units.iter().filter(|(_, it)| it.is_alive() && !it.is_puppet);
        casters.map(|(id, unit)| hits_of(id, unit)).sum()
    }

    /// The units that the widest of these spells would hit.
    fn most_hit_by<'a>(&self, caster: &Unit, spells: impl Iterator<Item = &'a Spell>) -> u64 {
        let wide = spells.filter(|spell| spell.area.is_some());
        wide.map(|spell| self.state.world.area_hits(caster, spell) as u64).max().unwrap_or(0)
    }

    /// The number of neighbours of every unit, added up; see `docs/performance.md`.
    fn neighbours(&self) -> u64 {
        let world = &self.state.world;
        let mut cells = BTreeMap::<[i32; 2], CellLoad>::new();
        for (id, unit) in &world.units {
            let tally = cells.entry(cell(unit.at)).or_default();
            tally.units += 1;
            tally.lookers += u64::from(self.state.bots.get(id).is_none_or(|bot| bot.has_brain));
        }
        // One hazard that reaches far makes every bot look at all hazards.
        let showing = || world.hazards.iter().filter(|it| it.is_showing(world.now_ms));
        let mut everywhere = world.layout.walls.most_in_one_place() as u64 / WALLS_PER_NEIGHBOUR;
        if showing().any(|it| is_wide(it, world.now_ms)) {
            everywhere += showing().count() as u64;
        } else {
            showing().for_each(|hazard| cells.entry(cell(hazard.at)).or_default().hazards += 1);
        }
        let load = |(&[x, y], own): (&[i32; 2], &CellLoad)| {
            let block = (x - 1..=x + 1).flat_map(|x| cells.range([x, y - 1]..=[x, y + 1]));
            let add = |[a, b]: [u64; 2], (_, it): (_, &CellLoad)| [a + it.units, b + it.hazards];
            let [units, hazards] = block.fold([0; 2], add);
            own.lookers * units.min(MOST_SEEN as u64) + own.units * (hazards + everywhere)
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

fn too_dense(load: u64, limit: u64) -> InputError {
    let cause = format!(
        "too much is too close together: its units have {load} neighbours in all, \
         counting units, hazards and walls, and the limit is {limit}"
    );
    InputError::new("scene", cause)
}

fn cell(at: Vec2) -> [i32; 2] {
    (at / CELL_SIZE).floor().to_array().map(|it| it as i32)
}

fn is_wide(hazard: &Hazard, now_ms: u32) -> bool {
    hazard.extent(now_ms) > 4.0 * CELL_SIZE
}
