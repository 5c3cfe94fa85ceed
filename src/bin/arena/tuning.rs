//! `arena tune`.

use std::io::Write;

use arbiter_arena::lab::{Batch, Tuner};
use serde_json::{Map, json};

use crate::batches::{Effort, metric, verdict};
use crate::changes::Changes;
use crate::commands::{Failure, print_json};
use crate::opening::open_to_play;
use crate::tables::table;

#[derive(clap::Args)]
pub struct TuneOptions {
    /// A file, a built-in's name or a link
    scenario: String,
    /// The metric to improve
    #[arg(long, default_value = "seconds_dead", value_parser = metric)]
    goal: String,
    /// The weights that may move: keys, or their starts, such as scoring.role.healer
    #[arg(long, value_name = "KEYS", value_delimiter = ',', default_value = "scoring.weight")]
    weights: Vec<String>,
    /// Rounds of 16 candidates
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u16).range(1..=1000))]
    generations: u16,
    /// Seeds to train on
    #[arg(long, value_name = "N", default_value = "8")]
    seeds: u64,
    /// Other seeds to test the result on
    #[arg(long, value_name = "N", default_value = "50")]
    test_seeds: u64,
    /// The seed of the search itself
    #[arg(long, value_name = "N", default_value = "1")]
    search_seed: u64,
    #[command(flatten)]
    effort: Effort,
}

pub fn tune(
    options: &TuneOptions,
    changes: &Changes,
    is_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (scenario, goal) = (open_to_play(&options.scenario, changes)?, &options.goal);
    let (before, groups) =
        (scenario.settings(), options.weights.iter().map(String::as_str).collect::<Vec<_>>());
    let mut tuner = Tuner::new(
        Batch::new(scenario, 1..=options.seeds, options.effort.ticks)?,
        goal,
        &groups,
        options.search_seed,
    )?;
    // So that a bad number is refused before the search, and not after it.
    tuner.test_batch(options.test_seeds)?;
    for _ in 0..options.generations {
        let results = options.effort.threads.run(tuner.next_batch()?)?;
        tuner.learn(&results);
    }
    let test = options.effort.threads.run(tuner.test_batch(options.test_seeds)?)?;
    let (start, tuned, change) =
        (test.mean(0, goal)?, test.mean(1, goal)?, test.difference(1, goal)?);
    if is_json {
        let settings: Map<_, _> = tuner
            .values()
            .into_iter()
            .map(|(setting, value)| (setting.key().into(), json!(value)))
            .collect();
        return Ok(print_json(
            &json!({"settings": settings, "start": start, "tuned": tuned, "difference": change}),
            out,
        )?);
    }
    let rows = tuner
        .values()
        .into_iter()
        .map(|(it, value)| [it.key().into(), before.get(it).to_string(), value.to_string()]);
    let outcome = [[goal.clone(), start.to_string(), tuned.to_string(), verdict(change)]];
    let tables = [
        table(["Weight", "Was", "Tuned"], rows),
        table(["On unseen seeds", "Was", "Tuned", "Change"], outcome.into_iter()),
    ];
    Ok(writeln!(out, "{}", tables.join("\n\n"))?)
}
