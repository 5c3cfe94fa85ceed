//! Words for the simulated server.

use arbiter_arena::placement::Position;
use arbiter_arena::scheduling::{Strategy, Tier};

pub fn strategy(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::AsyncQueue => {
            "The main thread never waits. Workers report through queues, and a watchdog removes a bot that hangs."
        }
        Strategy::Barrier => {
            "The main thread waits for every update before the next tick, and retries before it gives one up."
        }
        Strategy::FireAndForget => {
            "The main thread never waits, and never hears how an update went."
        }
        Strategy::Poll => {
            "The main thread never waits. It collects whatever has finished, and a watchdog removes a bot that hangs."
        }
        Strategy::ShortTimeout => {
            "The main thread waits briefly for each update. What it gives up on, it never hears of."
        }
        Strategy::BatchTimeout => {
            "The main thread waits for all updates up to one deadline. The rest run on unheard."
        }
    }
}

pub fn tier(tier: Tier) -> &'static str {
    match tier {
        Tier::Urgent => "Urgent: every tick",
        Tier::Active => "Active: every 10th",
        Tier::Idle => "Idle: every 50th",
    }
}

/// A worker, by its number from 1, or else the main thread.
pub fn thread(worker: Option<usize>) -> String {
    worker.map_or("Main thread".into(), |number| format!("Worker {number}"))
}

pub fn duration(ms: f64) -> String {
    match ms {
        0.005..1.0 => format!("{ms:.2} ms"),
        ..1000.0 => format!("{ms:.0} ms"),
        _ => format!("{:.1} s", ms / 1000.0),
    }
}

pub fn position(Position { cell, local, .. }: &Position) -> String {
    format!("cell {cell}, at ({:.1}, {:.1}) in its block", local.x, local.y)
}
