//! The output for people.

use std::iter::once;

use arbiter_arena::analysis::{DeathRecap, Finding};
use arbiter_arena::scenario::{Setting, Settings};
use arbiter_arena::scoring::{Scorer, Values};
use arbiter_arena::sim::{Report, TICKS_PER_SECOND};
use comfy_table::{Row, Table, presets};
use serde_json::{Map, Value};

pub fn report(report: &Report) -> String {
    let seconds = f64::from(report.ticks) / f64::from(TICKS_PER_SECOND);
    let metrics = serde_json::json!(report.metrics);
    let metrics = metrics.as_object().into_iter().flatten().map(|(name, value)| {
        let fraction = value.as_f64().filter(|_| value.is_f64());
        [name.clone(), fraction.map_or_else(|| value.to_string(), |it| format!("{it:.2}"))]
    });
    let units = report.units.iter().map(|unit| {
        [
            unit.name.clone(),
            format!("{:.1}, {:.1}", unit.at[0], unit.at[1]),
            if unit.alive { format!("{:.0}%", unit.health * 100.0) } else { "dead".into() },
            unit.target.clone().unwrap_or_default(),
        ]
    });
    let outcome = report.outcome.map_or("Nobody has won".into(), |it| {
        format!("Winner: {}, at {} s", it.winner, f64::from(it.at_ms) / 1000.0)
    });
    format!(
        " After {seconds} s ({} ticks), checksum {}\n {outcome}\n\n{}\n\n{}",
        report.ticks,
        report.checksum,
        table(["Metric", "Value"], metrics),
        table(["Unit", "At", "Health", "Target"], units),
    )
}

pub fn findings(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return " Nothing was found.".into();
    }
    let rows = findings.iter().map(|Finding { kind, bot, tick, times, text, remedy, .. }| {
        let remedy =
            remedy.as_ref().filter(|it| it.text != *text).map(|it| format!(" {}", it.text));
        let seconds = f64::from(*tick) / f64::from(TICKS_PER_SECOND);
        [
            format!("{seconds:.2} s"),
            bot.clone(),
            kind.to_string(),
            times.to_string(),
            text.clone() + &remedy.unwrap_or_default(),
        ]
    });
    table(["First at", "Bot", "Finding", "Times", "What happened"], rows)
}

pub fn deaths(recaps: &[DeathRecap]) -> String {
    if recaps.is_empty() {
        return " No bot died.".into();
    }
    let paragraph = |recap: &DeathRecap| {
        let chances = recap.chances.iter().map(|it| format!("\n   {}: {}", it.kind, it.text));
        let search = recap.text.strip_prefix(&recap.cause).filter(|it| !it.is_empty());
        let search = search.map(|it| format!("\n  {it}")).unwrap_or_default();
        format!(" {}{search}{}", recap.cause, chances.collect::<String>())
    };
    recaps.iter().map(paragraph).collect::<Vec<_>>().join("\n\n")
}

/// `metrics` has those of each strategy, by its name.
pub fn strategies(metrics: &Map<String, Value>) -> String {
    const ROWS: [&str; 11] = [
        "main_blocked_ms",
        "longest_block_ms",
        "bot_updates",
        "updates_observed",
        "errors",
        "errors_seen",
        "bots_removed",
        "cleanup_delay_ms",
        "workers_lost",
        "reaction_ms",
        "deaths",
    ];
    let row = |name: &str| {
        let cells =
            metrics.values().map(|it| format!("{:.0}", it[name].as_f64().unwrap_or_default()));
        once(name.to_owned()).chain(cells).collect::<Vec<_>>()
    };
    table(
        once("Metric").chain(metrics.keys().map(String::as_str)).collect::<Vec<_>>(),
        ROWS.into_iter().map(row),
    )
}

pub fn score(scorer: &Scorer, values: &Values) -> String {
    let terms = values.iter().map(|(category, &value)| {
        let term = scorer.term(category, value);
        let factors =
            format!("{} × {} × {} × {}", term.weight, term.value, term.role, term.context);
        [category.to_string(), factors, format!("{:.2}", term.points)]
    });
    let total = ["total".into(), String::new(), format!("{:.2}", scorer.total(values))];
    table(["Category", "Weight × value × role × context", "Points"], terms.chain([total]))
}

pub fn settings(settings: &Settings) -> String {
    let rows = Setting::all().iter().map(|setting| {
        [setting.key().to_owned(), settings.get(setting).to_string(), setting.kind().to_string()]
    });
    table(["Key", "Value", "Takes"], rows)
}

pub fn list(scenarios: &[(&str, String)]) -> String {
    table(
        ["Name", "Title"],
        scenarios.iter().map(|(name, title)| [name.to_string(), title.clone()]),
    )
}

pub fn table(header: impl Into<Row>, rows: impl Iterator<Item = impl Into<Row>>) -> String {
    Table::new().load_style(presets::NOTHING).set_header(header).add_rows(rows).trim_fmt()
}
