//! Properties of any scenario that someone might write.

use arbiter_arena::scenario::{Link, Scenario, Setting, SettingKind};
use arbiter_arena::sim::Simulation;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::classes::CLASSES;
use crate::support::{play_with, scenario, seeded};

const SHAPES: [&str; 4] = ["circle", "cone", "line", "ring"];
const HALF_SIZE: [f64; 2] = [30.0, 20.0];

fn place() -> impl Strategy<Value = [f64; 2]> {
    let coordinate = |half: f64| {
        prop_oneof![4 => -half..=half, 1 => Just(-0.0),
        3 => (-4..=4).prop_map(move |step| f64::from(step) * half / 4.0)]
    };
    [coordinate(HALF_SIZE[0]), coordinate(HALF_SIZE[1])]
}

fn time() -> impl Strategy<Value = u32> {
    prop_oneof![Just(0), 0..8000_u32]
}

fn bot() -> impl Strategy<Value = Value> {
    let class = select(CLASSES.to_vec());
    (
        class,
        place(),
        0.0..=1.0_f64,
        prop::bool::weighted(0.8),
        select(vec![
            "party",
            "Zoë's \
        \"crew\"",
        ]),
        any::<u8>(),
    )
        .prop_map(|(class, at, health, brain, group, kiting)| {
            json!({"class": class, "at": at, "health": health, "brain": brain, "group": group,
                "priorities": {"kiting": kiting},
                "team": if kiting < 50 { "red" } else { "blue" }, "explores": kiting % 4 == 0})
        })
}

fn mechanic() -> impl Strategy<Value = Value> {
    let kinds = vec![
        "hazard",
        "blast",
        "bolt",
        "poison",
        "spread",
        "stack",
        "adds",
        "knockback",
        "stun",
        "fear",
        "confuse",
    ];
    (select(kinds), select(SHAPES.to_vec()), time(), 500..9000).prop_map(|(does, shape, first_ms, every_ms)| {
        json!({"does": does, "shape": shape, "with": {"first_ms": first_ms, "every_ms": every_ms}})
    })
}

fn marker() -> impl Strategy<Value = Value> {
    (select(vec!["quest", "loot", "lever", "flag", "graveyard"]), place())
        .prop_map(|(kind, at)| json!({"kind": kind, "at": at}))
}

fn enemy() -> impl Strategy<Value = Value> {
    (
        select(vec!["normal", "elite", "caster", "boss", "dummy"]),
        place(),
        option::of(1.0..9000.0_f64),
        50..80_u8,
        option::of(vec(mechanic(), 0..3)),
    )
        .prop_map(|(kind, at, max_health, level, mechanics)| {
            json!({"kind": kind, "at": at,
            "max_health": max_health, "level": level, "mechanics": mechanics})
        })
}

fn hazard() -> impl Strategy<Value = Value> {
    (
        place(),
        0.1..12.0_f64,
        time(),
        time(),
        option::of(time()),
        0.0..1.0_f64,
        select(SHAPES.to_vec()),
        -360..360_i32,
    )
        .prop_map(|(at, radius, start, warn, duration, damage, shape, direction)| {
            json!({"at": at, "radius": radius, "start_ms": start, "warn_ms": warn,
            "duration_ms": duration, "damage_per_s": damage,
            "shape": shape, "direction": direction, "speed": (direction % 4).max(0),
                "grow_per_s": (direction % 2).max(0)})
        })
}

fn setting() -> impl Strategy<Value = (String, Value)> {
    // Half from the first rows, which are the switches and choices.
    (prop_oneof![0..17_usize, 0..Setting::all().len()], 0.0..1.0_f64).prop_map(|(row, share)| {
        let setting = &Setting::all()[row];
        let value = match setting.kind() {
            SettingKind::Choice(words) => json!(words[(share * words.len() as f64) as usize]),
            SettingKind::Whole(min, max) => json!((min + share * (max - min)).round()),
            SettingKind::Number(min, max) => json!(min + share * (max - min)),
            _ => json!(share < 0.5),
        };
        (setting.key().to_owned(), value)
    })
}

