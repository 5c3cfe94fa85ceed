//! A session is private to the crate, so its tests live here. They use what the page uses.

mod comparing;
mod editing;
mod rewind;
mod why_not;

use proptest::test_runner::{Config, RngSeed};

use super::Session;
use crate::scenario::Scenario;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn session_at(tick: u32) -> Session {
    let mut session = Session::new(Scenario::builtin("void-zone").unwrap());
    seek(&mut session, tick);
    session
}

fn seek(session: &mut Session, tick: u32) {
    session.aim_at(tick);
    session.timelines_mut().for_each(|(_, timeline)| timeline.catch_up(|_| true));
}

fn checksum(session: &mut Session) -> String {
    session.timeline.catch_up(|_| true);
    session.timeline.run().checksum()
}
