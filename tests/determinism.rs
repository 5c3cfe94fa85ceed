//! The same run natively and in a browser. `./x test` runs this file on both.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::sim::Simulation;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// When a change alters these on purpose, raise `ENGINE_REVISION` in `scenario/link.rs` (a change
/// to the kits raises the revision by itself), so that older links warn that the fight may differ.
const PINNED_REVISION: &str = "3.448c285e";
const PINNED: [(&str, &str, &str); 3] = [
    ("void-zone", "linear", "920fef6560a81a79"),
    ("raid", "server", "fe5ed64e84ed9662"),
    ("battleground", "diminishing", "a5f47d495831a4e1"),
];

#[test]
fn a_minute_of_fighting_has_the_pinned_checksum() {
    let checksums = PINNED.map(|(name, curve, _)| {
        let mut scenario = Scenario::builtin(name).unwrap();
        scenario.set("scoring.curve", curve).unwrap();
        let mut run = Simulation::new(scenario);
        run.run(1200);
        run.checksum()
    });
    assert_eq!(checksums, PINNED.map(|(.., checksum)| checksum));
    assert_eq!(Link::current_revision(), PINNED_REVISION);
}

#[test]
fn a_copy_of_a_run_stays_in_step_with_it() {
    let mut run = Simulation::new(Scenario::builtin("dungeon").unwrap());
    run.run(300);
    let mut copy = run.clone();
    for _ in 0..100 {
        let before = run.checksum();
        run.step();
        copy.step();
        assert_eq!(run.checksum(), copy.checksum());
        assert_ne!(run.checksum(), before);
    }
}
