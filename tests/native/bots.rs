//! How bots with brains behave.

use serde_json::{Value, json};

use crate::support::{direction, distance, play, play_with};

fn duel(class: &str, enemy: Value) -> Value {
    json!({"bots": [{"name": "Bot", "class": class, "at": [0, 0]}], "enemies": [enemy]})
}

fn dummy_at(x: i32) -> Value {
    json!({"name": "Post", "kind": "dummy", "at": [x, 0]})
}

#[test]
fn an_intent_reaches_the_world_one_tick_later() {
    let played = play(duel("paladin", dummy_at(15)), 0.1);
    assert_eq!(played.events("request").next().unwrap()["t_ms"], 50);
    assert_eq!(played.path("Bot"), [[0.0, 0.0], [0.35, 0.0]]);
}

#[test]
fn tiers_update_a_bot_as_often_as_it_needs() {
    let lone = |extra: Value| {
        let mut bot = json!({"name": "Bot", "at": [0, 0]});
        bot.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        json!({"bots": [bot]})
    };
    // Every bot also has one update at the start, so the first five seconds are left out.
    let updates = |scene: Value, tiers| {
        let until = |seconds| {
            play_with(scene.clone(), seconds, &[("scheduler.tiers", tiers)])
                .report
                .metrics
                .bot_updates
        };
        until(10.0) - until(5.0)
    };
    assert_eq!(updates(lone(json!({})), "true"), 2);
    assert_eq!(updates(lone(json!({"count": 2})), "true"), 2 * 10);
    assert_eq!(updates(json!({"bots": [{"name": "Bot", "at": [0, 0], "health": 0}]}), "true"), 100);
    assert_eq!(updates(duel("warrior", dummy_at(3)), "true"), 100);
    assert_eq!(updates(lone(json!({})), "false"), 100);
}

#[test]
fn a_hazard_wakes_an_idle_bot_in_time() {
    for start_ms in (1000..3500).step_by(350) {
        let scene = json!({"bots": [{"name": "Bot", "at": [0, 0]}], "hazards": [{"at": [0, 0],
            "start_ms": start_ms, "warn_ms": 1200}]});
        assert_eq!(play(scene, 7.0).report.metrics.hazard_damage, 0.0, "from {start_ms} ms");
    }
}

#[test]
fn a_dodge_avoids_the_next_hazard_the_wall_and_the_edge() {
    let played = play(
        json!({
            "arena": {"width": 40, "height": 8},
            "bots": [{"name": "Bot", "at": [2, 0]}],
            "hazards": [{"at": [0, 0], "warn_ms": 2000}, {"at": [11, 0], "radius": 7, "warn_ms": 2000}],
            "walls": [{"from": [-4, -4], "to": [-4, 1]}],
        }),
        6.0,
    );
    assert_eq!(played.report.metrics.hazard_damage, 0.0);
    assert!(played.unit("Bot").at[0] < -4.0);
}

#[test]
fn a_bot_burns_when_its_dodge_ranks_below_combat_positioning() {
    let mut scene = duel("mage", dummy_at(20));
    scene["hazards"] = json!([{"at": [0, 0], "start_ms": 1000, "warn_ms": 1500}]);
    assert_eq!(play(scene.clone(), 6.0).report.metrics.hazard_damage, 0.0);
    scene["bots"][0]["priorities"] = json!({"boss_mechanic": 125});
    let played = play(scene, 6.0);
    assert!(played.report.metrics.hazard_damage > 0.5);
    assert!(!played.won("Bot", "boss_mechanic"));
}

#[test]
fn an_order_bends_round_a_hazard_and_waits_for_one_on_its_goal() {
    let played = play(
        json!({
            "bots": [{"name": "Bot", "at": [0, 0]}],
            "hazards": [{"at": [12, 0], "radius": 5}, {"at": [30, 0], "radius": 5, "duration_ms": 8000}],
            "events": [{"do": "order", "bot": "Bot", "source": "loot", "move_to": [30, 0]}],
        }),
        12.0,
    );
    assert_eq!((played.report.metrics.hazard_damage, played.endings()), (0.0, vec!["arrived"]));
    played.assert_ends_at("Bot", [30.0, 0.0]);
}

#[test]
fn a_dodge_breaks_a_cast_and_blink_speeds_it_up() {
    let mut scene = duel("mage", dummy_at(20));
    scene["hazards"] = json!([{"at": [0, 0], "start_ms": 500, "warn_ms": 1500}]);
    let played = play(scene, 2.0);
    assert_eq!(played.actions("Bot")[..2], [("Arcane Blast", "Post"), ("Blink", "Bot")]);
    assert!(distance(played.unit("Bot").at, [0.0, 0.0]) > 6.0);
    // The Blast would have landed by now, for at least 108 of the dummy's 20,000 points.
    assert!(played.unit("Post").health > 1.0 - 100.0 / 20_000.0);
}

