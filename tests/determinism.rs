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
const PINNED_REVISION: &str = "8.369b09c0";
const PINNED: [(&str, &str, &str); 42] = [
    ("arena", "linear", "a8a1df2a62f45374"),
    ("battleground", "linear", "f02f8463faf8e4c7"),
    ("case-dead-leader", "linear", "3c23bd05c0ab02a8"),
    ("case-follow-in-fight", "linear", "bf277b07b78d133b"),
    ("case-frying-pan", "linear", "54a3fb4039226eaa"),
    ("case-ghost-leader", "linear", "710c6c0dc31930ae"),
    ("case-loot-in-fire", "linear", "e0807ef1c3b9c44c"),
    ("case-pet-returns", "linear", "dd967b460b7bb223"),
    ("case-stunned", "linear", "a3f2dcaf6b37c7a7"),
    ("case-two-minds", "linear", "d6e83fcb55783230"),
    ("case-upkeep", "linear", "09ab348cedf52d2e"),
    ("crowded-queue", "linear", "6558cef7999bf3dd"),
    ("dungeon", "linear", "4a7a91600343be68"),
    ("dungeon-heroic", "linear", "3ce6a016a17153a7"),
    ("empty", "linear", "84d44fa89e25065d"),
    ("filters", "linear", "4ef8c7d355af934b"),
    ("four-systems", "linear", "1d02d831ce66f7d6"),
    ("hazards", "linear", "3ab0e8cc0a4be09f"),
    ("live-scan", "linear", "0d88d6067e31b3d0"),
    ("mage-kiting", "linear", "da35494502e1ffd4"),
    ("mirror", "linear", "d1aee2f0d0afc7ff"),
    ("pitfall-clear", "linear", "5fce466de555bf6f"),
    ("pitfall-early-cutoff", "linear", "e6780e1c886f1843"),
    ("pitfall-elite-cap", "linear", "00b083444e5a6dcf"),
    ("pitfall-grid-dedup", "linear", "d210265d5d67e12d"),
    ("pitfall-mode-first", "linear", "90476cbdf422b7f1"),
    ("pitfall-no-inflight-guard", "linear", "1a3aa8b39c02509c"),
    ("pitfall-no-release", "linear", "deb2c8c31ffbd79e"),
    ("pitfall-no-seal", "linear", "ae19e1f197e6e396"),
    ("placement", "linear", "663132baa512ad8e"),
    ("placement-bodies", "linear", "118b9eb1d550a111"),
    ("placement-changes", "linear", "2e20a5458f671955"),
    ("quest", "linear", "660568912cb00082"),
    ("raid", "linear", "84d1628bec877ffc"),
    ("raid-heroic", "linear", "d5f57087566d9684"),
    ("requests", "linear", "067e6f3df905ddb0"),
    ("server", "linear", "0848e430c4a29fa2"),
    ("swarm", "linear", "d0530fa687d7f795"),
    ("tug-of-war", "linear", "4869dbb28d3f577c"),
    ("void-zone", "linear", "6a505ba8a4356aaf"),
    ("raid", "server", "65ffe4b7b081280b"),
    ("battleground", "diminishing", "d290f8c76713e35a"),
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
