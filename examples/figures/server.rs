//! What live scans and the scheduling strategies cost a server.

use arbiter_arena::scenario::Scenario;
use serde_json::json;

use crate::manual::{FIGURES, Manual};
use crate::runs::{Runs, as_json};
use crate::{Outcome, Seeds};

/// Crowds are dear, so they are played on this many of the seeds.
const CROWD_SEEDS: u64 = 10;

pub fn write(manual: Manual, seeds: &Seeds) -> Outcome {
    let few = *seeds.start()..=(seeds.start() + CROWD_SEEDS - 1).min(*seeds.end());
    live_scans(manual, &few)?;
    strategies(manual, &few)
}

fn live_scans(manual: Manual, seeds: &Seeds) -> Outcome {
    let (mut file, mut rows) = (as_json(&Scenario::builtin("live-scan")?), Vec::new());
    for parties in [5, 20, 80] {
        file["repeat"]["count"] = json!(parties);
        let crowd = Scenario::from_json(&file.to_string())?;
        for mode in ["snapshot", "live"] {
            let runs = Runs::of(&crowd, &[("perception.mode", mode)], seeds, 60)?;
            let blocked = runs.sum(|it| it.main_blocked_ms) / 1000.0 / runs.0.len() as f64;
            let deadlocks = runs.count(|it| it.deadlocks) as f64 / runs.0.len() as f64;
            // A deadlock lasts one second.
            let (bots, others) = (parties * 5, blocked - deadlocks);
            rows.push(format!("| {bots} | {mode} | {blocked:.2} | {deadlocks:.1} | {others:.2} |"));
        }
    }
    let head = "| Bots | Perception | Main thread blocked, s | Deadlocks | Other waits, s |";
    manual.table(FIGURES, head, &rows)
}

fn strategies(manual: Manual, seeds: &Seeds) -> Outcome {
    let (server, mut rows) = (Scenario::builtin("server")?, Vec::new());
    for name in
        ["async_queue", "poll", "fire_and_forget", "barrier", "short_timeout", "batch_timeout"]
    {
        let runs = Runs::of(&server, &[("scheduler.strategy", name)], seeds, 30)?;
        let mean = |read| runs.sum(read) / runs.0.len() as f64;
        rows.push(format!(
            "| `{name}` | {:.1} | {:.0} | {:.0} | {:.1} of {:.1} | {:.1} | {:.0} |",
            mean(|it| it.main_blocked_ms / 1000.0),
            mean(|it| it.bot_updates as f64),
            mean(|it| it.updates_observed as f64),
            mean(|it| it.errors_seen as f64),
            mean(|it| it.errors as f64),
            mean(|it| it.bots_removed as f64),
            mean(|it| it.reaction_ms),
        ));
    }
    let head = "| Strategy | Blocked, s | Updates executed | Observed | Errors seen, of those \
        thrown | Bots removed | Reaction to a hazard, ms |";
    manual.table("docs/scheduling.md", head, &rows)
}
