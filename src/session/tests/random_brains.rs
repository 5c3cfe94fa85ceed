//! Seeded random brains: they run, they survive a file, and "why not?" is right about them.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use strum::VariantArray;

use super::skipping::assert_skipping_changes_nothing;
use super::why_not::{chosen, is_accepted, is_picked_with, with_change};
use super::{seeded, seek};
use crate::analysis::why::{self, Next};
use crate::bots::{GoalKind, Input, MatchWord, Relation};
use crate::movement::NamedPriority;
use crate::scenario::{BrainFile, Scenario};
use crate::scoring::Category;
use crate::session::Session;

fn curve() -> impl Strategy<Value = Value> {
    let points = prop::collection::vec((0.0..0.6_f32, 0.0..=1.0_f32), 1..5).prop_map(|steps| {
        let running = steps
            .iter()
            .scan(0.0, |x, (step, y)| Some(json!([std::mem::replace(x, *x + step), y])));
        running.collect::<Value>()
    });
    let shaped = (select(&["linear", "power", "logistic", "bell", "step"]), -1.0..0.4, 0.5..30.0)
        .prop_map(|(shape, from, to)| json!({"shape": shape, "from": from, "to": to}));
    prop_oneof![points, shaped]
}

fn place() -> impl Strategy<Value = Value> {
    prop_oneof![
        4 => select(Relation::VARIANTS).prop_map(|it| json!(it)),
        1 => select(&["Warden", "Priest"]).prop_map(|it| json!(it)),
        1 => select(MatchWord::VARIANTS).prop_map(|it| json!({"enemy": it})),
        1 => [-80.0..80.0, -80.0..80.0].prop_map(|it: [f64; 2]| json!(it)),
    ]
}

fn condition() -> impl Strategy<Value = Value> {
    let plain = prop_oneof![
        (select(Input::plain()), select(&["below", "above"]), 0.0..1.0)
            .prop_map(|(input, side, limit)| json!({"input": input, side: limit})),
        Just(json!({"enemy_casts": "Ruin"})),
        Just(json!({"has_aura": "Wither"})),
        place().prop_map(|it| json!({"target_of": it})),
        (0..4000, 1..4000).prop_map(
            |(from, ms)| json!({"during": {"from_ms": from, "to_ms": from + ms, "every_ms": 5000}})
        ),
    ];
    (plain, any::<bool>())
        .prop_map(|(it, is_negated)| if is_negated { json!({"not": it}) } else { it })
}

fn goal() -> impl Strategy<Value = Value> {
    let input = prop_oneof![
        select(&["walk", "nearest_ally", "sees_target", "room"]).prop_map(|it| json!(it)),
        (select(&["distance_to", "cover_from", "angle_round"]), place())
            .prop_map(|(name, it)| json!({name: it})),
    ];
    let parts = (
        select(GoalKind::VARIANTS).prop_filter("no script runs here", |it| *it != GoalKind::Script),
        [place(), place()],
        1.0..30.0,
        prop::collection::vec((input, curve()), 0..3),
    );
    parts.prop_map(|(way, places, yards, consider)| {
        let consider = consider
            .iter()
            .filter(|_| way.weighs_spots())
            .map(|it| json!({"input": it.0, "curve": it.1}));
        let place = if way == GoalKind::Round { json!(places) } else { places[0].clone() };
        json!({way.to_string(): place, "yards": yards, "consider": consider.collect::<Value>()})
    })
}

fn considerations() -> impl Strategy<Value = Vec<Value>> {
    let one = (select(Input::plain()), curve());
    prop::collection::vec(one.prop_map(|it| json!({"input": it.0, "curve": it.1})), 0..3)
}

fn movement_rule() -> impl Strategy<Value = Value> {
    // Rules have to share a priority before their scores matter.
    let priority = prop_oneof![Just(200), any::<u8>()];
    let conditions = |most| prop::collection::vec(condition(), 0..most);
    (priority, conditions(3), conditions(2), considerations(), goal()).prop_map(
        |(priority, when, until, consider, go)| {
            json!({"priority": priority, "when": when, "until": until, "consider": consider, "go": go})
        },
    )
}

fn target_rule() -> impl Strategy<Value = Value> {
    let matcher = prop_oneof![
        4 => select(MatchWord::VARIANTS).prop_map(|it| json!(it)),
        1 => select(&["Warden", "Wolf", "Wolf 2"]).prop_map(|it| json!(it)),
        1 => select(Relation::VARIANTS).prop_map(|it| json!({"target_of": it})),
    ];
    let priority = prop_oneof![1 => Just(json!("never")), 4 => (1..90_u8).prop_map(|it| json!(it))];
    (matcher, priority, prop::collection::vec(condition(), 0..2), considerations()).prop_map(|(matcher,
        priority, when, consider)| {
        json!({"match": matcher, "priority": priority, "when": when, "consider": consider})
    })
}

