//! The ordinary fights, with and without the arbiter.

use arbiter_arena::scenario::Scenario;

use crate::manual::{FIGURES, Manual};
use crate::runs::{Runs, SECONDS};
use crate::{Outcome, Seeds};

const DIRECT: (&str, &str) = ("movement.mode", "direct");

pub fn write(manual: Manual, seeds: &Seeds) -> Outcome {
    let mut moving = Vec::new();
    for name in ["void-zone", "dungeon", "raid"] {
        let fight = Scenario::builtin(name)?;
        let play = |settings: &[_]| Runs::of(&fight, settings, seeds, SECONDS);
        let mut burnt = Vec::new();
        for order in ["ladder", "reversed", "shuffled"] {
            let runs = play(&[DIRECT, ("movement.call_order", order)])?;
            moving.push(movement_row([name, "Direct calls", order], &runs));
            burnt.push(runs.count(|it| it.hazard_deaths));
        }
        let (alone, usual) = (play(&[("movement.keep_out", "false")])?, play(&[])?);
        moving.push(movement_row([name, "Arbiter alone", "any"], &alone));
        moving.push(movement_row([name, "Arbiter and keep-out", "any"], &usual));
        if name == "void-zone" {
            let pattern = "fire kills {} of 800 bots in the worst order, {} in shuffled ones, and \
                {} in the best. Under the arbiter\nevery order gives the same fight, and it kills {}.";
            let arbitrated = usual.count(|it| it.hazard_deaths);
            manual.sentence(
                "README.md",
                pattern,
                &[&burnt[0], &burnt[2], &burnt[1], &arbitrated],
            )?;
        }
    }
    let head = "| Fight | Movement | Order | Won | Deaths | In fire | Health lost to fire | \
        Jitter | Dodges undone | Casts landed |";
    manual.table(FIGURES, head, &moving)
}

fn movement_row([name, title, order]: [&str; 3], runs: &Runs) -> String {
    format!(
        "| `{name}` | {title} | {order} | {} | {} | {} | {:.1} | {} | {} | {} |",
        runs.count(|it| it.won),
        runs.count(|it| it.deaths),
        runs.count(|it| it.hazard_deaths),
        runs.sum(|it| it.hazard_damage),
        runs.count(|it| it.jitter),
        runs.count(|it| it.dodges_undone),
        runs.count(|it| it.casts_landed),
    )
}
