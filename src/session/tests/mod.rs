//! A session is private to the crate, so its tests live here. They use what the page uses.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod brains;
mod comparing;
mod drafts;
mod editing;
mod explanations;
mod following;
mod layers;
mod properties;
mod random_brains;
mod renaming;
mod rewind;
mod scripts;
mod skipping;
pub mod why_not;

use proptest::test_runner::{Config, RngSeed};

use super::Session;
use crate::scenario::Scenario;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn session_at(tick: u32) -> Session {
    let mut session = Session::new(Scenario::builtin("void-zone").unwrap());
    seek(&mut session, tick);
    session
}

fn session_of(mut json: serde_json::Value) -> Session {
    json["version"] = 1.into();
    Session::new(Scenario::from_json(&json.to_string()).unwrap())
}

/// Every unit's place and health at a tick, in the order of their placing.
fn bodies(session: &mut Session, tick: u32) -> Vec<([f64; 2], f64)> {
    session.timeline.seek(tick).report().units.iter().map(|it| (it.at, it.health)).collect()
}

pub fn seek(session: &mut Session, tick: u32) {
    session.aim_at(tick);
    session.timelines_mut().for_each(|(_, timeline)| timeline.catch_up(|_| true));
}

fn state(session: &mut Session) -> u64 {
    session.timeline.catch_up(|_| true);
    session.timeline.run().whole_state()
}
