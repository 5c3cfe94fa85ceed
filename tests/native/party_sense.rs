//! Whom a party attacks, where it stands, and how it gets on. Each test has a scene that is retold from
//! a report of real bots, and then another of the same kind.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::party_scenes::{Moment, OTHER, TOUGH, USUAL, bot, on_five_seeds, party, with};
use crate::support::distance;

fn boss(at: [i32; 2], max_health: u32, mechanics: Value) -> Value {
    json!({"name": "Boss", "kind": "boss", "at": at, "max_health": max_health, "mechanics": mechanics})
}

fn red(bot: Value) -> Value {
    with(bot, json!({"team": "red"}))
}

#[test]
fn every_add_dies_within_20_s() {
    let adds = |kind, count| {
        json!([{"does": "adds", "kind": kind, "with": {"first_ms": 8000,
        "every_ms": 20000, "count": count}}])
    };
    let scenes = [
        json!({"bots": party(USUAL, 0), "enemies": [boss([8, 0], 40_000, adds("caster", 2))]}),
        json!({"bots": party(OTHER, -9), "enemies": [boss([4, 6], 60_000, adds("normal", 3))]}),
    ];
    on_five_seeds(&scenes, 70.0, |played| {
        let life = |number| {
            played
                .time_with(|it| it.units.iter().any(|it| it.name == format!("Boss's add {number}")))
        };
        (1..=6).map(life).all(|seconds| seconds > 0.0 && seconds <= 20.0)
    });
}

#[test]
fn a_sleeping_enemy_is_left_until_the_fight_is_over() {
    let guards = json!([{"name": "Guard", "kind": "elite", "at": [4, 0], "count": 3, "spread": 1, "max_health": 2000}]);
    let sleeper = |kind, at| {
        json!([{"at_ms": 2000, "do": "place", "enemy": {"name": "Sleeper",
        "kind": kind, "at": at, "mechanics": []}}])
    };
    let hunters = json!([
        bot("Tank", "warrior tank", [0, 0]),
        bot("Rogue", "rogue", [0, 3]),
        bot("Priest", "priest", [-14, -12]),
        bot("Hunter", "hunter", [-27, 4])
    ]);
    let scenes = [
        json!({"bots": hunters, "enemies": guards, "events": sleeper("boss", [-34, 31])}),
        json!({"bots": party(["paladin", "druid", "warrior", "warlock", "mage"], -4),
            "enemies": guards, "events": sleeper("caster", [-16, -31])}),
    ];
    on_five_seeds(&scenes, 40.0, |played| {
        played.first(|it| !it.has("Guard")) < played.first(|it| it.is_awake("Sleeper"))
    });
}

#[test]
fn damage_dealers_keep_to_one_target() {
    let ogres = |kind, gap: i32| {
        [-1, 0, 1].map(|row| {
            json!({"name": format!("Ogre {row}"),
        "kind": kind, "at": [8 + row * row, gap * row], "max_health": 3500})
        })
    };
    let dealers = |[melee, first, second]: [&str; 3]| {
        [
            bot("Melee", melee, [-2, 3]),
            bot(
                "Caster \
        1",
                first,
                [-8, -12],
            ),
            bot("Caster 2", second, [-8, 12]),
        ]
    };
    let led =
        |leader, kits| [&[leader, bot("Healer", "priest", [-14, 0])][..], &dealers(kits)].concat();
    let scenes = [
        json!({"bots": led(bot("Tank", "paladin", [0, 0]), ["rogue", "mage", "hunter"]), "enemies": ogres("elite", 6)}),
        json!({"bots": led(bot("Fury", "warrior", [0, 0]), ["monk melee", "shaman", "evoker"]),
            "enemies": ogres("normal", 11)}),
    ];
    on_five_seeds(&scenes, 60.0, |played| {
        let is_split = |it: &Moment<'_>| {
            BTreeSet::from_iter(
                [
                    "Melee",
                    "Caster 1",
                    "Caster \
            2",
                ]
                .iter()
                .filter_map(|name| it.target_of(name)),
            )
            .len()
                > 1
        };
        played.time_with(is_split) <= 0.3 * played.time_with(|it| it.has("Ogre"))
    });
}

