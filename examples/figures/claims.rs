//! The scoring design's five claims, beside what generated fights give.

#[path = "../../tests/native/varied_fights.rs"]
mod varied_fights;

use rayon::prelude::*;

use crate::manual::{FIGURES, Manual};
use crate::runs::Runs;
use crate::{Outcome, Seeds};

const FIGHTS: u64 = 300;

/// A figure's name, the design's claim, the figure, and its decimal places.
type Claim = (&'static str, &'static str, fn(&Runs) -> f64, usize);

const CLAIMS: [Claim; 7] = [
    ("Deaths", "−52%", |it| it.count(|it| it.deaths) as f64, 0),
    ("Interrupts", "+73%", |it| it.count(|it| it.interrupts) as f64, 0),
    ("Damage per mana", "+34%", |it| it.sum(|it| it.mana_damage) / it.sum(|it| it.mana_spent), 1),
    (
        "Overhealing, %",
        "−46%",
        |it| 100.0 * it.sum(|it| it.overhealing) / it.sum(|it| it.healing + it.overhealing),
        1,
    ),
    ("Avoidable damage", "−75%", |it| it.sum(|it| it.avoidable_damage), 1),
    ("Won", "", |it| it.count(|it| it.won) as f64, 0),
    ("Casts landed", "", |it| it.count(|it| it.casts_landed) as f64, 0),
];

pub fn write(manual: Manual, seeds: &Seeds) -> Outcome {
    let [list, scores] = ["ordered", "utility"].map(|mode| {
        let numbers = (*seeds.start()..seeds.start() + FIGHTS).into_par_iter();
        Runs(numbers.map(|number| varied_fights::play_varied_fight(number, mode)).collect())
    });
    let rows = CLAIMS.map(|(name, claim, read, places)| {
        let (list, scores) = (read(&list), read(&scores));
        let change = match ((scores / list - 1.0) * 100.0).round() {
            0.0 => "0%".into(),
            percent => format!("{percent:+}%").replace('-', "−"),
        };
        format!("| {name} | {list:.places$} | {scores:.places$} | {change} | {claim} |")
    });
    manual.table(FIGURES, "| Figure | The list | Scores | Change | The design's claim |", &rows)
}
