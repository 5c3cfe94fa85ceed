//! The challenges' solutions, and the mirror match's opponents.

use arbiter_arena::lab::{Entry, Results, Tournament};
use arbiter_arena::scenario::{BrainFile, Scenario};
use arbiter_arena::sim::{TICKS_PER_SECOND, Winner};
use arbiter_arena::teaching::Lesson;
use rayon::prelude::*;

use crate::fairness::scenes::turn;
use crate::manual::{FIGURES, Manual};
use crate::runs::{Runs, SECONDS, as_json};
use crate::{Outcome, Seeds};

const TOURNAMENTS: &str = "docs/lab.md";

pub fn write(manual: Manual, seeds: &Seeds) -> Outcome {
    challenges(manual, seeds)?;
    evenness(manual, seeds)?;
    opponents(manual, seeds)
}

fn challenges(manual: Manual, seeds: &Seeds) -> Outcome {
    let mut rows = Vec::new();
    for lesson in Lesson::all().iter().filter(|it| it.is_challenge()) {
        let seconds =
            as_json(&lesson.start())["assignment"]["seconds"].as_u64().unwrap_or_default();
        let wins = |it| Runs::of(&it, &[], seeds, seconds as u32).map(|it| it.count(|it| it.won));
        let (usual, solved) = (wins(lesson.start())?, wins(lesson.solution())?);
        rows.push(format!("| `{}` | {usual} | {solved} |", lesson.name()));
    }
    manual.table(FIGURES, "| Challenge | The default | The solution |", &rows)
}

fn evenness(manual: Manual, seeds: &Seeds) -> Outcome {
    let usual = |name| {
        let file = format!(r#"{{"version": 1, "name": "{name}"}}"#);
        Entry::new(name, BrainFile::from_bytes(file.as_bytes()))
    };
    let (_, results) = league(&Scenario::builtin("mirror")?, vec![usual("A"), usual("B")], seeds)?;
    let count =
        |side| results.runs(0).iter().filter(|it| it.outcome.map(|it| it.winner) == side).count();
    let [blue, red, drawn] = [Some(Winner::Blue), Some(Winner::Red), None].map(count);
    manual.sentence(
        TOURNAMENTS,
        "blue wins {} of them, red {}, and {} are drawn",
        &[&blue, &red, &drawn],
    )
}

fn opponents(manual: Manual, seeds: &Seeds) -> Outcome {
    let mirror = Scenario::builtin("mirror")?;
    let mut turned = as_json(&mirror);
    turn(&mut turned);
    let ranking = |scenario: &Scenario| -> Outcome<_> {
        let entries = BrainFile::builtins().map(|it| Entry::new("built in", Ok(it))).collect();
        let (tournament, results) = league(scenario, entries, seeds)?;
        Ok(tournament.standings(&results).ranking())
    };
    let (as_written, turned) =
        (ranking(&mirror)?, ranking(&Scenario::from_json(&turned.to_string())?)?);
    let mut rows = Vec::new();
    for own in as_written {
        let other = turned.iter().find(|it| it.brain == own.brain).ok_or("a brain is missing")?;
        let (name, counts) = (
            own.brain.to_lowercase(),
            [own.rank, own.wins, own.draws, own.losses, other.rank, other.wins],
        );
        rows.push(format!("| `{name}` | {} |", counts.map(|it| it.to_string()).join(" | ")));
    }
    manual.table(
        TOURNAMENTS,
        "| Brain | Rank | Won | Drawn | Lost | Rank, turned | Won, turned |",
        &rows,
    )
}

fn league(
    scenario: &Scenario,
    entries: Vec<Entry>,
    seeds: &Seeds,
) -> Outcome<(Tournament, Results)> {
    let (tournament, batch) =
        Tournament::new(scenario, entries, seeds.clone(), SECONDS * TICKS_PER_SECOND)?;
    let runs = batch.trials().collect::<Vec<_>>().into_par_iter().map(|it| it.run()).collect();
    Ok((tournament, batch.finish(runs)))
}