#[test]
fn a_rival_that_is_busy_with_something_else_is_attacked() {
    let scene = |bots: Value, raider| {
        json!({"bots": bots, "enemies": [{"name": "Boar", "at": [14, 0], "max_health": 20000}],
            "events": [{"at_ms": 6000, "do": "place", "bot": red(raider)}]})
    };
    let scenes = [
        scene(
            json!([bot("Mage", "mage", [0, 0]), bot("Fury", "warrior", [8, 0])]),
            bot("Raider", "rogue", [-20, 0]),
        ),
        scene(json!([bot("Monk", "monk melee", [10, 2])]), bot("Raider", "warlock", [-10, 35])),
    ];
    on_five_seeds(&scenes, 14.0, |played| {
        played.actions("Raider").iter().any(|it| !["Raider", "Boar"].contains(&it.1))
    });
}

#[test]
fn a_flags_carrier_is_opposed_at_once() {
    let scene = |[first, second, third]: [&str; 3], thief| {
        let decoy = with(
            red(bot("Decoy", "warrior", [-50, 0])),
            json!({"max_health": 30000,
            "group": "decoys", "priorities": {"pvp_flag_capture": 1}}),
        );
        json!({"arena": {"width": 200, "height": 80}, "markers": [{"kind": "flag", "team": "blue", "at": [-62, 0]}],
            "bots": [bot("Guard 1", first, [-58, 10]), bot("Guard 2", second, [-58, -10]),
                bot("Guard 3", third, [-54, 0]), red(thief), decoy]})
    };
    let scenes = [
        scene(["mage", "hunter", "warrior"], bot("Thief", "rogue", [10, 20])),
        scene(["rogue", "monk melee", "priest"], bot("Thief", "druid tank", [-30, -30])),
    ];
    on_five_seeds(&scenes, 19.0, |played| {
        let taken =
            played.first(|it| it.all("Thief").any(|it| distance(it.at, [-62.0, 0.0]) <= 1.5));
        let is_unopposed = |it: &Moment<'_>| {
            let guards = ["Guard 1", "Guard 2", "Guard 3"];
            (taken..taken + 5.0).contains(&it.seconds)
                && it.has("Thief")
                && guards.iter().any(|guard| it.has(guard) && it.gap(guard, "Thief") <= 25.0)
                && guards.iter().all(|guard| it.target_of(guard) != Some("Thief"))
        };
        taken < 14.0 && played.time_with(is_unopposed) <= 2.0
    });
}

#[test]
fn a_party_that_is_told_to_leave_a_boss_alone_goes_on_its_way() {
    let chill = json!([{"does": "blast", "with": {"first_ms": 0, "every_ms": 1000, "cast_ms": 100,
        "damage": 0.3, "danger": 0, "radius": 10}}]);
    let scene = |kits, x, boss_at| {
        let bots: Vec<_> = party(kits, x)
            .as_array()
            .unwrap()
            .iter()
            .map(|it| with(it.clone(), json!({"brain": "meek"})))
            .collect();
        json!({"bots": bots, "markers": [{"at": [55, 0]}],
            "enemies": [with(boss(boss_at, TOUGH, chill.clone()), json!({"speed": 1})), {"name":
                "Ghoul", "at": [x + 20, 0], "count": 3}],
            "brains": {"meek": {"targets": [{"name": "Let it be", "match": "Boss", "priority": "never"}]}}})
    };
    // The first is woken at once, and the second sleeps across their way.
    on_five_seeds(&[scene(USUAL, -10, [-40, 0]), scene(OTHER, -45, [22, 4])], 60.0, |played| {
        let metrics = &played.report.metrics;
        (metrics.objectives, metrics.deaths, played.unit("Boss").health) == (1, 0, 1.0)
    });
}

