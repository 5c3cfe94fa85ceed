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
const PINNED_REVISION: &str = "11.51c29976";
const PINNED: [(&str, &str, &str); 45] = [
    ("arena", "linear", "0a6dab852ff5e479"),
    ("battleground", "linear", "afa8e25a6507b58b"),
    ("case-dead-leader", "linear", "3c23bd05c0ab02a8"),
    ("case-follow-in-fight", "linear", "bf277b07b78d133b"),
    ("case-frying-pan", "linear", "0baf71a5487c4550"),
    ("case-ghost-leader", "linear", "710c6c0dc31930ae"),
    ("case-loot-in-fire", "linear", "57b25e3c426c06cd"),
    ("case-pet-returns", "linear", "ae82e5e3b2005e31"),
    ("case-stunned", "linear", "a3f2dcaf6b37c7a7"),
    ("case-two-minds", "linear", "d6e83fcb55783230"),
    ("case-upkeep", "linear", "c56cff32ab7ecced"),
    ("crowded-queue", "linear", "5b60ad9579b7d28d"),
    ("dungeon", "linear", "5b0636712d5c8862"),
    ("dungeon-heroic", "linear", "81201f0289a9487d"),
    ("empty", "linear", "84d44fa89e25065d"),
    ("filters", "linear", "4ef8c7d355af934b"),
    ("four-systems", "linear", "1d02d831ce66f7d6"),
    ("hazards", "linear", "5bd55dba1c58e42a"),
    ("heist", "linear", "0767946fe8f83ac6"),
    ("live-scan", "linear", "2f38bd83fd71d3e4"),
    ("mage-kiting", "linear", "9c5b1f6f2691fe40"),
    ("mirror", "linear", "92b44350a13a14dd"),
    ("pitfall-clear", "linear", "52fbcbdf873930f9"),
    ("pitfall-early-cutoff", "linear", "4373150ecfcda104"),
    ("pitfall-elite-cap", "linear", "3c91991696b1dcc8"),
    ("pitfall-grid-dedup", "linear", "d210265d5d67e12d"),
    ("pitfall-mode-first", "linear", "cb2e7ffd0f62fd0a"),
    ("pitfall-no-inflight-guard", "linear", "1a3aa8b39c02509c"),
    ("pitfall-no-release", "linear", "deb2c8c31ffbd79e"),
    ("pitfall-no-seal", "linear", "ae19e1f197e6e396"),
    ("placement", "linear", "cf5a5e2644843645"),
    ("placement-bodies", "linear", "a22715d6c61aa1ee"),
    ("placement-changes", "linear", "2e20a5458f671955"),
    ("quest", "linear", "1c956b251cefb074"),
    ("raid", "linear", "f9c908367d10492a"),
    ("raid-heroic", "linear", "c04598dc0cdadf8f"),
    ("requests", "linear", "bcfcd52ce0b357a4"),
    ("robot", "linear", "db44310a507671fd"),
    ("server", "linear", "9e2e3a15071dd8d3"),
    ("squad", "linear", "68b4a59b652e78a1"),
    ("swarm", "linear", "995c3bb92a4209f6"),
    ("tug-of-war", "linear", "4869dbb28d3f577c"),
    ("void-zone", "linear", "3739dc5cb9697480"),
    ("raid", "server", "3d9d031d4c68afbc"),
    ("battleground", "diminishing", "a71d5f85fae77376"),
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
