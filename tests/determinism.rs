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
const PINNED_REVISION: &str = "10.68567409";
const PINNED: [(&str, &str, &str); 43] = [
    ("arena", "linear", "6786122b050db896"),
    ("battleground", "linear", "6256754071791368"),
    ("case-dead-leader", "linear", "3c23bd05c0ab02a8"),
    ("case-follow-in-fight", "linear", "bf277b07b78d133b"),
    ("case-frying-pan", "linear", "0baf71a5487c4550"),
    ("case-ghost-leader", "linear", "710c6c0dc31930ae"),
    ("case-loot-in-fire", "linear", "57b25e3c426c06cd"),
    ("case-pet-returns", "linear", "ae82e5e3b2005e31"),
    ("case-stunned", "linear", "a3f2dcaf6b37c7a7"),
    ("case-two-minds", "linear", "d6e83fcb55783230"),
    ("case-upkeep", "linear", "51ff7582951ea332"),
    ("crowded-queue", "linear", "a1d59b47be698a95"),
    ("dungeon", "linear", "087968ebac221b7d"),
    ("dungeon-heroic", "linear", "045caf4b193ac92a"),
    ("empty", "linear", "84d44fa89e25065d"),
    ("filters", "linear", "4ef8c7d355af934b"),
    ("four-systems", "linear", "1d02d831ce66f7d6"),
    ("hazards", "linear", "5bd55dba1c58e42a"),
    ("live-scan", "linear", "b4660f96d4787c7f"),
    ("mage-kiting", "linear", "81cfc4158f4d0220"),
    ("mirror", "linear", "210cc93b6d234e6f"),
    ("pitfall-clear", "linear", "52fbcbdf873930f9"),
    ("pitfall-early-cutoff", "linear", "4373150ecfcda104"),
    ("pitfall-elite-cap", "linear", "10bdb7a88e06669d"),
    ("pitfall-grid-dedup", "linear", "d210265d5d67e12d"),
    ("pitfall-mode-first", "linear", "b57e1761fd5e019d"),
    ("pitfall-no-inflight-guard", "linear", "1a3aa8b39c02509c"),
    ("pitfall-no-release", "linear", "deb2c8c31ffbd79e"),
    ("pitfall-no-seal", "linear", "ae19e1f197e6e396"),
    ("placement", "linear", "cf5a5e2644843645"),
    ("placement-bodies", "linear", "a22715d6c61aa1ee"),
    ("placement-changes", "linear", "2e20a5458f671955"),
    ("quest", "linear", "a6f1c9869a841a5d"),
    ("raid", "linear", "0bdc6ed74fa6a007"),
    ("raid-heroic", "linear", "da60625823ab22e7"),
    ("requests", "linear", "bcfcd52ce0b357a4"),
    ("robot", "linear", "db44310a507671fd"),
    ("server", "linear", "2f95c9b4f13ed155"),
    ("swarm", "linear", "23ca977ec2ae2cfd"),
    ("tug-of-war", "linear", "4869dbb28d3f577c"),
    ("void-zone", "linear", "587f71dc6a06ca13"),
    ("raid", "server", "42a315590541aa09"),
    ("battleground", "diminishing", "4ce9ddc6748f3361"),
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
