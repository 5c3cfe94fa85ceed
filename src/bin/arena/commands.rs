//! What each command does.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use arbiter_arena::scenario::{InputError, Link, Scenario, Setting, Settings, limits};
use arbiter_arena::scoring::{Category, Scorer, Values};
use arbiter_arena::sim::{Simulation, Trace};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::arguments::{Arguments, Command};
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
        Command::Run { scenario, ticks, seed, trace, .. } => {
            let mut scenario = open(scenario, arguments)?.scenario;
            if let Some(seed) = *seed {
                scenario.set_seed(seed);
            }
            let mut run = Simulation::new(scenario);
            if !trace.is_empty() {
                return Ok(print_trace(&mut run, *ticks, trace, out)?);
            }
            run.run(*ticks);
            let report = run.report();
            print(arguments, &report, || tables::report(&report), out)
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
            let opened = open(scenario, arguments)?;
            let mut run = Simulation::new(opened.scenario);
            run.run(opened.tick);
            let mut link = run.link();
            link.selected = opened.selected;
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

/// Reads a file, a link or a built-in, and applies `--set` to it.
fn open(source: &str, arguments: &Arguments) -> Result<Link, InputError> {
    let path = Path::new(source);
    let is_builtin = Scenario::builtin_names().contains(&source);
    let looks_like_path = path.extension().is_some() || path.components().count() > 1;
    let mut link = if is_builtin {
        Link::new(Scenario::builtin(source)?)
    } else if Link::is_link(source) && !path.is_file() {
        Link::parse(source)?
    } else if looks_like_path || path.exists() {
        Link::new(read(path)?)
    } else {
        // It fails, and suggests the name that was meant.
        Link::new(Scenario::builtin(source)?)
    };
    if link.revision != Link::current_revision() {
        eprintln!("note: another revision of the engine made this link, so the fight may differ");
    }
    for (key, value) in arguments.overrides() {
        link.scenario.set(key, value).map_err(|error| error.within("--set"))?;
    }
    Ok(link)
}

fn read(path: &Path) -> Result<Scenario, InputError> {
    let mut bytes = Vec::new();
    // One byte over the limit is enough to refuse it.
    File::open(path)
        .and_then(|file| file.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(path.display(), format!("cannot read it: {error}")))?;
    Scenario::from_bytes(&bytes).map_err(|error| error.within(path.display()))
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
