//! What each command does.

use std::io::{self, Write};

use arbiter_arena::analysis::{deaths, findings, under_each_strategy};
use arbiter_arena::scenario::{Conf, Fate, InputError, Link, Profile, Scenario, Setting, Settings};
use arbiter_arena::scoring::{Category, Scorer, Values};
use arbiter_arena::sim::{Simulation, Trace};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::arguments::{Arguments, CliCommand, RunOptions};
use crate::batches::batch;
use crate::changes::{Changes, read_conf};
use crate::marks::MarksTable;
use crate::opening::{check_load, open, open_to_play};
use crate::tables;
use crate::tournaments::tournament;
use crate::tuning::tune;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Threshold(String),
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let changes = &Changes::read(arguments)?;
    match &arguments.command {
        CliCommand::Run { scenario, run: RunOptions { ticks, seed }, trace, .. } => {
            let mut run = Simulation::new(seeded(scenario, *seed, changes)?);
            if !trace.is_empty() {
                return Ok(print_trace(&mut run, *ticks, trace, out)?);
            }
            run.run(*ticks);
            let report = run.report();
            print(arguments, &report, || tables::report(&report), out)
        }
        CliCommand::Findings { scenario, run: RunOptions { ticks, seed }, .. } => {
            let found = findings(seeded(scenario, *seed, changes)?, *ticks);
            print(arguments, &found, || tables::findings(&found), out)
        }
        CliCommand::Deaths { scenario, rescues, run: RunOptions { ticks, seed }, .. } => {
            let scenario = seeded(scenario, *seed, changes)?;
            let mut recaps = deaths(scenario.clone(), *ticks);
            recaps
                .par_iter_mut()
                .take(*rescues)
                .for_each(|recap| recap.look_for_rescue(scenario.clone()));
            print(arguments, &recaps, || tables::deaths(&recaps), out)
        }
        CliCommand::Strategies { scenario, run: RunOptions { ticks, seed }, .. } => {
            let scenario = seeded(scenario, *seed, changes)?;
            let runs = under_each_strategy(&scenario).map(|(strategy, scenario)| {
                let mut run = Simulation::new(scenario);
                run.run(*ticks);
                (strategy.to_string(), json!(run.report().metrics))
            });
            let metrics: Map<_, _> = runs.collect();
            print(arguments, &metrics, || tables::strategies(&metrics), out)
        }
        CliCommand::Batch { options, .. } => batch(options, changes, arguments.json, out),
        CliCommand::Tune { options, .. } => tune(options, changes, arguments.json, out),
        CliCommand::Tournament { options, .. } => tournament(options, changes, arguments.json, out),
        CliCommand::Conf { file, all, .. } => {
            let conf = read_conf(file)?;
            let notes: Vec<_> =
                conf.notes().iter().filter(|note| *all || note.fate != Fate::Foreign).collect();
            let lines = || {
                notes
                    .iter()
                    .map(ToString::to_string)
                    .chain([conf.summary()])
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            print(arguments, &json!({"summary": conf.summary(), "notes": notes}), lines, out)
        }
        CliCommand::Export { scenario, mend, .. } => {
            let settings = settings(scenario.as_deref(), changes)?;
            if arguments.json {
                return export_profile(&settings, out);
            }
            export(&settings, changes, *mend, out)
        }
        CliCommand::Check { assignment, answers, csv, .. } => {
            let sheet = MarksTable::mark(assignment, answers, changes)?;
            let printed = match csv {
                true => write!(out, "{}", sheet.csv()).map_err(Failure::from),
                false => print(arguments, &sheet.rows, || sheet.table(), out),
            };
            conclude(printed, sheet.verdict().map_err(Failure::from), out)
        }
        CliCommand::Score { role, context, values, .. } => {
            let scorer = settings(None, changes)?.scorer(*role, *context);
            let given = |category| values.iter().rfind(|(named, _)| *named == category);
            let values = Values::from_fn(|category| given(category).map_or(0.0, |it| it.1));
            print(arguments, &score(&scorer, &values), || tables::score(&scorer, &values), out)
        }
        CliCommand::Settings { scenario, .. } => {
            let settings = settings(scenario.as_deref(), changes)?;
            let entry =
                |setting: &Setting| (setting.key().to_owned(), json!(settings.get(setting)));
            let all: Map<_, _> = Setting::all().iter().map(entry).collect();
            print(arguments, &all, || tables::settings(&settings), out)
        }
        CliCommand::Link { scenario, .. } => {
            let mut link = open(scenario, changes)?;
            if link.tick > 0 {
                check_load(&link.scenario, changes)?;
            }
            let mut run = Simulation::new(link.scenario.clone());
            run.run(link.tick);
            link.checksum = Some(run.checksum());
            link.revision = Link::current_revision().into();
            Ok(writeln!(out, "{}", link.fragment())?)
        }
        CliCommand::List { .. } => {
            let titled = |name| Ok((name, Scenario::builtin(name)?.title().to_owned()));
            let rows = Scenario::builtin_names().into_iter().map(titled);
            let rows: Vec<_> = rows.collect::<Result<_, InputError>>()?;
            let entries: Vec<_> =
                rows.iter().map(|(name, title)| json!({"name": name, "title": title})).collect();
            print(arguments, &entries, || tables::list(&rows), out)
        }
    }
}

/// Ends a command that has a verdict. That counts for more than output which nobody read.
pub fn conclude(
    printed: Result<(), Failure>,
    verdict: Result<(), Failure>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let printed = printed.and_then(|()| Ok(out.flush()?));
    verdict.and(printed)
}

fn seeded(source: &str, seed: Option<u64>, changes: &Changes) -> Result<Scenario, InputError> {
    let mut scenario = open_to_play(source, changes)?;
    if let Some(seed) = seed {
        scenario.set_seed(seed);
    }
    Ok(scenario)
}

fn settings(scenario: Option<&str>, changes: &Changes) -> Result<Settings, InputError> {
    Ok(open(scenario.unwrap_or("empty"), changes)?.scenario.settings())
}

fn export(
    settings: &Settings,
    changes: &Changes,
    mend: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut caveats = changes.last_conf().unwrap_or(&Conf::empty()).caveats(settings);
    if mend {
        caveats.misread.clear();
    }
    for sentence in caveats.sentences() {
        eprintln!("note: {sentence}");
    }
    if !caveats.misread.is_empty() {
        eprintln!("note: --mend mends what would be misread.");
    }
    let file = match changes.last_conf() {
        Some(conf) if mend => conf.mended(settings),
        Some(conf) => conf.rewritten(settings),
        None => Conf::write(settings).into_bytes(),
    };
    Ok(out.write_all(&file)?)
}

fn export_profile(settings: &Settings, out: &mut impl Write) -> Result<(), Failure> {
    let lost: Vec<_> = settings.changed().filter(|it| !it.is_weight()).map(Setting::key).collect();
    if !lost.is_empty() {
        eprintln!("note: A profile holds weights alone, and has no place for {}.", lost.join(", "));
    }
    Ok(write!(out, "{}", Profile::of("Exported", settings).to_json())?)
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

pub fn print_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
