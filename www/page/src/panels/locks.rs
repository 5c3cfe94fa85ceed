//! Under live scans: who held which cell, and who waited, at the main thread's worst moment.

use arbiter_arena::bots::PerceptionMode;
use arbiter_arena::sim::{LockHolder, Simulation, Standoff};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::runs::RunReader;

#[derive(Clone, PartialEq)]
struct LockListing {
    summary: String,
    /// Each thread's name, what it does, and whether it is in a deadlock's cycle.
    threads: Vec<(String, String, bool)>,
}

pub fn locks(runs: RunReader) -> AnyView {
    let listing = runs.derive_from_run(listing);
    let row = |(name, doing, is_in_cycle): (String, String, bool)| {
        view! {
            <li class:in-cycle=is_in_cycle>
                <span>{name}</span>
                <span>{doing}</span>
            </li>
        }
    };
    let section = move |LockListing { summary, threads }| {
        view! {
            <div class="section-head">
                <h3>"Cell locks"</h3>
            </div>
            <p class="hint">{summary}</p>
            <ul class="pairs locks" aria-label="Cell locks">
                {threads.into_iter().map(row).collect_view()}
            </ul>
        }
    };
    (move || listing.get().map(section)).into_any()
}

fn listing(run: &Simulation) -> Option<LockListing> {
    if run.settings().tuning().perception_mode != PerceptionMode::Live {
        return None;
    }
    let total = format!("{} so far.", words::count(run.metrics().deadlocks, "deadlock"));
    let Some((at_ms, standoff)) = run.standoff() else {
        let summary = format!("{total} On the last tick the main thread waited for no lock.");
        return Some(LockListing { summary, threads: Vec::new() });
    };
    let (at, wait) = (words::seconds(at_ms), words::duration(standoff.main_wait.ms()));
    let summary = if standoff.is_deadlock() {
        format!(
            "{total} At {at} the red threads waited for each other, for {wait}, until a scan gave up."
        )
    } else {
        format!("{total} At {at} the main thread's longest wait was {wait}.")
    };
    let row = |it: &LockHolder| (words::thread(it.worker), doing(it, standoff), it.is_in_cycle);
    Some(LockListing { summary, threads: standoff.threads.iter().map(row).collect() })
}

fn doing(thread: &LockHolder, standoff: &Standoff) -> String {
    let held = thread.holds.len() as u64;
    let holds = (held > 0).then(|| format!("holds {}", words::count(held, "cell")));
    let holder = standoff
        .threads
        .iter()
        .find(|it| thread.wants.is_some_and(|cell| it.holds.contains(&cell)));
    let waits = holder.map(|it| format!("waits for {}", words::thread(it.worker).to_lowercase()));
    holds.into_iter().chain(waits).collect::<Vec<_>>().join(", ")
}
