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
const PINNED_REVISION: &str = "12.d9377936";
const PINNED: [(&str, &str, &str); 45] = [
    ("arena", "linear", "b46a90c2c97661e8"),
    ("battleground", "linear", "5d18da998d797e2c"),
    ("case-dead-leader", "linear", "3c23bd05c0ab02a8"),
    ("case-follow-in-fight", "linear", "bf277b07b78d133b"),
    ("case-frying-pan", "linear", "0baf71a5487c4550"),
    ("case-ghost-leader", "linear", "710c6c0dc31930ae"),
    ("case-loot-in-fire", "linear", "57b25e3c426c06cd"),
    ("case-pet-returns", "linear", "ae82e5e3b2005e31"),
    ("case-stunned", "linear", "a3f2dcaf6b37c7a7"),
    ("case-two-minds", "linear", "5152f87fccc43946"),
    ("case-upkeep", "linear", "c56cff32ab7ecced"),
    ("crowded-queue", "linear", "09b423a3d92fb9a7"),
    ("dungeon", "linear", "2e8bcc014ccf3442"),
    ("dungeon-heroic", "linear", "ee0f2fe44de71ed1"),
    ("empty", "linear", "84d44fa89e25065d"),
    ("filters", "linear", "4ef8c7d355af934b"),
    ("four-systems", "linear", "1d02d831ce66f7d6"),
    ("hazards", "linear", "5bd55dba1c58e42a"),
    ("heist", "linear", "0767946fe8f83ac6"),
    ("live-scan", "linear", "4c095899353297b9"),
    ("mage-kiting", "linear", "98ab3f41da3dc9d2"),
    ("mirror", "linear", "695047a89b62e79c"),
    ("pitfall-clear", "linear", "52fbcbdf873930f9"),
    ("pitfall-early-cutoff", "linear", "4373150ecfcda104"),
    ("pitfall-elite-cap", "linear", "5871eacaf1883cd6"),
    ("pitfall-grid-dedup", "linear", "d210265d5d67e12d"),
    ("pitfall-mode-first", "linear", "06203b67d27ee5b7"),
    ("pitfall-no-inflight-guard", "linear", "1a3aa8b39c02509c"),
    ("pitfall-no-release", "linear", "deb2c8c31ffbd79e"),
    ("pitfall-no-seal", "linear", "ae19e1f197e6e396"),
    ("placement", "linear", "cf5a5e2644843645"),
    ("placement-bodies", "linear", "a22715d6c61aa1ee"),
    ("placement-changes", "linear", "2e20a5458f671955"),
    ("quest", "linear", "425f881634d504ce"),
    ("raid", "linear", "f3c9dd7c82016827"),
    ("raid-heroic", "linear", "2ba66dc559ca0896"),
    ("requests", "linear", "bcfcd52ce0b357a4"),
    ("robot", "linear", "db44310a507671fd"),
    ("server", "linear", "e2ed47f496060459"),
    ("squad", "linear", "68b4a59b652e78a1"),
    ("swarm", "linear", "ee8d6060cd37b8e1"),
    ("tug-of-war", "linear", "4869dbb28d3f577c"),
    ("void-zone", "linear", "66ded08ca6570d04"),
    ("raid", "server", "be4477b96b627e03"),
    ("battleground", "diminishing", "33c5cdc9c8cf25da"),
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