#[test]
fn a_low_order_does_not_lead_a_bot_out_of_its_fight() {
    for class in ["warrior", "mage"] {
        let mut scene = duel(class, dummy_at(15));
        scene["events"] = json!([{"at_ms": 3000, "do": "order", "bot": "Bot", "source": "quest",
            "move_to": [-50, 0], "every_ms": 300}]);
        assert!(!play(scene, 10.0).won("Bot", "quest"), "{class}");
    }
}

#[test]
fn a_warrior_runs_to_interrupt_a_caster() {
    let played =
        play(duel("warrior", json!({"name": "Witch", "kind": "caster", "at": [16, 0]})), 2.5);
    assert!(played.won("Bot", "interrupt_positioning"));
    assert_eq!((played.report.metrics.interrupts, played.unit("Bot").health), (1, 1.0));
}

#[test]
fn a_mage_kites_what_it_has_slowed() {
    let played = play(duel("mage", json!({"name": "Ogre", "kind": "elite", "at": [20, 0]})), 20.0);
    assert!(played.won("Bot", "kiting") && played.actions("Bot").contains(&("Slow", "Ogre")));
}

#[test]
fn a_healer_walks_round_a_wall_to_a_wounded_ally() {
    let played = play(
        json!({
            "bots": [{"name": "Priest", "class": "priest", "at": [0, 0]}, {"name": "Hurt",
                "at": [10, 0], "health": 0.3, "brain": false}],
            "walls": [{"from": [5, -10], "to": [5, 10]}],
        }),
        20.0,
    );
    assert!(played.won("Priest", "combat_ai") && played.unit("Hurt").health > 0.8);
}

#[test]
fn a_healer_stays_with_its_patient_instead_of_pacing_back_to_the_leader() {
    let played = play(
        json!({"bots": [
            {"name": "Tank", "class": "paladin", "at": [-25, 0], "brain": false},
            {"name": "Priest", "class": "priest", "at": [-22, 0]},
            {"name": "Hurt", "at": [25, 0], "health": 0.3, "brain": false},
        ]}),
        30.0,
    );
    assert_eq!(played.report.metrics.jitter, 0);
    assert!(played.unit("Hurt").health > 0.79);
}

#[test]
fn a_dodge_finds_the_way_out_along_a_corridor_in_any_direction() {
    for degrees in (0..180).step_by(13) {
        let along = direction((degrees as f32).to_radians());
        let corners = [(30.0, 2.0), (-30.0, 2.0), (-30.0, -2.0), (30.0, -2.0)]
            .map(|it| along.rotate(it.into()));
        let walls: Vec<_> = (0..4)
            .map(|side| json!({"from": corners[side], "to": corners[(side + 1) % 4]}))
            .collect();
        let scene = json!({"bots": [{"name": "Bot", "at": [0, 0]}], "hazards": [{"at": [0.5, 0],
            "radius": 10, "warn_ms": 2000}], "walls": walls});
        assert_eq!(play(scene, 4.0).report.metrics.hazard_damage, 0.0, "at {degrees}°");
    }
}

#[test]
fn a_hazard_off_to_the_side_does_not_excuse_a_stall() {
    let played = play(
        json!({
            "bots": [{"name": "Bot", "at": [0, 0]}],
            "hazards": [{"at": [0, 15], "radius": 2}],
            "events": [
                {"do": "order", "bot": "Bot", "move_to": [30, 0]},
                {"at_ms": 500, "do": "place", "wall": {"from": [20, -40], "to": [20, 40]}},
            ],
        }),
        3.0,
    );
    assert_eq!(played.endings(), ["stalled"]);
}

#[test]
fn blink_is_not_spent_on_a_move_that_is_refused() {
    for order_ms in (500..900).step_by(50) {
        let mut scene = duel("mage", dummy_at(20));
        scene["hazards"] = json!([{"at": [0, 0], "start_ms": 500, "warn_ms": 1500}]);
        scene["events"] = json!([{"at_ms": order_ms, "do": "order", "bot": "Bot", "priority": 255, "idle": true}]);
        let played = play(scene, 1.5);
        let has_escaped = distance(played.unit("Bot").at, [0.0, 0.0]) > 6.0;
        assert_eq!(
            played.actions("Bot").contains(&("Blink", "Bot")),
            has_escaped,
            "order at {order_ms} ms"
        );
    }
}

#[test]
fn melee_bots_step_off_each_other() {
    let scene = json!({"bots": [{"name": "Bot", "at": [0, 0], "count": 3, "spread": 0}], "enemies": [dummy_at(10)]});
    let played = play(scene, 12.0);
    for (a, b) in [("Bot 1", "Bot 2"), ("Bot 1", "Bot 3"), ("Bot 2", "Bot 3")] {
        assert!(distance(played.unit(a).at, played.unit(b).at) > 1.2, "{a} and {b}");
    }
}

