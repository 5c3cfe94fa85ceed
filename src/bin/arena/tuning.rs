//! `arena tune`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arbiter_arena::analysis::what_if::{Inquiry, at_once};
use arbiter_arena::lab::{Batch, Contest, ContestPurpose, Estimate, Results, Tuner};
use arbiter_arena::scenario::{BrainFile, InputError, Measure, Scenario};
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
    /// Tune the team's brain instead, and write it here: its curves, thresholds, priorities, weights
    /// and target rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["weights", "seeds"])]
    write_brain: Option<PathBuf>,
    /// Rounds of 16 candidates; with --write-brain, the most changes
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u16).range(1..=1000))]
    generations: u16,
    /// Seeds to train on
    #[arg(long, value_name = "N", default_value = "8")]
    seeds: u64,
    /// Other seeds to test the result on
    #[arg(long, value_name = "N", default_value = "50", value_parser = clap::value_parser!(u64).range(1..))]
    test_seeds: u64,
    /// The seed of the search itself
    #[arg(long, value_name = "N", default_value = "1")]
    search_seed: u64,
    #[command(flatten)]
    effort: Effort,
}

/// A tuned brain is tested on seeds from here on, which no search has used.
const FIRST_TEST_SEED: u64 = 1001;

pub fn tune(
    options: &TuneOptions,
    changes: &Changes,
    is_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let scenario = open_to_play(&options.scenario, changes)?;
    match &options.write_brain {
        Some(path) => tune_brain(scenario, path, options, is_json, out),
        None => tune_weights(scenario, options, is_json, out),
    }
}

/// Makes the change that helps most, again and again, until none clearly does.
fn tune_brain(
    start: Scenario,
    path: &Path,
    options: &TuneOptions,
    is_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (team, ticks) = (start.document().driven_team(), options.effort.ticks);
    let driven = start.document().every_bot().find(|it| it.team == team && it.brain.thinks());
    let no_bot =
        || InputError::new("scenario", format!("it has no {team} bot for a brain to drive"));
    let bot = driven.ok_or_else(no_bot)?.name;
    let purpose = match Measure::metric_named(&options.goal)? {
        Measure::Won => ContestPurpose::Win,
        metric => ContestPurpose::Improve(metric),
    };
    let contest = Contest { team, purpose, ticks };
    let last_seed = FIRST_TEST_SEED.saturating_add(options.test_seeds) - 1;
    let mut test = Batch::new(start.clone(), FIRST_TEST_SEED..=last_seed, ticks)?;
    let pool = options.effort.threads.pool()?;
    let bad_path = |error| InputError::new(path.display(), error);
    let write = |scenario: &Scenario| {
        let brain = BrainFile::new("Tuned", scenario.document().brain_of(&bot));
        std::fs::write(path, brain.to_json()).map_err(bad_path)
    };
    // A bad path is refused before the search. A file that is there stays until there is a result.
    match path.exists() {
        true => drop(File::options().append(true).open(path).map_err(bad_path)?),
        false => write(&start)?,
    }

    let (mut scenario, mut changes) = (start, Vec::new());
    for generation in 0..u64::from(options.generations) {
        let inquiry = Inquiry { scenario: Arc::new(scenario.clone()), task: None, reruns: &pool };
        let number = options.search_seed % 1_000_000 * 1000 + generation;
        let Some(best) = at_once(inquiry.suggest(&bot, &contest, number)).best.into_iter().next()
        else {
            break;
        };
        let mut document = scenario.document().clone();
        best.remedy.apply(&mut document);
        scenario = document.into_scenario()?;
        write(&scenario)?;
        changes.push(best.text);
    }
    write(&scenario)?;
    test.add("tuned", scenario)?;
    let (start, tuned, change) = before_and_after(&options.effort.threads.run(test)?, options)?;
    if is_json {
        let report =
            json!({"changes": changes, "start": start, "tuned": tuned, "difference": change});
        return Ok(print_json(&report, out)?);
    }
    if changes.is_empty() {
        changes.push("No change clearly helps.".into());
    }
    let outcome = outcome_table(options, (start, tuned, change));
    Ok(writeln!(out, "{}\n\n{outcome}", changes.join("\n"))?)
}

fn tune_weights(
    scenario: Scenario,
    options: &TuneOptions,
    is_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (before, groups) =
        (scenario.settings(), options.weights.iter().map(String::as_str).collect::<Vec<_>>());
    let mut tuner = Tuner::new(
        Batch::new(scenario, 1..=options.seeds, options.effort.ticks)?,
        &options.goal,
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
    let (start, tuned, change) = before_and_after(&test, options)?;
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
    let weights = match rows.len() {
        0 => "No candidate beats the weights that it began with.".into(),
        _ => table(["Weight", "Was", "Tuned"], rows),
    };
    Ok(writeln!(out, "{weights}\n\n{}", outcome_table(options, (start, tuned, change)))?)
}

/// The goal at the start and as tuned, and the difference.
type TestResult = (Estimate, Estimate, Estimate);

fn before_and_after(test: &Results, options: &TuneOptions) -> Result<TestResult, InputError> {
    let goal = &options.goal;
    Ok((test.mean(0, goal)?, test.mean(1, goal)?, test.difference(1, goal)?))
}

fn outcome_table(options: &TuneOptions, (start, tuned, change): TestResult) -> String {
    let row = [options.goal.clone(), start.to_string(), tuned.to_string(), verdict(change)];
    table(["On unseen seeds", "Was", "Tuned", "Change"], [row].into_iter())
}
