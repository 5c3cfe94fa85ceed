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
const PINNED_REVISION: &str = "5.448c285e";
const PINNED: [(&str, &str, &str); 32] = [
    ("arena", "linear", "2b3c78a10bce07b4"),
    ("battleground", "linear", "e6d216f8fa0af949"),
    ("case-dead-leader", "linear", "3c23bd05c0ab02a8"),
    ("case-follow-in-fight", "linear", "b3448923fc7c3084"),
    ("case-frying-pan", "linear", "03a57e8eba6f7ffe"),
    ("case-ghost-leader", "linear", "2af235409551ec1c"),
    ("case-loot-in-fire", "linear", "e0807ef1c3b9c44c"),
    ("case-pet-returns", "linear", "dd967b460b7bb223"),
    ("case-stunned", "linear", "a3f2dcaf6b37c7a7"),
    ("case-two-minds", "linear", "d6a7041c4ad982a4"),
    ("case-upkeep", "linear", "09ab348cedf52d2e"),
    ("dungeon", "linear", "c33ef19bf554ecf1"),
    ("empty", "linear", "84d44fa89e25065d"),
    ("hazards", "linear", "b6f1145f6444ccd0"),
    ("mage-kiting", "linear", "3c44caa0b69f5895"),
    ("pitfall-early-cutoff", "linear", "62c8b0aa5a9e34a3"),
    ("pitfall-elite-cap", "linear", "1bdd1c3dfb4ff2dd"),
    ("pitfall-grid-dedup", "linear", "d210265d5d67e12d"),
    ("pitfall-mode-first", "linear", "e2e2112552a867c3"),
    ("pitfall-no-inflight-guard", "linear", "1a3aa8b39c02509c"),
    ("pitfall-no-release", "linear", "deb2c8c31ffbd79e"),
    ("pitfall-no-seal", "linear", "ae19e1f197e6e396"),
    ("placement", "linear", "663132baa512ad8e"),
    ("quest", "linear", "c3cbdfe26132f0c5"),
    ("raid", "linear", "50095b7485bff0bf"),
    ("raid-heroic", "linear", "50797b98586a82be"),
    ("server", "linear", "1d43b056d2891620"),
    ("swarm", "linear", "05603baa96644b68"),
    ("tug-of-war", "linear", "4869dbb28d3f577c"),
    ("void-zone", "linear", "3fd5cb28c49c9be8"),
    ("raid", "server", "f8351344db3cb0eb"),
    ("battleground", "diminishing", "2dff8daa3147f2bf"),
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
