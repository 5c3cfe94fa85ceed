//! The rules of the fight.

use serde_json::json;

use crate::support::play;

#[test]
fn a_hazard_warns_then_hurts_for_its_duration() {
    let scene = json!({
        "bots": [{"name": "In", "at": [5.9, 0], "brain": false}, {"name": "Out", "at": [6.1, 0], "brain": false}],
        "hazards": [{"at": [0, 0], "start_ms": 1000, "warn_ms": 500, "duration_ms": 2000}],
    });
    let health = |name, seconds| (play(scene.clone(), seconds).unit(name).health * 1000.0).round();
    assert_eq!(
        [health("In", 1.5), health("In", 2.5), health("In", 9.0), health("Out", 9.0)],
        [1000.0, 750.0, 500.0, 1000.0]
    );
}

#[test]
fn a_bot_that_stands_in_a_hazard_dies_of_it() {
    let scene = json!({"bots": [{"name": "Bot", "at": [0, 0], "brain": false}], "hazards": [{"at": [0, 0]}]});
    assert!(play(scene.clone(), 3.95).unit("Bot").alive);
    let metrics = play(scene, 4.0).report.metrics;
    assert_eq!((metrics.deaths, metrics.hazard_deaths, metrics.hazard_damage.round()), (1, 1, 1.0));
}

#[test]
fn a_dummy_neither_moves_nor_attacks() {
    let played = play(
        json!({"bots": [{"name": "Bot", "at": [0, 0]}], "enemies": [{"name": "Post", "kind": "dummy", "at": [15, 0]}]}),
        10.0,
    );
    played.assert_ends_at("Post", [15.0, 0.0]);
    assert!(played.unit("Post").health < 1.0);
    assert_eq!(played.unit("Bot").health, 1.0);
}

#[test]
fn small_hits_count_in_full_against_a_very_tough_enemy() {
    let damage = |max_health: f64| {
        let post = json!({"name": "Post", "kind": "dummy", "at": [9, 0], "max_health": max_health});
        let scene =
            json!({"bots": [{"name": "Bot", "class": "priest", "at": [0, 0]}], "enemies": [post]});
        (1.0 - play(scene, 20.0).unit("Post").health) * max_health
    };
    assert!((damage(1e8) / damage(1e5) - 1.0).abs() < 0.02);
}

#[test]
fn an_enemy_notices_no_bot_through_a_wall() {
    let mut scene = json!({"bots": [{"name": "Bot", "at": [0, 0], "brain": false}],
        "enemies": [{"name": "Wolf", "at": [10, 0]}]});
    assert!(play(scene.clone(), 3.0).unit("Bot").health < 1.0);
    scene["walls"] = json!([{"from": [5, -9], "to": [5, 0]}, {"from": [5, 0], "to": [5, 9]}]);
    assert_eq!(play(scene, 3.0).unit("Wolf").target, None);
}

#[test]
fn a_tank_takes_an_enemy_off_the_mage_and_keeps_it() {
    for class in ["paladin", "warrior"] {
        let played = play(
            json!({
                "bots": [{"name": "Mage", "class": "mage", "at": [0, 0]}, {"name": "Tank",
                    "class": class, "role": "tank", "at": [-25, 0]}],
                "enemies": [{"name": "Ogre", "kind": "elite", "at": [10, 0], "max_health": 90000}],
            }),
            20.0,
        );
        let mut victims: Vec<_> = played
            .events("unit")
            .filter(|it| it["name"] == "Ogre")
            .map(|it| &it["target"])
            .collect();
        victims.dedup();
        assert_eq!(victims, ["Mage", "Tank"], "{class}");
    }
}

#[test]
fn cooldowns_and_the_global_cooldown_space_out_abilities() {
    let played = play(
        json!({"bots": [{"name": "Bot", "at": [0, 0]}], "enemies": [{"name": "Post", "kind": "dummy", "at": [3, 0]}]}),
        60.0,
    );
    let least_gap = |is_counted: fn(&str) -> bool| {
        let counted =
            played.events("decision").filter(|it| is_counted(it["action"].as_str().unwrap()));
        let times: Vec<u64> = counted.map(|it| it["t_ms"].as_u64().unwrap()).collect();
        times.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap()
    };
    assert!(least_gap(|action| action == "Mortal Strike") >= 6000);
    assert!(least_gap(|action| action != "Avatar") >= 1500);
    assert_ne!(played.actions("Bot")[0].0, "Mortal Strike", "rage starts empty");
}

#[test]
fn a_far_away_unit_changes_nothing_for_the_others() {
    let mut scene = json!({
        "arena": {"width": 900},
        "bots": [{"name": "Mage", "class": "mage", "at": [0, 0]}],
        "enemies": [{"name": "Ogre", "kind": "elite", "at": [20, 0]}],
    });
    let alone = play(scene.clone(), 15.0);
    scene["bots"]
        .as_array_mut()
        .unwrap()
        .insert(0, json!({"name": "Far", "at": [400, 0], "group": "far"}));
    scene["enemies"].as_array_mut().unwrap().insert(0, json!({"name": "Wolf", "at": [405, 0]}));
    let with_others = play(scene, 15.0);
    assert_eq!(
        [alone.unit("Mage"), alone.unit("Ogre")],
        [with_others.unit("Mage"), with_others.unit("Ogre")]
    );
}