#[test]
fn with_no_way_across_casters_go_to_the_bank_and_fight() {
    let lava = |width| json!([{"at": [0, -40], "radius": 80, "shape": "line", "direction": 90, "width": width}]);
    let scenes = [
        json!({"bots": [bot("One", "mage", [20, 0]), red(bot("Other", "warlock", [-20, 0]))], "hazards": lava(8)}),
        json!({"bots": [bot("One", "priest ranged", [50, 25]), red(bot("Other", "shaman", [-45,
            -20]))], "hazards": lava(18),
            "walls": [{"from": [30, 5], "to": [30, 30]}]}),
    ];
    on_five_seeds(&scenes, 20.0, |played| {
        played.actions("One").iter().any(|it| it.1 == "Other")
            && played.report.metrics.hazard_damage == 0.0
    });
}

#[test]
fn an_idle_enemy_that_a_wall_hides_and_shows_causes_no_jitter() {
    let scene = |kits: [&str; 2], sleeper: (&str, [i32; 2])| {
        json!({"arena": {"width": 80, "height": 60}, "walls": [{"from": [-6, 2], "to": [-6, 14]}],
            "bots": [bot("One", kits[0], [-16, -8]), bot("Other", kits[1], [-23, 3])],
            "enemies": [{"name": "Boss", "kind": "boss", "at": [15, -11]}, {"name": "Sleeper",
                "kind": sleeper.0, "at": sleeper.1}]})
    };
    let scenes = [
        scene(["priest ranged", "paladin melee"], ("caster", [3, 10])),
        scene(["hunter", "death_knight"], ("elite", [-1, 9])),
    ];
    on_five_seeds(&scenes, 60.0, |played| played.report.metrics.jitter == 0);
}

#[test]
fn a_goal_is_taken_up_again_once_its_way_is_open() {
    let ring = json!({"at": [13, -6], "radius": 11, "warn_ms": 1500, "shape": "ring", "duration_ms": 15000});
    let scenes = [
        json!({"arena": {"width": 80, "height": 60}, "bots": [bot("Bot", "evoker healer", [-15, 6])], "hazards": [ring],
            "enemies": [{"name": "Imp", "kind": "caster", "at": [14, 2]}], "markers": [{"at": [14, 2]}]}),
        json!({"bots": [bot("Bot", "rogue", [-15, 0])], "markers": [{"at": [20, 0]}],
            "walls": [{"from": [0, -40], "to": [0, 40], "during": {"from_ms": 0, "to_ms": 30000}}]}),
    ];
    on_five_seeds(&scenes, 45.0, |played| played.report.metrics.objectives == 1);
}

#[test]
fn a_chased_bot_stays_near_its_tank() {
    let scene = |[tank, healer, caster]: [&str; 3], at: [i32; 2], speed| {
        let slimes = json!({"name": "Slime", "kind": "elite", "at": at, "count": 3, "spread": 2, "speed": speed});
        json!({"arena": {"width": 200, "height": 120}, "enemies": [boss([4, 0], TOUGH, json!([]))],
            "bots": [bot("Tank", tank, [0, 0]), bot("Healer", healer, [-12, 5]), bot("Caster", caster, [-22, 0])],
            "events": [{"at_ms": 8000, "do": "place", "enemy": slimes}]})
    };
    let scenes = [
        scene(["warrior tank", "priest", "mage"], [-30, 0], 4),
        scene(["monk tank", "druid", "hunter"], [-14, 18], 3),
    ];
    on_five_seeds(&scenes, 50.0, |played| {
        played.time_with(|it| it.gap("Tank", "Healer").max(it.gap("Tank", "Caster")) > 33.0) == 0.0
    });
}

#[test]
fn a_healer_walks_to_a_corpse_that_it_cannot_reach() {
    let scene = |healer, corpse: [i32; 2], walls: Value| {
        json!({"arena": {"width": 600, "height": 80}, "walls": walls, "settings": {},
            "bots": [bot("Tank", "warrior tank", [0, 0]), bot("Healer", healer, [-3, 0]),
                bot("Rogue", "rogue", corpse)],
            "markers": [{"kind": "graveyard", "at": [-280, 0]}], "events": [{"at_ms": 100, "do":
                "kill", "unit": "Rogue"}]})
    };
    let scenes = [
        scene("priest", [12, 0], json!([{"from": [6, -6], "to": [6, 6]}])),
        scene("shaman healer", [50, 10], json!([{"from": [30, -12], "to": [30, 25]}])),
    ];
    on_five_seeds(&scenes, 15.0, |played| played.unit("Rogue").alive);
}

