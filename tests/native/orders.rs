//! Orders and other events, on a puppet.

use serde_json::{Value, json};

use crate::support::{Played, direction, distance, play, play_with};

fn stage(events: Value) -> Value {
    json!({
        "bots": [
            {"name": "Bot", "at": [0, 0], "brain": false, "priorities": {"loot": 200}},
            {"name": "Guide", "at": [0, 20], "brain": false},
        ],
        "enemies": [{"name": "Post", "kind": "dummy", "at": [30, 0]}],
        "events": events,
    })
}

fn times(played: &Played) -> Vec<u64> {
    played.events("request").map(|event| event["t_ms"].as_u64().unwrap()).collect()
}

#[test]
fn an_order_moves_at_run_speed_from_its_own_tick() {
    play(stage(json!([{"do": "order", "bot": "Bot", "move_to": [50, 0]}])), 2.0)
        .assert_ends_at("Bot", [14.0, 0.0]);
}

#[test]
fn state_n_includes_the_events_up_to_50_n_ms() {
    let scene = |at_ms| stage(json!([{"at_ms": at_ms, "do": "kill", "unit": "Post"}]));
    assert!(!play(scene(0), 0.0).unit("Post").alive);
    assert!(!play(scene(100), 0.1).unit("Post").alive);
    assert!(play(scene(101), 0.1).unit("Post").alive);
}

#[test]
fn an_order_repeats_until_its_time_is_up_or_it_is_cancelled() {
    let order = json!({"at_ms": 100, "do": "order", "bot": "Bot", "source": "s", "move_to": [50,
        0], "every_ms": 200, "until_ms": 700});
    assert_eq!(times(&play(stage(json!([order])), 2.0)), [100, 300, 500, 700]);
    let cancelled = play(
        stage(json!([order, {"at_ms": 400, "do": "cancel", "bot": "Bot", "source": "s"}])),
        2.0,
    );
    assert_eq!((times(&cancelled), cancelled.endings()), (vec![100, 300], vec!["cancelled"]));
    cancelled.assert_ends_at("Bot", [2.1, 0.0]);
}

#[test]
fn a_named_priority_is_the_bots_own() {
    let order = |bot| json!({"do": "order", "bot": bot, "priority": "loot", "idle": true});
    let played = play(stage(json!([order("Bot"), order("Guide")])), 0.05);
    assert_eq!(
        played.events("request").map(|it| it["priority"].clone()).collect::<Vec<_>>(),
        [200, 40]
    );
}

#[test]
fn a_chase_waits_in_range_without_stalling_until_its_lease_ends() {
    let played = play(
        stage(json!([{"do": "order", "bot": "Bot", "chase": "Post", "lease_ms": 9000}])),
        10.0,
    );
    assert_eq!(played.endings(), ["expired"]);
    assert!(distance(played.unit("Bot").at, [30.0, 0.0]) <= 5.0);
}

#[test]
fn a_follow_keeps_up_until_combat_and_in_combat_ends_on_arrival() {
    let follow = |at_ms| json!({"at_ms": at_ms, "do": "order", "bot": "Bot", "follow": "Guide"});
    let lead = json!({"at_ms": 4000, "do": "order", "bot": "Guide", "move_to": [-30, 20]});
    let peaceful = play(stage(json!([follow(0), lead])), 10.0);
    assert!(distance(peaceful.unit("Bot").at, [-30.0, 20.0]) <= 5.0);

    let ambush = json!({"at_ms": 500, "do": "place", "enemy": {"name": "Wolf", "at": [0, -5]}});
    assert_eq!(
        play(stage(json!([follow(0), ambush, follow(2000)])), 6.0).endings(),
        ["cancelled", "arrived"]
    );
}

#[test]
fn a_bypass_overrides_any_priority() {
    let played = play(
        stage(json!([
            {"do": "order", "bot": "Bot", "priority": 255, "move_to": [9, 0]},
            {"at_ms": 200, "do": "order", "bot": "Bot", "source": "old", "priority": 0,
                "move_to": [-3, 0], "bypass": true},
        ])),
        3.0,
    );
    played.assert_ends_at("Bot", [-3.0, 0.0]);
}