/// About "Bot 0" and "Foe 0", which every scene has.
fn event() -> impl Strategy<Value = Value> {
    let unit = || select(vec!["Bot 0", "Foe 0"]);
    let goal = prop_oneof![
        place().prop_map(|to| ("move_to", json!(to))),
        Just(("chase", json!("Foe 0"))),
        Just(("follow", json!("Foe 0"))),
        Just(("idle", json!(true))),
        Just(("charge", json!("Foe 0"))),
        (select(vec!["jump_to", "knockback_from"]), place()).prop_map(|(key, at)| (key, json!(at))),
        vec(place(), 1..4).prop_map(|places| ("path", json!(places))),
    ];
    let priority = prop_oneof![any::<u8>().prop_map(Value::from), Just(json!("kiting"))];
    let order = (goal, priority, select(vec!["order", "follow"]), option::of(1..900_u32),
        option::of(time()), any::<[bool; 2]>()).prop_map(
        |((key, goal), priority, source, every_ms, lease_ms, [allow_interrupt, bypass])| {
            json!({"do": "order", "bot": "Bot 0", key: goal, "priority": priority, "source": source,
                "every_ms": every_ms, "lease_ms": lease_ms, "allow_interrupt": allow_interrupt, "bypass": bypass})
        },
    );
    let action = prop_oneof![
        4 => order,
        1 => Just(json!({"do": "cancel", "bot": "Bot 0"})),
        1 => unit().prop_map(|unit| json!({"do": "kill", "unit": unit})),
        1 => unit().prop_map(|unit| json!({"do": "remove", "name": unit})),
        1 => (unit(), place()).prop_map(|(unit, to)| json!({"do": "teleport", "unit": unit, "to": to})),
        1 => (unit(), 0.0..=1.0_f64).prop_map(|(unit, health)| json!({"do": "set_health",
            "unit": unit, "health": health})),
        1 => option::of(any::<u8>()).prop_map(|it| json!({"do": "set_priority", "bot": "Bot 0",
            "source": "boss_mechanic", "priority": it})),
        1 => setting().prop_map(|(key, value)| json!({"do": "set", "key": key, "value": value})),
        1 => bot().prop_map(|bot| json!({"do": "place", "bot": named("Bot", vec![bot])[0]})),
        1 => enemy().prop_map(|enemy| json!({"do": "place", "enemy": named("Foe", vec![enemy])[0]})),
        1 => hazard().prop_map(|hazard| json!({"do": "place", "hazard": hazard})),
    ];
    (time(), action).prop_map(|(at_ms, mut event)| {
        event["at_ms"] = at_ms.into();
        event
    })
}

fn named(stem: &str, mut units: Vec<Value>) -> Vec<Value> {
    (0..)
        .zip(&mut units)
        .for_each(|(number, unit)| unit["name"] = format!("{stem} {number}").into());
    units
}

fn scene() -> impl Strategy<Value = Value> {
    let walls =
        vec((place(), place()).prop_map(|(from, to)| json!({"from": from, "to": to})), 0..4);
    (any::<u64>(), vec(bot(), 1..5), vec(enemy(), 1..4), vec(hazard(), 0..4), walls,
        vec(marker(), 0..3)).prop_map(|(seed, bots, enemies, hazards, walls, markers)| {
        json!({"seed": seed, "arena": {"width": HALF_SIZE[0] * 2.0, "height": HALF_SIZE[1] * 2.0},
            "bots": named("Bot", bots), "enemies": named("Foe", enemies), "hazards": hazards,
                "walls": walls, "markers": markers})
    })
}

fn whole_scenario() -> impl Strategy<Value = Scenario> {
    let repeat = option::weighted(0.2, (1..4_u32, 0.0..90.0_f64));
    (scene(), vec(event(), 0..10), vec(setting(), 0..4), ".*", repeat).prop_map(
        |(mut json, events, settings, title, repeat)| {
            json["events"] = events.into();
            json["settings"] = settings.into_iter().collect();
            json["title"] = title.into();
            json["repeat"] =
                repeat.map(|(count, spacing)| json!({"count": count, "spacing": spacing})).into();
            scenario(json)
        },
    )
}

fn crosses([a, b]: [[f64; 2]; 2], [c, d]: [[f64; 2]; 2]) -> bool {
    let side = |p: [f64; 2], q: [f64; 2], r: [f64; 2]| {
        (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
    };
    side(a, b, c) * side(a, b, d) < -1e-6 && side(c, d, a) * side(c, d, b) < -1e-6
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_scenario_survives_a_link_and_a_file_unchanged(
        scenario in whole_scenario(),
        tick in 0..100_000_u32,
        selected in option::of(".*"),
    ) {
        prop_assert_eq!(&Scenario::from_json(&scenario.to_json()).unwrap(), &scenario);
        let mut link = Link::new(scenario);
        link.tick = tick; link.selected = selected;
        prop_assert_eq!(Link::parse(&format!("https://example.org/arena/{}", link.fragment())).unwrap(), link);
    }

    #[test]
    fn any_scenario_runs_and_its_link_replays_it(scenario in whole_scenario()) {
        let mut run = Simulation::new(scenario);
        run.run(200);
        let report = run.report();
        for unit in &report.units {
            prop_assert!(unit.at.iter().all(|it| it.is_finite()) && (0.0..=1.0).contains(&unit.health), "{unit:?}");
        }
        let link = Link::parse(&run.link().fragment()).unwrap();
        let mut replay = Simulation::new(link.scenario);
        replay.run(link.tick);
        prop_assert_eq!(link.checksum, Some(replay.checksum()));
    }

    #[test]
    fn no_unit_leaves_the_arena_or_crosses_a_wall(scene in scene()) {
        let walls: Vec<[[f64; 2]; 2]> = scene["walls"].as_array().unwrap().iter()
            .map(|wall| serde_json::from_value(json!([wall["from"], wall["to"]])).unwrap())
            .collect();
        // A ghost is carried to the graveyard, over any wall.
        let played = play_with(scene, 15.0, &[("bots.resurrect", "false")]);
        for unit in &played.report.units {
            for step in played.path(&unit.name).windows(2) {
                prop_assert!(step[1][0].abs() <= HALF_SIZE[0] && step[1][1].abs() <= HALF_SIZE[1], "{step:?}");
                prop_assert!(!walls.iter().any(|&wall| crosses(wall, [step[0], step[1]])), "{}: {step:?}", unit.name);
            }
        }
    }
}