fn brain() -> impl Strategy<Value = BrainFile> {
    let rules = prop::collection::vec(movement_rule(), 0..5);
    let sources = prop::option::weighted(0.3, subsequence(NamedPriority::VARIANTS, 0..8));
    let abilities = prop::collection::vec(
        (select(&["Heal", "Smite", "Renew", "Arcane Blast", "Judgment"]), considerations()),
        0..4,
    );
    let weights = prop::collection::vec((select(Category::VARIANTS), 100..200), 0..4);
    let targets = prop::collection::vec(target_rule(), 0..4);
    let parts = (rules, sources, abilities, weights, targets);
    parts.prop_map(|(mut rules, sources, abilities, weights, mut targets)| {
        let mut brain = json!({"version": 1, "name": "Random", "sources": sources});
        (0..).zip(&mut rules).for_each(|(at, rule)| rule["name"] = format!("Rule {at}").into());
        brain["rules"] = rules.into();
        (0..).zip(&mut targets).for_each(|(at, rule)| rule["name"] = format!("Target {at}").into());
        brain["targets"] = targets.into();
        for (name, all) in abilities {
            brain["abilities"][name]["consider"] = all.into();
        }
        for (category, weight) in weights {
            brain["settings"][format!("scoring.weight.{category}")] = json!(weight);
        }
        BrainFile::from_bytes(brain.to_string().as_bytes()).unwrap()
    })
}

fn fight(brain: &BrainFile) -> Scenario {
    let mut scene: Value =
        serde_json::from_str(&Scenario::builtin("void-zone").unwrap().to_json()).unwrap();
    let others = [
        json!({"name": "Wolf", "at": [-10, 14], "count": 3}),
        json!({"name": "Imp",
        "kind": "caster", "at": [20, -14]}),
    ];
    scene["enemies"].as_array_mut().unwrap().extend(others);
    scene["walls"] = json!([{"from": [-4, 8], "to": [4, 12]}]);
    scene["classes"] = json!({"scout": [{"role": "melee", "title": "Scout", "scan_range": 25,
        "sight": {"angle": 120, "memory_ms": 2000}, "body": {"max_health": 900, "speed": 5},
        "abilities": []}]});
    let scout = json!({"name": "Scout", "class": "scout", "at": [-6, 3], "facing": 45});
    scene["bots"].as_array_mut().unwrap().push(scout);
    let mut scenario = Scenario::from_json(&scene.to_string()).unwrap();
    scenario.give_brain(brain).unwrap();
    scenario
}

#[test]
fn a_random_brain_survives_a_file_gives_no_nan_and_is_the_same_when_watched_or_rewound() {
    let outcome = TestRunner::new(seeded(150)).run(&brain(), |brain| {
        let scenario = fight(&brain);
        assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario);
        let (mut plain, mut watched) = (Session::new(scenario.clone()), Session::new(scenario));
        watched.watch(Some("Priest"));
        [300, 120, 300].into_iter().for_each(|tick| seek(&mut watched, tick));
        seek(&mut plain, 300);
        assert_eq!(plain.timeline.run().whole_state(), watched.timeline.run().whole_state());
        let units = plain.timeline.run().report().units;
        assert!(
            units.iter().all(|it| it.health.is_finite() && it.at.iter().all(|it| it.is_finite()))
        );
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn skipping_changes_no_fight_of_a_random_brain() {
    let outcome = TestRunner::new(seeded(60)).run(&brain(), |brain| {
        assert_skipping_changes_nothing(fight(&brain), 300);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn what_why_not_offers_for_a_random_brain_flips_the_decision() {
    let (weights, rules, targets) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let moments = (brain(), select(&["Priest", "Mage", "Paladin", "Scout"]), 20..250_u32);
    let outcome = TestRunner::new(seeded(120)).run(&moments, |(brain, bot, first)| {
        let session = &mut Session::new(fight(&brain));
        session.watch(Some(bot));
        for tick in (first..first + 30).step_by(3) {
            seek(session, tick);
            let (before, next) =
                (session.timeline.run().clone(), session.timeline.analysed().next());
            let Some(watched) = next.inspect() else { break };
            for (slot, _) in watched.unit.spells() {
                let answer = why::why_not_action(&watched, slot, None);
                let Some(Next::Try { tick, change, .. }) = answer.next else { continue };
                assert_eq!(
                    with_change(session, tick, *change, chosen),
                    Some(slot),
                    "{}",
                    answer.text
                );
                weights.set(weights.get() + 1);
            }
            for (enemy, unit) in next.run.state.world.units.iter().filter(|_| tick == first) {
                let answer =
                    why::why_not_target(&|tick| session.timeline.run_at(tick), &watched, enemy);
                let Some(Next::AddTargetRule(advice)) = answer.next else { continue };
                assert!(is_picked_with(session, &advice, &unit.name), "{}", answer.text);
                targets.set(targets.get() + 1);
            }
            for (source, ..) in watched.rules() {
                let answer = why::why_not_source(&before, &watched, source);
                let Some(Next::Try { tick, change, .. }) = answer.next else { continue };
                assert!(
                    with_change(session, tick, *change, |it| is_accepted(it, source, 1)),
                    "{}",
                    answer.text
                );
                rules.set(rules.get() + 1);
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        weights.get() > 20 && rules.get() > 100 && targets.get() > 50,
        "{weights:?}, {rules:?}, {targets:?}"
    );
}
