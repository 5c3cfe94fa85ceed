//! The built-in demonstrations do what their descriptions say: each `case-` goes right, and each
//! `pitfall-` goes wrong until its switch is turned off.

use arbiter_arena::analysis::findings;
use arbiter_arena::scenario::Scenario;

use crate::support::{Played, distance, play_builtin};

fn with_and_without(pitfall: &str, seconds: f64) -> [Played; 2] {
    let (name, key) =
        (format!("pitfall-{}", pitfall.replace('_', "-")), format!("pitfall.{pitfall}"));
    [play_builtin(&name, seconds, &[]), play_builtin(&name, seconds, &[(&key, "false")])]
}

/// Yards that a unit walked beyond the straight line from its start to its end.
fn wasted_walk(played: &Played, name: &str) -> f64 {
    let path = played.path(name);
    path.windows(2).map(|step| distance(step[0], step[1])).sum::<f64>()
        - distance(path[0], path[path.len() - 1])
}

#[test]
fn mode_first_lets_the_cast_land() {
    let [wrong, right] = with_and_without("mode_first", 6.0).map(|it| it.report.metrics);
    assert_eq!(
        [wrong.interrupts, wrong.interrupts_missed, right.interrupts, right.interrupts_missed],
        [0, 1, 1, 0]
    );
}

#[test]
fn clear_cuts_the_leap_short_and_is_blamed() {
    assert_eq!(with_and_without("clear", 6.0).map(|it| it.report.metrics.hazard_deaths), [1, 0]);
    let found = findings(Scenario::builtin("pitfall-clear").unwrap(), 120);
    let causes: Vec<_> = found.iter().map(|it| it.cause).collect();
    assert!(causes.contains(&"dodge_cleared") && !causes.contains(&"near_repeats"), "{causes:?}");
}

#[test]
fn grid_dedup_drops_the_dodge() {
    assert_eq!(
        with_and_without("grid_dedup", 10.0).map(|it| it.report.metrics.hazard_deaths),
        [1, 0]
    );
}

#[test]
fn no_release_never_loots() {
    assert_eq!(
        with_and_without("no_release", 10.0).map(|it| it.won("Puppet", "loot")),
        [false, true]
    );
}

#[test]
fn elite_cap_ignores_the_attacker() {
    let targets =
        with_and_without("elite_cap", 3.0).map(|it| it.unit("Warlock").target.clone().unwrap());
    assert_eq!(targets, ["Tortoise", "Ogre"]);
}

#[test]
fn early_cutoff_passes_over_the_best_action() {
    let opens_with_it = with_and_without("early_cutoff", 5.0)
        .map(|it| it.actions("Hunter")[0] == ("Kill Shot", "Post"));
    assert_eq!(opens_with_it, [false, true]);
}

#[test]
fn of_two_sources_that_disagree_one_holds_the_movement() {
    let played = play_builtin("case-two-minds", 12.0, &[]);
    assert!(played.verdicts().contains(&"lower_priority") && !played.won("Warrior", "stay_back"));
    assert!(wasted_walk(&played, "Warrior") < 1.0);
    assert!(
        play_builtin("case-two-minds", 12.0, &[("movement.mode", "direct")]).report.metrics.jitter
            > 0
    );
}

#[test]
fn follow_and_stay_do_not_stutter_when_the_leader_dies() {
    let played = play_builtin("case-dead-leader", 8.0, &[]);
    let path = played.path("Follower");
    assert!(path[59][0] > -10.0 && path[61..].iter().all(|&at| at == path[60]));
    assert!(played.won("Follower", "stay") && played.report.metrics.move_commands == 3);
}

#[test]
fn a_stunned_bot_stops_and_then_goes_on() {
    let played = play_builtin("case-stunned", 10.0, &[]);
    let path = played.path("Puppet");
    assert!(path[35] == path[85] && played.verdicts().contains(&"controlled"));
    played.assert_ends_at("Puppet", [12.0, 0.0]);
}

#[test]
fn loot_in_fire_is_waited_for() {
    let [before, after] = [6.9, 9.0].map(|seconds| play_builtin("case-loot-in-fire", seconds, &[]));
    assert!(distance(before.unit("Rogue").at, [6.0, 0.0]) < 8.0);
    assert_eq!([before.report.metrics.objectives, after.report.metrics.objectives], [0, 1]);
    assert_eq!(after.report.metrics.hazard_damage, 0.0);
}

#[test]
fn a_dodge_ends_clear_of_every_hazard() {
    assert_eq!(play_builtin("case-frying-pan", 10.0, &[]).report.metrics.hazard_damage, 0.0);
}

#[test]
fn a_follow_order_in_mid_fight_lets_go_and_the_bot_fights_again() {
    let played = play_builtin("case-follow-in-fight", 45.0, &[]);
    assert!(
        played.events("ending").any(|it| it["source"] == "recall" && it["ending"] == "arrived")
    );
    assert_eq!(played.report.metrics.kills, 1);
}

#[test]
fn the_wounded_come_before_an_upkeep_buff() {
    for mode in ["utility", "ordered"] {
        let played = play_builtin("case-upkeep", 30.0, &[("scoring.mode", mode)]);
        let first_buff = played.events("decision").find(|it| it["action"] == "Fortitude").unwrap();
        let then = played
            .events("unit")
            .find(|it| it["name"] == "Wounded" && it["t_ms"] == first_buff["t_ms"]);
        assert!(then.unwrap()["health"].as_f64().unwrap() >= 0.7, "{mode}");
    }
}

#[test]
fn the_living_do_not_follow_a_ghost() {
    let played = play_builtin("case-ghost-leader", 30.0, &[]);
    assert!(
        played.path("Leader").iter().any(|&at| distance(at, [10.0, 0.0]) < 3.0)
            && played.unit("Leader").alive
    );
    assert!(played.path("Follower").iter().all(|at| at[0] < -30.0));
    assert_eq!(played.unit("Ghoul 1").target, None);
}

#[test]
fn a_pet_whose_target_dies_returns_to_its_owner() {
    let played = play_builtin("case-pet-returns", 10.0, &[]);
    assert!(played.path("Hunter's wolf")[59][0] > 0.0);
    assert!(distance(played.unit("Hunter's wolf").at, played.unit("Hunter").at) < 4.0);
}

#[test]
fn no_inflight_guard_leaves_nobody_able_to_dodge() {
    let outcomes = with_and_without("no_inflight_guard", 10.0)
        .map(|it| it.report.metrics)
        .map(|it| (it.workers_lost, it.hazard_deaths));
    assert_eq!(outcomes, [(4, 2), (1, 0)]);
}

#[test]
fn no_seal_carries_out_a_teleport_that_has_been_replaced() {
    let [wrong, right] = with_and_without("no_seal", 8.0);
    wrong.assert_ends_at("Scout", [13.0, 11.0]);
    right.assert_ends_at("Scout", [-12.0, -12.0]);
}
