//! What each command does.

use std::io::{self, Write};

use arbiter_arena::analysis::{findings, under_each_strategy};
use arbiter_arena::scenario::{InputError, Link, Scenario, Setting, Settings};
use arbiter_arena::scoring::{Category, Scorer, Values};
use arbiter_arena::sim::{Simulation, Trace};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::arguments::{Arguments, Command, RunOptions};
use crate::marks::Sheet;
use crate::opening::open;
use crate::tables;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    match &arguments.command {
        Command::Run { scenario, run: RunOptions { ticks, seed }, trace, .. } => {
            let mut run = Simulation::new(seeded(scenario, *seed, arguments)?);
            if !trace.is_empty() {
                return Ok(print_trace(&mut run, *ticks, trace, out)?);
            }
            run.run(*ticks);
            let report = run.report();
            print(arguments, &report, || tables::report(&report), out)
        }
        Command::Findings { scenario, run: RunOptions { ticks, seed }, .. } => {
            let found = findings(seeded(scenario, *seed, arguments)?, *ticks);
            print(arguments, &found, || tables::findings(&found), out)
        }
        Command::Strategies { scenario, run: RunOptions { ticks, seed }, .. } => {
            let scenario = seeded(scenario, *seed, arguments)?;
            let runs = under_each_strategy(&scenario).map(|(strategy, scenario)| {
                let mut run = Simulation::new(scenario);
                run.run(*ticks);
                (strategy.to_string(), json!(run.report().metrics))
            });
            let metrics: Map<_, _> = runs.collect();
            print(arguments, &metrics, || tables::strategies(&metrics), out)
        }
        Command::Check { assignment, answers, csv, .. } => {
            let sheet = Sheet::mark(assignment, answers, arguments)?;
            if *csv {
                sheet.write_csv(out)?;
            } else {
                print(arguments, &sheet.rows, || sheet.table(), out)?;
            }
            out.flush()?;
            Ok(sheet.verdict()?)
        }
        Command::Score { role, context, values, .. } => {
            let scorer = settings(None, arguments)?.scorer(*role, *context);
            let given = |category| values.iter().rfind(|(named, _)| *named == category);
            let values = Values::from_fn(|category| given(category).map_or(0.0, |it| it.1));
            print(arguments, &score(&scorer, &values), || tables::score(&scorer, &values), out)
        }
        Command::Settings { scenario, .. } => {
            let settings = settings(scenario.as_deref(), arguments)?;
            let entry =
                |setting: &Setting| (setting.key().to_owned(), json!(settings.get(setting)));
            let all: Map<_, _> = Setting::all().iter().map(entry).collect();
            print(arguments, &all, || tables::settings(&settings), out)
        }
        Command::Link { scenario, .. } => {
            let mut link = open(scenario, arguments)?;
            let mut run = Simulation::new(link.scenario.clone());
            run.run(link.tick);
            (link.checksum, link.revision) =
                (Some(run.checksum()), Link::current_revision().into());
            Ok(writeln!(out, "{}", link.fragment())?)
        }
        Command::List { .. } => {
            settings(None, arguments)?;
            let titled = |name| Ok((name, Scenario::builtin(name)?.title().to_owned()));
            let rows = Scenario::builtin_names().into_iter().map(titled);
            let rows: Vec<_> = rows.collect::<Result<_, InputError>>()?;
            let entries: Vec<_> =
                rows.iter().map(|(name, title)| json!({"name": name, "title": title})).collect();
            print(arguments, &entries, || tables::list(&rows), out)
        }
    }
}

fn seeded(source: &str, seed: Option<u64>, arguments: &Arguments) -> Result<Scenario, InputError> {
    let mut scenario = open(source, arguments)?.scenario;
    seed.into_iter().for_each(|seed| scenario.set_seed(seed));
    Ok(scenario)
}

fn settings(scenario: Option<&str>, arguments: &Arguments) -> Result<Settings, InputError> {
    if let Some(scenario) = scenario {
        return Ok(open(scenario, arguments)?.scenario.settings());
    }
    let mut settings = Settings::default();
    for (key, value) in arguments.overrides() {
        settings.set(key, value).map_err(|error| error.within("--set"))?;
    }
    Ok(settings)
}

fn score(scorer: &Scorer, values: &Values) -> Value {
    let round = |points: f32| (f64::from(points) * 1000.0).round() / 1000.0;
    let points = |(category, &value): (Category, _)| {
        (category.to_string(), round(scorer.term(category, value).points).into())
    };
    let categories: Map<_, _> = values.iter().map(points).collect();
    json!({"total": round(scorer.total(values)), "categories": categories})
}

fn print_trace(
    run: &mut Simulation,
    ticks: u32,
    traces: &[Trace],
    out: &mut impl Write,
) -> io::Result<()> {
    for _ in 0..ticks {
        let mut written = Ok(());
        run.step_traced(traces, |event| {
            if written.is_ok() {
                written = print_json(&event, out);
            }
        });
        written?;
    }
    Ok(())
}

fn print(
    arguments: &Arguments,
    value: &impl Serialize,
    table: impl FnOnce() -> String,
    out: &mut impl Write,
) -> Result<(), Failure> {
    Ok(if arguments.json { print_json(value, out) } else { writeln!(out, "{}", table()) }?)
}

fn print_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
