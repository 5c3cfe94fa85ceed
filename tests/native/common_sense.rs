//! What a party does without being told. Each scene is played in both scoring modes, on several seeds.

use serde_json::{Value, json};

use crate::support::{Played, distance, play_with};

const TOUGH: u32 = 10_000_000;

fn each_way(mut scene: Value, seconds: f64, check: impl Fn(&Played)) {
    for (seed, mode) in [(1, "utility"), (2, "utility"), (3, "ordered")] {
        scene["seed"] = seed.into();
        println!("seed {seed}, {mode}");
        check(&play_with(scene.clone(), seconds, &[("scoring.mode", mode)]));
    }
}

fn count(played: &Played, action: &str) -> usize {
    played.events("decision").filter(|it| it["action"] == action).count()
}

#[test]
fn many_healers_spend_little_more_than_a_wound_needs() {
    for class in ["priest", "druid", "shaman", "paladin", "monk", "evoker"] {
        let scene = json!({"bots": [
            {"name": "Healer", "class": class, "role": "healer", "at": [0, 12], "count": 5},
            {"name": "Hurt", "class": "mage", "at": [0, 0], "health": 0.4, "brain": false},
        ]});
        each_way(scene, 12.0, |played| {
            let metrics = &played.report.metrics;
            // What is left is no more than one heal would restore.
            assert!(played.unit("Hurt").health > 0.65, "{class}");
            assert!(metrics.overhealing <= metrics.healing / 2.0, "{class}: {metrics:?}");
        });
    }
}

#[test]
fn a_job_that_needs_doing_once_is_done_once() {
    let curse = json!({
        "bots": [{"name": "Warlock", "class": "warlock", "at": [0, 0], "count": 3}],
        "enemies": [{"name": "Post", "kind": "dummy", "at": [20, 0]}],
    });
    each_way(curse, 5.0, |played| assert_eq!(count(played, "Agony"), 1));
    let taunt = json!({
        "bots": [
            {"name": "Bait", "at": [0, 0], "brain": false},
            {"name": "Tank", "class": "warrior", "role": "tank", "at": [-18, 0], "count": 2},
        ],
        "enemies": [{"name": "Ogre", "kind": "elite", "at": [3, 0]}],
    });
    each_way(taunt, 4.0, |played| assert_eq!(count(played, "Taunt"), 1));
}

#[test]
fn a_bot_that_kites_wakes_no_idle_pack() {
    for (class, pack) in [("mage", [0, -40]), ("hunter", [0, -42]), ("mage", [25, -30])] {
        let scene = json!({
            "arena": {"width": 130, "height": 150},
            "bots": [{"name": "Bot", "class": class, "at": [0, 0], "max_health": 9000}],
            "enemies": [
                {"name": "Ogre", "kind": "elite", "at": [0, 9], "max_health": TOUGH},
                {"name": "Sleeper", "at": pack},
            ],
        });
        each_way(scene, 40.0, |played| assert_eq!(played.unit("Sleeper").target, None, "{class}"));
    }
}

#[test]
fn a_route_in_a_fight_bends_round_an_idle_pack() {
    let scene = json!({
        "bots": [
            {"name": "Tank", "class": "paladin", "at": [40, 0], "max_health": 90_000},
            {"name": "Rogue", "class": "rogue", "at": [-30, 0]},
        ],
        "enemies": [
            {"name": "Ogre", "kind": "elite", "at": [44, 0], "max_health": TOUGH},
            {"name": "Sleeper", "at": [2, 12]},
        ],
    });
    each_way(scene, 20.0, |played| {
        assert_eq!(played.unit("Sleeper").target, None);
        assert!(distance(played.unit("Rogue").at, played.unit("Ogre").at) <= 5.0);
    });
}

#[test]
fn the_wounded_rest_before_they_start_a_fight() {
    for class in ["warrior", "hunter", "warlock"] {
        let scene = json!({
            "bots": [{"name": "Bot", "class": class, "at": [0, 0], "health": 0.12}],
            "enemies": [{"name": "Wolf", "at": [19, 0]}],
            "markers": [{"at": [30, 0]}],
        });
        each_way(scene.clone(), 8.0, |played| assert_eq!(played.unit("Wolf").target, None));
        each_way(scene, 60.0, |played| {
            let metrics = &played.report.metrics;
            assert_eq!((metrics.kills, metrics.deaths, metrics.objectives), (1, 0, 1), "{class}");
        });
    }
}

#[test]
fn one_healer_raises_the_dead_and_the_leader_waits() {
    let mut scene = json!({
        "bots": [
            {"name": "Tank", "class": "paladin", "at": [0, 0]},
            {"name": "Priest", "class": "priest", "at": [-4, 0], "count": 2},
            {"name": "Rogue", "class": "rogue", "at": [-3, 5], "health": 0},
        ],
        "markers": [{"at": [50, 0]}],
    });
    each_way(scene.clone(), 6.0, |played| {
        assert!(played.unit("Rogue").alive && count(played, "Resurrection") == 1);
        played.assert_ends_at("Tank", [0.0, 0.0]);
    });
    scene["settings"] = json!({"bots.resurrect": false});
    each_way(scene, 9.0, |played| {
        assert!(!played.unit("Rogue").alive && played.report.metrics.objectives == 1);
    });
}