#[test]
fn death_ends_the_request_and_later_orders_still_get_a_verdict() {
    let go = |at_ms| json!({"at_ms": at_ms, "do": "order", "bot": "Bot", "move_to": [9, 0]});
    let played =
        play(stage(json!([go(0), {"at_ms": 200, "do": "kill", "unit": "Bot"}, go(400)])), 1.0);
    assert_eq!(
        (played.verdicts(), played.endings()),
        (vec!["accepted", "cancelled"], vec!["died"])
    );
    assert_eq!((played.report.metrics.deaths, played.report.metrics.hazard_deaths), (1, 0));
}

#[test]
fn a_path_goes_round_a_wall_and_a_sealed_place_is_unreachable() {
    let mut scene = stage(json!([{"do": "order", "bot": "Bot", "move_to": [10, 0]}]));
    scene["walls"] = json!([{"from": [5, -4], "to": [5, 30]}]);
    let played = play(scene.clone(), 3.0);
    played.assert_ends_at("Bot", [10.0, 0.0]);
    assert!(played.path("Bot").iter().any(|at| at[1] < -4.6));

    scene["walls"] = json!([{"from": [5, -40], "to": [5, 40]}]);
    assert_eq!(play(scene, 1.0).verdicts(), ["unreachable"]);
    assert_eq!(
        play(stage(json!([{"do": "order", "bot": "Bot", "move_to": [61, 0]}])), 1.0).verdicts(),
        ["unreachable"]
    );
}

#[test]
fn a_path_leads_out_of_a_ring_of_a_hundred_walls_by_its_one_gap() {
    let corner = |number: u8| direction(0.2 + f32::from(number) * 0.059) * 12.0;
    let mut scene = stage(json!([{"do": "order", "bot": "Bot", "move_to": [-20, 0]}]));
    scene["walls"] =
        (0..100).map(|number| json!({"from": corner(number), "to": corner(number + 1)})).collect();
    play(scene, 10.0).assert_ends_at("Bot", [-20.0, 0.0]);
}

#[test]
fn a_lease_ends_a_move_in_both_movement_modes() {
    for mode in ["arbiter", "direct"] {
        let scene =
            stage(json!([{"do": "order", "bot": "Bot", "move_to": [50, 0], "lease_ms": 500}]));
        play_with(scene, 2.0, &[("movement.mode", mode)]).assert_ends_at("Bot", [3.5, 0.0]);
    }
}

#[test]
fn a_hazard_that_an_event_places_starts_then() {
    let hazard = json!({"at": [0, 0], "warn_ms": 500, "duration_ms": 1000});
    let played = play(stage(json!([{"at_ms": 3000, "do": "place", "hazard": hazard}])), 6.0);
    assert!((played.unit("Bot").health - 0.75).abs() < 1e-4);
}

#[test]
fn jitter_counts_each_reversal_that_is_the_third_within_a_second() {
    let jitter = |period_ms: u32| {
        let turn = |n: u32| {
            json!({"at_ms": n * period_ms, "do": "order", "bot": "Bot",
            "move_to": [if n.is_multiple_of(2) { 1 } else { -1 }, 0]})
        };
        play(stage((0..6).map(turn).collect()), 5.0).report.metrics.jitter
    };
    // Six orders make five reversals, with a pause between them at the longer periods.
    assert_eq!([jitter(100), jitter(500), jitter(550)], [3, 3, 0]);
}

#[test]
fn things_can_be_placed_moved_changed_and_removed_in_mid_run() {
    let played = play(
        stage(json!([
            {"at_ms": 100, "do": "place", "hazard": {"name": "Fire", "at": [9, 9], "damage_per_s": 0.1}},
            {"at_ms": 200, "do": "set_health", "unit": "Bot", "health": 0.5},
            {"at_ms": 500, "do": "teleport", "unit": "Bot", "to": [9, 9]},
            {"at_ms": 1500, "do": "remove", "name": "Fire"},
            {"at_ms": 1500, "do": "remove", "name": "Guide"},
            {"at_ms": 1600, "do": "order", "bot": "Guide", "idle": true},
        ])),
        3.0,
    );
    assert!((played.unit("Bot").health - 0.4).abs() < 1e-4);
    assert_eq!((played.report.units.len(), played.verdicts().len()), (2, 0));
}