#[test]
fn melee_get_behind_the_boss_and_the_ranged_spread_out() {
    let played = play(
        json!({
            "bots": [
                {"name": "Tank", "class": "paladin", "at": [0, 0]},
                {"name": "Warrior", "at": [-2, 0]},
                {"name": "Mage", "class": "mage", "at": [-15, 0], "count": 3, "spread": 0},
            ],
            "enemies": [{"name": "Ogre", "kind": "elite", "at": [4, 0], "max_health": 90000}],
        }),
        15.0,
    );
    let [tank, ogre, warrior] = ["Tank", "Ogre", "Warrior"].map(|it| played.unit(it).at[0]);
    assert!((tank - ogre) * (warrior - ogre) < 0.0);
    for (a, b) in [("Mage 1", "Mage 2"), ("Mage 1", "Mage 3"), ("Mage 2", "Mage 3")] {
        assert!(distance(played.unit(a).at, played.unit(b).at) >= 2.5, "{a} and {b}");
    }
}

#[test]
fn a_party_follows_its_tank() {
    let played = play(
        json!({
            "bots": [{"name": "Mage", "class": "mage", "at": [-5, 5]}, {"name": "Tank", "class":
                "paladin", "at": [0, 0]}],
            "events": [{"do": "order", "bot": "Tank", "move_to": [40, 0]}],
        }),
        10.0,
    );
    assert!((3.0..7.0).contains(&distance(played.unit("Mage").at, [40.0, 0.0])));
}

#[test]
fn a_target_that_cannot_be_reached_is_given_up_in_both_movement_modes() {
    let mut scene = duel("warrior", dummy_at(8));
    scene["enemies"]
        .as_array_mut()
        .unwrap()
        .push(json!({"name": "Other", "kind": "dummy", "at": [-15, 0]}));
    scene["walls"] = json!([{"from": [4, -40], "to": [4, 40]}]);
    for mode in ["arbiter", "direct"] {
        let played = play_with(scene.clone(), 5.0, &[("movement.mode", mode)]);
        assert_eq!(played.unit("Bot").target.as_deref(), Some("Other"), "{mode}");
    }
}

#[test]
fn a_bot_sees_a_hazard_only_once_a_snapshot_has_it() {
    let scene = json!({"bots": [{"name": "Bot", "at": [0, 0]}], "hazards": [{"at": [0, 0],
        "start_ms": 50, "warn_ms": 9000}]});
    let first_request = |snapshot_ms| {
        let played = play_with(scene.clone(), 3.0, &[("perception.snapshot_ms", snapshot_ms)]);
        played.events("request").next().unwrap()["t_ms"].clone()
    };
    assert_eq!([first_request("100"), first_request("2000")], [150, 2050]);
}

#[test]
fn the_heal_tips_from_the_damage_dealer_to_the_tank_at_an_urgency_of_1_75() {
    // Without its curves, the formula alone decides.
    let plain = json!({"abilities": {"Heal": {"consider": []}}});
    let scene = json!({"context": "dungeon_boss", "brains": {"plain": plain}, "bots": [
        {"name": "Priest", "class": "priest", "at": [0, 0], "brain": "plain"},
        {"name": "Tank", "class": "paladin", "at": [3, 0], "health": 0.68, "brain": false},
        {"name": "Mage", "class": "mage", "at": [0, 3], "health": 0.44, "brain": false},
    ]});
    // The tank lacks 32% and the mage 56%, which is 1.75 times as much.
    let better_target = |urgency| {
        let played = play_with(scene.clone(), 0.1, &[("scoring.tank_heal_urgency", urgency)]);
        let candidates =
            played.events("decision").next().unwrap()["candidates"].as_array().unwrap();
        let heals = candidates.iter().filter(|it| it["action"] == "Heal");
        heals.max_by(|a, b| a["total"].as_f64().partial_cmp(&b["total"].as_f64()).unwrap()).unwrap()
            ["target"]
            .clone()
    };
    assert_eq!([better_target("1.74"), better_target("1.76")], ["Mage", "Tank"]);
}

#[test]
fn utility_starts_the_best_candidate_and_the_weights_decide_which() {
    let mut scene = duel("rogue", dummy_at(3));
    scene["bots"][0]["health"] = 0.6.into();
    let actions = |survival| {
        let played = play_with(scene.clone(), 10.0, &[("scoring.weight.survival", survival)]);
        for decision in played.events("decision") {
            let total = |it: &&Value| (it["total"].as_f64().unwrap() * 1e6) as i64;
            let best = decision["candidates"].as_array().unwrap().iter().max_by_key(total).unwrap();
            assert_eq!(
                (&best["action"], &best["target"]),
                (&decision["action"], &decision["target"])
            );
        }
        played.actions("Bot").contains(&("Crimson Vial", "Bot"))
    };
    assert_eq!([actions("50"), actions("500")], [false, true]);
}
