//! Live scans, which snapshots replaced: each cell of the map has a lock, and the workers that scan
//! compete for it with the main thread that moves the units. See `docs/perception.md`.
//!
//! Scans take their cells in one fixed order, so they never deadlock each other. The main thread's
//! order is that of a unit's step, old cell and then new, which is the opposite half of the time.

mod threads;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;
use slotmap::SecondaryMap;

use crate::bots::Tuning;
use crate::scheduling::Micros;
use crate::world::{UnitId, World};
pub use threads::LockHolder;
pub use threads::Standoff;
use threads::{ThreadJob, contend};

/// Microseconds for which the main thread holds a cell, for each unit in it.
const UPDATE_US: u64 = 20;
/// Microseconds for which a scan reads a cell: this much, and as much again for each unit in it.
const READ_US: u64 = 1;

/// Cells sort row by row, which is the order in which scans lock them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

/// What one update reads.
pub(super) struct ScanReads {
    pub bot: UnitId,
    pub centre: Vec2,
    pub range: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Locks {
    /// Each unit's cell, as the main thread last filed it.
    cells: SecondaryMap<UnitId, Cell>,
    /// What each of this tick's scans lost to waiting.
    waits: SecondaryMap<UnitId, Micros>,
    pub deadlocks: u64,
    /// The main thread's worst wait in this tick.
    pub standoff: Option<Standoff>,
    /// The last deadlock, with the game time of its tick.
    pub last_deadlock: Option<(u32, Standoff)>,
}

impl Cell {
    /// A side, in yards. The cells of a snapshot are as large.
    pub const SIZE: f32 = 32.0;

    fn of(at: Vec2) -> Self {
        let corner = (at / Self::SIZE).floor();
        Self { row: corner.y as i32, column: corner.x as i32 }
    }
}

impl Locks {
    /// Plays one tick's locking out, and returns the time that the main thread loses.
    pub(super) fn play_tick(
        &mut self,
        world: &World,
        scans: &[ScanReads],
        workers: usize,
        tuning: &Tuning,
    ) -> Micros {
        let before = std::mem::take(&mut self.cells);
        // For each cell: the units that are filed in it, and the cells that some have walked into.
        let mut occupied = BTreeMap::<Cell, (u64, Vec<Cell>)>::new();
        for &id in world.turns().iter() {
            let new = Cell::of(world.units[id].at);
            let old = before.get(id).copied().unwrap_or(new);
            let (units, exits) = occupied.entry(old).or_default();
            *units += 1;
            exits.extend((new != old).then_some(new));
            self.cells.insert(id, new);
        }
        let job = |steps| ThreadJob { steps, afterwards: Micros(0) };
        let main = occupied.iter().flat_map(|(&old, (units, exits))| {
            let refile = move |&new| job(vec![(old, Micros(UPDATE_US)), (new, Micros(UPDATE_US))]);
            [job(vec![(old, Micros(units * UPDATE_US))])]
                .into_iter()
                .chain(exits.iter().map(refile))
        });
        let read = |cell| (cell, Micros(READ_US * (1 + occupied.get(&cell).map_or(0, |it| it.0))));
        let scan = |scan: &ScanReads| {
            let [low, high] = [-scan.range, scan.range].map(|it| Cell::of(scan.centre + it));
            let cells = (low.row..=high.row)
                .flat_map(|row| (low.column..=high.column).map(move |column| Cell { row, column }));
            ThreadJob {
                steps: cells.map(read).collect(),
                afterwards: Micros::from_ms(tuning.task_ms),
            }
        };
        let (main, jobs): (Vec<_>, Vec<_>) = (main.collect(), scans.iter().map(scan).collect());
        let result = contend(&main, &jobs, workers, Micros::from_ms(tuning.lock_timeout_ms));

        self.waits = scans.iter().map(|scan| scan.bot).zip(result.waits).collect();
        self.deadlocks += result.deadlocks;
        if let Some(deadlock) = result.worst.as_ref().filter(|it| it.is_deadlock()) {
            self.last_deadlock = Some((world.now_ms, deadlock.clone()));
        }
        self.standoff = result.worst;
        result.main_wait
    }

    /// A tick on which bots read snapshots, and so nothing is locked.
    pub(super) fn rest(&mut self) {
        self.cells.clear();
        self.waits.clear();
        self.standoff = None;
    }

    pub(super) fn wait_of(&self, bot: UnitId) -> Micros {
        self.waits.get(bot).copied().unwrap_or_default()
    }
}