#[test]
fn a_tank_turns_the_boss_away_from_the_casters() {
    let scene = json!({
        "bots": [
            {"name": "Tank", "class": "warrior", "role": "tank", "at": [0, 4]},
            {"name": "Druid", "class": "druid", "at": [-4, 18]},
            {"name": "Mage", "class": "mage", "at": [7, 16]},
        ],
        "enemies": [{"name": "Boss", "kind": "boss", "at": [0, -4], "max_health": TOUGH, "mechanics": []}],
    });
    each_way(scene, 12.0, |played| {
        let [boss, tank] = ["Boss", "Tank"].map(|it| glam::DVec2::from(played.unit(it).at));
        for caster in ["Druid", "Mage"] {
            let angle = (tank - boss).angle_to(glam::DVec2::from(played.unit(caster).at) - boss);
            assert!(angle.abs().to_degrees() > 60.0, "{caster}");
        }
    });
}

#[test]
fn a_tank_leads_the_boss_out_of_a_lasting_fire() {
    let scene = json!({
        "bots": [
            {"name": "Tank", "class": "monk", "role": "tank", "at": [10, 7], "max_health": 9000},
            {"name": "Warrior", "at": [13, 7]},
        ],
        "enemies": [{"name": "Boss", "kind": "boss", "at": [10, 10], "max_health": TOUGH, "mechanics": []}],
        "hazards": [{"at": [10, 10], "radius": 12, "start_ms": 3000, "warn_ms": 2500}],
    });
    each_way(scene, 16.0, |played| {
        let boss = played.unit("Boss").at;
        assert!(
            distance(boss, [10.0, 10.0]) > 12.0 && distance(boss, played.unit("Warrior").at) <= 5.0
        );
        assert_eq!(played.report.metrics.hazard_damage, 0.0);
    });
}

#[test]
fn with_no_way_round_a_bot_crosses_what_it_can_afford_and_waits_out_what_is_brief() {
    let across = |damage_per_s: f64, duration_ms: u32| {
        json!({
            "arena": {"width": 30, "height": 90},
            "bots": [{"name": "Bot", "at": [0, -20]}],
            "markers": [{"at": [0, 20]}],
            "hazards": [{"shape": "line", "at": [-15, 0], "radius": 30, "width": 6,
                "damage_per_s": damage_per_s, "duration_ms": duration_ms}],
        })
    };
    for (scene, expected) in [
        (across(0.05, 900_000), (1, true)),
        (across(0.9, 900_000), (0, false)),
        (across(0.05, 6000), (1, false)),
    ] {
        each_way(scene, 25.0, |played| {
            let metrics = &played.report.metrics;
            assert_eq!((metrics.objectives, metrics.hazard_damage > 0.0), expected);
        });
    }
}

#[test]
fn a_hopeless_goal_is_given_up_for_the_next() {
    let walled_off = json!({"markers": [{"at": [40, 0]}, {"at": [-9, 9]}],
        "walls": [{"from": [30, -40], "to": [30, 40]}]});
    let burning = |kind| {
        json!({"markers": [{"kind": kind, "at": [15, 0]}, {"at": [-9, 9]}],
        "hazards": [{"at": [15, 0], "radius": 8}]})
    };
    for mut scene in [walled_off, burning("quest"), burning("lever")] {
        scene["bots"] = json!([{"name": "Bot", "at": [0, 0]}]);
        each_way(scene, 30.0, |played| {
            assert_eq!(
                (played.report.metrics.objectives, played.report.metrics.hazard_damage),
                (1, 0.0)
            );
        });
    }
}

#[test]
fn melee_bots_spread_round_another_bot() {
    let scene = json!({"bots": [
        {"name": "Rogue", "class": "rogue", "at": [0, 0], "count": 4, "spread": 0},
        {"name": "Rival", "at": [9, 0], "team": "red", "brain": false, "max_health": TOUGH},
    ]});
    each_way(scene, 10.0, |played| {
        let places = [1, 2, 3, 4].map(|it| played.unit(&format!("Rogue {it}")).at);
        for (index, &at) in places.iter().enumerate() {
            assert!(places[..index].iter().all(|&other| distance(at, other) >= 1.2), "{places:?}");
        }
        assert_eq!(played.report.metrics.jitter, 0);
    });
}

#[test]
fn a_hazard_is_waited_out_if_that_is_quicker_than_going_round() {
    let farthest_aside = |duration_ms: u32| {
        let scene = json!({
            "bots": [{"name": "Rogue", "class": "rogue", "at": [0, -5]}],
            "hazards": [{"name": "Strip", "shape": "line", "at": [-20, 0], "radius": 40, "duration_ms": duration_ms}],
            "markers": [{"name": "Goal", "kind": "quest", "at": [0, 6]}],
        });
        let played = play_with(scene, 12.0, &[]);
        assert_eq!(
            (played.report.metrics.objectives, played.report.metrics.hazard_damage),
            (1, 0.0)
        );
        played.events("unit").map(|it| it["at"][0].as_f64().unwrap().abs()).fold(0.0, f64::max)
    };
    assert!(farthest_aside(2000) < 1.0);
    assert!(farthest_aside(60_000) > 20.0);
}