#[test]
fn a_leader_starts_no_fight_without_its_healer() {
    let scene = |tank, healer: Value, pack_x: i32| {
        json!({"arena": {"width": 300, "height": 80}, "markers": [{"at": [pack_x + 5, 0]}],
            "bots": [bot("Tank", tank, [0, 0]), bot("Melee", "rogue", [-3, 3]), healer],
            "enemies": [{"name": "Ogre", "kind": "elite", "at": [pack_x, 0], "count": 3, "spread": 3, "heroic": true}]})
    };
    let scenes = [
        scene("warrior tank", bot("Healer", "priest", [-110, 0]), 55),
        scene("paladin", bot("Healer", "druid", [-70, 35]), 26),
    ];
    on_five_seeds(&scenes, 40.0, |played| {
        played
            .moments()
            .iter()
            .find(|it| it.is_awake("Ogre"))
            .is_some_and(|it| it.gap("Tank", "Healer") <= 40.0)
    });
}

#[test]
fn melee_wake_no_sleepers_beside_their_target() {
    let scene = |kits, sleepers: [[i32; 2]; 2]| {
        let [one, other] = sleepers.map(|at| {
            json!({"name": format!("Sleeper {}", at[1]), "kind":
            "elite", "at": at, "level": 75})
        });
        json!({"arena": {"width": 160, "height": 80}, "bots": party(kits, -10),
            "enemies": [{"name": "Archer", "kind": "caster", "at": [10, 0], "max_health": 4000}, one, other]})
    };
    on_five_seeds(
        &[scene(USUAL, [[28, 0], [30, 3]]), scene(OTHER, [[14, 17], [22, -14]])],
        40.0,
        |played| played.first(|it| !it.has("Archer")) < played.first(|it| it.is_awake("Sleeper")),
    );
}

#[test]
fn nobody_stands_with_its_back_to_the_lava() {
    let knockback = |speed| {
        json!([{"does": "knockback", "with": {"first_ms": 8000,
        "every_ms": 10000, "radius": 10, "speed": speed}}])
    };
    let scenes = [
        json!({"bots": party(USUAL, 0), "enemies": [boss([6, 0], TOUGH, knockback(18))],
            "hazards": [{"at": [36, 0], "radius": 16, "damage_per_s": 0.3}]}),
        json!({"bots": party(OTHER, 0), "enemies": [boss([6, 0], TOUGH, knockback(24))],
            "hazards": [{"shape": "line", "at": [22, -40], "direction": 90, "radius": 80,
                "width": 14, "damage_per_s": 0.4}]}),
    ];
    on_five_seeds(&scenes, 60.0, |played| played.report.metrics.hazard_damage <= 0.5);
}

#[test]
fn a_slow_blast_of_short_range_is_stepped_out_of() {
    let nova = |cast_ms, radius| {
        json!([{"does": "blast", "with": {"first_ms": 10000, "every_ms": 20000,
            "cast_ms": cast_ms, "damage": 0.8, "danger": 0, "radius": radius}}])
    };
    let scenes = [
        json!({"bots": party(USUAL, 0), "enemies": [boss([8, 0], TOUGH, nova(5000, 10))]}),
        json!({"bots": party(OTHER, 0), "enemies": [boss([8, 0], TOUGH, nova(4000, 20))]}),
    ];
    on_five_seeds(&scenes, 60.0, |played| {
        let is_hurt =
            |it: &Moment<'_>| it.all("Melee").chain(it.all("Caster")).any(|it| it.health < 0.7);
        played.time_with(is_hurt) == 0.0 && played.actions("Melee").len() > 20
    });
}
