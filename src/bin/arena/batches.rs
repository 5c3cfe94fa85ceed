//! `arena batch`.

use std::io::Write;

use arbiter_arena::analysis::what_if::{Observation, Rerun, Reruns};
use arbiter_arena::lab::{Batch, Estimate, Results};
use arbiter_arena::scenario::InputError;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::arguments::{pair, ticks};
use crate::changes::Changes;
use crate::commands::{Failure, conclude, print_json};
use crate::opening::{check_load, open_to_play, open_unchanged};
use crate::tables::table;

#[derive(clap::Args)]
pub struct BatchOptions {
    /// A file, a built-in's name or a link
    scenario: String,
    /// Run seeds 1 to N
    #[arg(long, value_name = "N", default_value = "100")]
    seeds: u64,
    #[command(flatten)]
    effort: Effort,
    /// Also run this scenario as it is, without --brain, --conf, --profile and --set
    #[arg(long, value_name = "SCENARIO")]
    against: Vec<String>,
    /// Also run with each of these values of one setting
    #[arg(long, value_name = "KEY=VALUE,…", value_parser = pair)]
    sweep: Vec<(String, String)>,
    /// Halve, double or switch each setting that begins so, and rank them by their effect on --metric
    #[arg(long, value_name = "KEYS")]
    rank: Vec<String>,
    /// The metric for a sweep's table and a ranking
    #[arg(long, default_value = "deaths", value_parser = metric)]
    metric: String,
    /// Exit with 1 if the scenario's mean is so, such as 'deaths>0.1' or 'kills<1'
    #[arg(long, value_name = "CONDITION", value_parser = condition)]
    fail_if: Vec<BatchArm>,
    /// Print each run as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(clap::Args)]
pub struct Effort {
    /// Seconds of game time in each run
    #[arg(long = "seconds", value_name = "S", default_value = "60", value_parser = ticks,
        allow_negative_numbers = true)]
    pub ticks: u32,
    #[command(flatten)]
    pub threads: BatchThreads,
}

#[derive(clap::Args)]
pub struct BatchThreads {
    /// Threads to run on; by default, one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Clone)]
struct BatchArm {
    text: String,
    metric: String,
    holds: fn(&f64, &f64) -> bool,
    limit: f64,
}

pub fn batch(
    options: &BatchOptions,
    changes: &Changes,
    is_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut batch = Batch::new(
        open_to_play(&options.scenario, changes)?,
        1..=options.seeds,
        options.effort.ticks,
    )?;
    for source in &options.against {
        let rival = open_unchanged(source)?.scenario;
        check_load(&rival, changes)?;
        batch.add(&format!("{source:.40}"), rival)?;
    }
    for (key, values) in &options.sweep {
        values
            .split(',')
            .try_for_each(|value| batch.vary(key, value))
            .map_err(|error| error.within("--sweep"))?;
    }
    options
        .rank
        .iter()
        .try_for_each(|group| batch.vary_each(group))
        .map_err(|error| error.within("--rank"))?;
    let results = options.effort.threads.run(batch)?;
    let printed = if options.csv {
        write!(out, "{}", results.to_csv())
    } else if is_json {
        print_json(&results.to_json(), out)
    } else {
        let heading = match options.seeds {
            1 => "One seed, so there are no intervals".into(),
            seeds => format!("Means of {seeds} seeds, with 95% intervals"),
        };
        writeln!(out, " {heading}\n\n{}", summary(&results, options)?)
    };
    let verdict = options.fail_if.iter().try_for_each(|BatchArm { text, metric, holds, limit }| {
        let mean = results.mean(0, metric)?.mean;
        if holds(&mean, limit) {
            Err(Failure::Threshold(format!("{text} holds: the mean is {mean}")))
        } else {
            Ok(())
        }
    });
    conclude(printed.map_err(Failure::from), verdict, out)
}

impl BatchThreads {
    /// Runs a batch, with a progress bar if standard error is a terminal.
    pub fn run(&self, batch: Batch) -> Result<Results, InputError> {
        let trials: Vec<_> = batch.trials().collect();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left")
            .expect("the template is sound");
        let bar = ProgressBar::new(trials.len() as u64).with_style(style);
        let runs = self.pool()?.0.install(|| {
            trials.into_par_iter().map(|trial| trial.run()).inspect(|_| bar.inc(1)).collect()
        });
        bar.finish_and_clear();
        Ok(batch.finish(runs))
    }

    pub fn pool(&self) -> Result<ThreadedReruns, InputError> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        builder.build().map(ThreadedReruns).map_err(|error| InputError::new("--threads", error))
    }
}

pub struct ThreadedReruns(rayon::ThreadPool);

impl Reruns for ThreadedReruns {
    async fn make(&self, reruns: Vec<Rerun>) -> Result<Vec<Observation>, InputError> {
        Ok(self.0.install(|| reruns.par_iter().map(Rerun::run).collect()))
    }
}

pub fn verdict(difference: Estimate) -> String {
    match difference.doubt() {
        Some(doubt) => format!("{doubt}: {difference}"),
        None => difference.to_string(),
    }
}

fn summary(results: &Results, options: &BatchOptions) -> Result<String, InputError> {
    let (labels, metric): (Vec<_>, _) = (results.labels().collect(), &options.metric[..]);
    if !options.rank.is_empty() {
        let rows =
            results.ranking(metric)?.into_iter().map(|it| [it.label, verdict(it.difference)]);
        return Ok(table(["Setting".into(), format!("Change in {metric}")], rows));
    }
    let mut rows = Vec::new();
    if labels.len() > 2 {
        for (variant, &label) in labels.iter().enumerate() {
            let change = if variant == 0 {
                String::new()
            } else {
                verdict(results.difference(variant, metric)?)
            };
            rows.push(vec![label.into(), results.mean(variant, metric)?.to_string(), change]);
        }
        return Ok(table(["Variant", metric, "Change"], rows.into_iter()));
    }
    for metric in Results::metrics() {
        let means = (0..labels.len())
            .map(|variant| results.mean(variant, &metric))
            .collect::<Result<Vec<_>, _>>()?;
        let change =
            (labels.len() == 2).then(|| results.difference(1, &metric).map(verdict)).transpose()?;
        if means.iter().any(|it| it.mean != 0.0) || metric == "deaths" {
            rows.push(
                [metric]
                    .into_iter()
                    .chain(means.iter().map(Estimate::to_string))
                    .chain(change)
                    .collect(),
            );
        }
    }
    let header = ["Metric"]
        .into_iter()
        .chain(labels.iter().copied())
        .chain((labels.len() == 2).then_some("Change"));
    Ok(table(header.collect::<Vec<_>>(), rows.into_iter()))
}

pub fn metric(name: &str) -> Result<String, String> {
    let found = Results::metrics().find(|it| it.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| InputError::unknown("", "metric", name, Results::metrics()).cause)
}

fn condition(text: &str) -> Result<BatchArm, String> {
    type Test = fn(&f64, &f64) -> bool;
    let signs: [(&str, Test); 4] =
        [(">=", f64::ge), ("<=", f64::le), (">", f64::gt), ("<", f64::lt)];
    let found = signs.into_iter().find_map(|(sign, holds)| Some((text.split_once(sign)?, holds)));
    let ((name, limit), holds) =
        found.ok_or("it needs a metric, > or <, and a number, in quotes: 'deaths>0.1'")?;
    let limit = limit
        .trim()
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
        .ok_or(format!("{limit:?} is not a number"))?;
    Ok(BatchArm { text: text.into(), metric: metric(name)?, holds, limit })
}
