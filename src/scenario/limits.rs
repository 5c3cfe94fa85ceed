//! The most that a scenario may ask for. Anything more is refused before memory is taken for it.

use crate::world::fields;

/// Bytes of scenario, in a file or unpacked from a link.
pub const BYTES: usize = 8 * 1024 * 1024;
/// Bots and enemies, after `count` and `repeat`.
pub const UNITS: u64 = 50_000;
/// Hazards, after `repeat`.
pub const HAZARDS: u64 = 50_000;
/// Walls, after `repeat`.
pub const WALLS: u64 = 10_000;
/// Markers, after `repeat`.
pub const MARKERS: u64 = 1000;
/// Mechanics of one enemy, and its phases.
pub const MECHANICS: u64 = 32;
/// Places in one order's path.
pub const PATH_PLACES: u64 = 1000;
/// Events.
pub const EVENTS: u64 = 100_000;
/// Events that edit a thing's properties.
pub const EDITS: u64 = 5000;
/// Yards to a side of the arena.
pub const ARENA_SIDE: f64 = fields::WIDEST_YARDS;
/// Any time or duration, and the length of a run: 24 hours.
pub const TIME_MS: u32 = fields::LONGEST_MS;
/// The last tick of a run.
pub const TICKS: u32 = TIME_MS / crate::world::TICK_MS;
/// Characters in a name.
pub const NAME_CHARS: usize = fields::NAME_CHARS;
/// Characters in an assignment's text.
pub const ASSIGNMENT_CHARS: usize = 10_000;
/// Seeds that an assignment is marked on.
pub const ASSIGNMENT_SEEDS: usize = 50;
/// Seconds in each of those runs.
pub const ASSIGNMENT_SECONDS: u32 = 600;
/// The number of a worker.
pub(super) const WORKERS: u32 = 64;
/// Spheres in one body.
pub const SPHERES: usize = 16;
/// Bytes of a configuration file.
pub const CONF_BYTES: usize = 2 * 1024 * 1024;
/// The neighbours of all units, added up, above which the page does not play on.
pub const PAGE_LOAD: u64 = 4_000_000;
/// The same for the command line, which has no tab to lock, and checks only the start of a run.
pub const COMMAND_LOAD: u64 = 20_000_000;
/// Runs in one batch.
pub const RUNS: u64 = 100_000;
/// Entries of one tournament.
pub const ENTRIES: u64 = 100;
/// A scenario's own classes.
pub const CLASSES: u64 = 32;
/// A scenario's brains.
pub const BRAINS: u64 = 64;
/// Abilities of one kit.
pub const ABILITIES: u64 = 32;
/// Effects of one spell.
pub const EFFECTS: u64 = 8;
/// Considerations in one list.
pub const CONSIDERATIONS: u64 = 8;
/// Conditions in one list, with those inside `any` and `not`.
pub const CONDITIONS: u64 = 16;
/// Rules of one brain.
pub const RULES: u64 = 16;
/// Entries of a rule's `who`.
pub const WHO: u64 = 32;
/// Places in a rule's route, or in a mechanic's sequence.
pub const ROUTE_PLACES: u64 = 32;

/// A number of ticks that a script has given.
#[doc(hidden)]
pub fn whole_ticks(place: &str, value: f64) -> Result<u32, super::InputError> {
    let is_valid = value.fract() == 0.0 && (0.0..=TICKS.into()).contains(&value);
    let cause = format!("it has to be a whole number from 0 to {TICKS}");
    is_valid.then_some(value as u32).ok_or_else(|| super::InputError::new(place, cause))
}
