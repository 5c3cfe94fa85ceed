//! Boss fights for any size of party, with any kits and any mechanics, each made from a number.
//!
//! The kits' curves and the list's thresholds were tuned on numbers from 1,000,000 up, so the lower
//! ones are a fair test of both.

use arbiter_arena::bots::Class;
use arbiter_arena::scenario::Scenario;
use arbiter_arena::scoring::Role;
use arbiter_arena::sim::{Metrics, Simulation, TICKS_PER_SECOND};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

/// A fight that is still undecided by then is not won.
const SECONDS: u32 = 240;

/// The metrics of a fight, in a scoring mode.
pub fn play_varied_fight(number: u64, mode: &str) -> Metrics {
    let mut fight = varied_fight(number);
    fight["settings"]["scoring.mode"] = mode.into();
    let mut run = Simulation::new(Scenario::from_json(&fight.to_string()).expect("it is valid"));
    while run.outcome().is_none() && run.tick() < SECONDS * TICKS_PER_SECOND {
        run.step();
    }
    run.report().metrics
}

/// Deaths are final.
fn varied_fight(number: u64) -> Value {
    let mut dice = Pcg32::seed_from_u64(number);
    let size = *[3, 4, 5, 5, 5, 5, 6, 8, 10].choose(&mut dice).expect("there are sizes");
    let (tanks, healers) = (1 + size / 10, 1 + size / 8);
    let bot = |index| match index {
        _ if index < tanks => member(index, &[Role::Tank], -12, &mut dice),
        _ if index < tanks + healers => member(index, &[Role::Healer], -26, &mut dice),
        _ => member(index, &[Role::Melee, Role::Ranged], -22, &mut dice),
    };
    let bots: Vec<Value> = (0..size).map(bot).collect();

    let mut mechanics = all_mechanics(size, &mut dice);
    mechanics.shuffle(&mut dice);
    mechanics.truncate(dice.random_range(4..=7));
    for mechanic in &mut mechanics {
        mechanic["with"]["first_ms"] = (1000 * dice.random_range(3..14)).into();
        mechanic["with"]["every_ms"] = (1000 * dice.random_range(12..28)).into();
    }
    let dealers = size - tanks - healers;
    let max_health = (dealers + 1) * 100 * dice.random_range(80..150);
    json!({
        "version": 1,
        "seed": number,
        "bots": bots,
        "enemies": [{"name": "Boss", "kind": "boss", "at": [0, 0], "max_health": max_health,
            "heroic": dice.random_bool(0.5), "mechanics": mechanics}],
        "settings": {"bots.resurrect": false},
    })
}

fn member(index: u32, roles: &[Role], x: i32, dice: &mut Pcg32) -> Value {
    let kits = Class::all().iter().flat_map(|it| it.specs.iter().map(|kit| (it.name, kit.role)));
    let kits: Vec<_> = kits.filter(|(_, role)| roles.contains(role)).collect();
    let (class, role) = kits.choose(dice).expect("each role has a kit");
    let at = [x, dice.random_range(-8..=8)];
    json!({"name": format!("Bot {}", index + 1), "class": class, "role": role, "at": at})
}

/// Those that several bots share grow with the party.
fn all_mechanics(size: u32, dice: &mut Pcg32) -> Vec<Value> {
    let count = dice.random_range(1..=size / 2);
    let mut share = |least: u32, most| f64::from(dice.random_range(least..=most)) / 100.0;
    vec![
        json!({"does": "hazard", "with": {"damage_per_s": share(15, 40)}}),
        json!({"does": "blast", "name": "Ruin", "with": {"damage": share(25, 55)}}),
        json!({"does": "blast", "name": "Quake",
            "with": {"damage": share(10, 30), "danger": 0, "cast_ms": 2000, "radius": 80}}),
        json!({"does": "bolt", "with": {"damage": share(10, 40)}}),
        json!({"does": "bolt", "name": "Crush", "with": {"damage": share(25, 55), "danger": 0}}),
        json!({"does": "poison", "with": {"damage_per_s": share(2, 6), "count": count}}),
        json!({"does": "spread", "with": {"damage": share(20, 40)}}),
        json!({"does": "stack", "with": {"damage": share(15 * size, 30 * size)}}),
        json!({"does": "adds", "with": {"count": count}}),
        json!({"does": "knockback"}),
        json!({"does": "stun"}),
        json!({"does": "exposed", "with": {"duration_ms": 5000}}),
    ]
}
