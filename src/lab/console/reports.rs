//! The console's answers.

use std::collections::BTreeMap;

use super::timing::time_arbitration;
use super::{ConsoleReport, USAGE};
use crate::analysis::words;
use crate::bots::Bot;
use crate::movement::Statistics;
use crate::sim::Simulation;
use crate::sorting::Sort;

impl ConsoleReport {
    /// `clock` gives real time, in milliseconds.
    pub fn text(&self, run: &Simulation, clock: impl FnMut() -> f64) -> String {
        let (state, options) = (&run.state, run.state.settings.tuning.log);
        let bot = |name| state.bots.get(state.world.find(name)?);
        match self {
            Self::Help => USAGE.map(|(form, does)| format!("{form:38}{does}")).join("\n"),
            Self::Global | Self::Stats(_) if !options.statistics => {
                "Statistics are off. The setting is log.statistics, or EnableStatistics in a file."
                    .into()
            }
            Self::Global => {
                let moving = state.bots.values().filter(|bot| bot.arbiter.is_moving()).count();
                let all: Vec<_> = state.bots.values().map(Bot::statistics).collect();
                let timing = time_arbitration(run, clock).map(|[mean, p95, p99]| {
                    format!("\nArbitration, on this computer: mean {mean:.2} µs, p95 {p95:.2} µs, p99 {p99:.2} µs")
                });
                format!(
                    "Active movements: {moving} of {} bots\n{}{}",
                    all.len(),
                    shares(&all, run),
                    timing.unwrap_or_default()
                )
            }
            Self::Stats(name) => shares(bot(name).map(Bot::statistics).as_slice(), run),
            Self::History(name) => {
                let rulings = bot(name).map(Bot::history).into_iter().flatten();
                let rulings = rulings.rev().take(options.history_length as usize);
                let lines = rulings.map(|ruling| {
                    let (request, time) = (ruling.request, words::seconds(ruling.at_ms));
                    let (source, movement) = (
                        state.orders.label(request.source),
                        words::movement(&request.movement, run),
                    );
                    format!(
                        "{time}  {source} ({}): {movement}: {}",
                        request.priority, ruling.verdict
                    )
                });
                lines
                    .reduce(|later, earlier| format!("{earlier}\n{later}"))
                    .unwrap_or_else(|| "It has made no request yet.".into())
            }
        }
    }
}

fn shares(statistics: &[Statistics], run: &Simulation) -> String {
    let total: u64 = statistics.iter().map(|it| it.total).sum();
    let line = |title: &str, counts: &dyn Fn(&Statistics) -> Vec<(String, u64)>| {
        let mut sums = BTreeMap::<String, u64>::new();
        statistics
            .iter()
            .flat_map(counts)
            .for_each(|(name, count)| *sums.entry(name).or_default() += count);
        let mut sums: Vec<_> = sums.into_iter().filter(|&(_, count)| count > 0).collect();
        sums.order_by_key(|&(_, count)| std::cmp::Reverse(count));
        let parts = sums
            .iter()
            .map(|(name, count)| format!("{name} {:.1}%", *count as f64 * 100.0 / total as f64));
        format!("\nBy {title}: {}", parts.collect::<Vec<_>>().join(", "))
    };
    let rate = total as f64 / words::in_seconds(run.state.world.now_ms.max(1));
    let overrides: u64 = statistics.iter().map(|it| it.overrides).sum();
    format!("Requests: {total}, or {rate:.1} a second\nOverrides of a lower priority: {overrides}")
        + &line("verdict", &|it| {
            it.by_verdict.iter().map(|(verdict, &count)| (verdict.to_string(), count)).collect()
        })
        + &line("source", &|it| {
            it.by_source
                .iter()
                .map(|(&source, &count)| (run.state.orders.label(source).into(), count))
                .collect()
        })
        + &line("priority", &|it| {
            it.by_priority.iter().map(|(priority, &count)| (priority.to_string(), count)).collect()
        })
}
