//! The order in which a bot's sources call decides direct calls, and nothing under the arbiter.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::{Report, Simulation};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::{play_builtin, play_with, seeded};

const ORDERS: [&str; 3] = ["ladder", "reversed", "shuffled"];

fn report(mut fight: Scenario, order: &str) -> Report {
    fight.set("movement.call_order", order).unwrap();
    let mut run = Simulation::new(fight);
    run.run(400);
    run.report()
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Each seed has its own shuffle. Tied priorities and a short queue are where an order could show.
    #[test]
    fn under_the_arbiter_every_order_of_calls_gives_the_same_fight(
        name in select(vec!["void-zone", "dungeon-heroic", "raid", "arena", "hazards"]),
        seed in 0..10_000_u64,
        tied in vec(select(NamedPriority::VARIANTS), 0..19),
        queue_limit in select(vec![1.0, 2.0, 100.0]),
    ) {
        let mut fight = Scenario::builtin(name).unwrap();
        fight.set_seed(seed);
        fight.set("movement.queue_limit", queue_limit).unwrap();
        for source in tied {
            fight.set(&format!("movement.priority.{source}"), 130.0).unwrap();
        }
        let [ladder, reversed, shuffled] = ORDERS.map(|order| report(fight.clone(), order));
        prop_assert_eq!(&reversed, &ladder);
        prop_assert_eq!(&shuffled, &ladder);
    }
}

#[test]
fn under_direct_calls_the_order_decides_who_burns() {
    let burns = |order, seed| {
        let mut fight = Scenario::builtin("void-zone").unwrap();
        fight.set_seed(seed);
        fight.set("movement.mode", "direct").unwrap();
        report(fight, order).metrics.hazard_damage
    };
    let total = |order| (1..=8).map(|seed| burns(order, seed)).sum::<f64>();
    assert!(total("ladder") > 2.0 * total("reversed"));
    assert!((1..=8).any(|seed| burns("shuffled", seed) != burns("ladder", seed)));
}

#[test]
fn a_dodge_that_is_undone_after_the_pause_counts_although_it_is_no_jitter() {
    let scene: Value =
        serde_json::from_str(include_str!("../../www/lessons/walked-back-in.json")).unwrap();
    let [alone, kept_out] = ["false", "true"]
        .map(|it| play_with(scene.clone(), 12.0, &[("movement.keep_out", it)]).report.metrics);
    assert!(alone.dodges_undone >= 2 && alone.jitter == 0, "{alone:?}");
    assert_eq!(kept_out.dodges_undone, 0);
}

#[test]
fn a_cast_that_lands_counts_whether_or_not_a_bot_could_have_stopped_it() {
    let [landed, stopped] = ["true", "false"].map(|it| {
        play_builtin("pitfall-mode-first", 6.0, &[("pitfall.mode_first", it)]).report.metrics
    });
    assert_eq!((landed.casts_landed, stopped.casts_landed), (1, 0));
    let unopposed = json!({
        "bots": [{"name": "Puppet", "at": [0, 0], "brain": false}],
        "enemies": [{"name": "Witch", "kind": "caster", "at": [8, 0]}],
    });
    let metrics = play_with(unopposed, 10.0, &[]).report.metrics;
    assert!(metrics.casts_landed > 0 && metrics.interrupts_missed == 0, "{metrics:?}");
}
