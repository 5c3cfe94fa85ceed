//! How far turning, mirroring, moving, renaming and reordering change the tests' generated scenes.

#[path = "../../tests/native/fairness/scenes.rs"]
pub mod scenes;

use crate::manual::{FIGURES, Manual};
use crate::{Outcome, Seeds};

const SCENES: u64 = 20;
/// A small bias needs more seeds to show than the other figures have.
const SEEDS_FACTOR: u64 = 5;

pub fn write(manual: Manual, seeds: &Seeds) -> Outcome {
    let seeds = seeds.clone().count() as u64 * SEEDS_FACTOR;
    let all: Vec<_> = (0..SCENES).flat_map(|number| scenes::gaps_in(number, seeds)).collect();
    let row = |(change, _): (&str, _)| {
        let gaps = || all.iter().filter(|it| it.0 == change).map(|it| &it.1);
        let wins =
            gaps().filter(|it| it.figure == "won").map(|it| (it.means[0] - it.means[1]).abs());
        let errors = gaps().map(|it| it.errors).fold(0.0, f64::max);
        format!("| {change} | {:.1} | {errors:.1} |", wins.fold(0.0, f64::max) * 100.0)
    };
    let head =
        "| The scene is | Largest gap in wins, points | Largest gap of all, standard errors |";
    manual.table(FIGURES, head, &scenes::CHANGES.map(row))
}
