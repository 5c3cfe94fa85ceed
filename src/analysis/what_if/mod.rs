//! Advice that has been tried; see `docs/why.md`.
//!
//! A [`Remedy`] is one change to a scenario. An [`Inquiry`] plays the fight again with each of
//! some remedies, and reports only what came of that. Its reruns are made by whoever asks: here and
//! now, or by a page's workers. "Why not?" tries its changes from a checkpoint, with [`watch_for`].

mod candidates;
mod inquiry;
mod remedy;
mod rerun;
mod tally;
mod variations;

pub(super) use candidates::{adjustments, steadyings, suspects};
pub(crate) use inquiry::Remedied;
pub use inquiry::at_once;
pub use inquiry::{Inquiry, Reruns, TriedRemedy};
pub use remedy::Remedy;
pub(super) use remedy::{FAULTS, PRIORITIES};
pub use rerun::{Observation, Rerun, RerunKind};
pub(super) use tally::SeedTally;
pub(crate) use variations::{Variation, variations};

use crate::sim::Simulation;

/// Plays a copy of a run on, and gives the first thing that `look` finds after any of some ticks.
pub(crate) fn watch_for<T>(
    mut run: Simulation,
    ticks: u32,
    mut look: impl FnMut(&Simulation) -> Option<T>,
) -> Option<T> {
    (0..ticks).find_map(|_| {
        run.step();
        look(&run)
    })
}
