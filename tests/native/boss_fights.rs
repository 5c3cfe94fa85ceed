//! Boss fights with any party and five of eight mechanics, each made from a number.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const TANKS: [&str; 6] = ["paladin", "warrior", "druid", "monk", "death_knight", "demon_hunter"];
const HEALERS: [&str; 5] = ["priest", "shaman", "druid", "monk", "evoker"];
const DEALERS: [&str; 5] = ["mage", "hunter", "rogue", "warlock", "warrior"];
const MECHANICS: [&str; 8] =
    ["hazard", "blast", "bolt", "poison", "spread", "stack", "adds", "knockback"];

/// The party is Tank, Healer, and Dealer 1 to 3. Deaths are final.
pub fn boss_fight(number: u64) -> Value {
    let mut dice = Pcg32::seed_from_u64(number);
    let mut bots = vec![
        json!({"name": "Tank", "class": TANKS.choose(&mut dice), "role": "tank", "at": [-12, 0]}),
        json!({"name": "Healer", "class": HEALERS.choose(&mut dice), "role": "healer", "at": [-26, 1]}),
    ];
    for index in 1..=3 {
        let at = [-22, dice.random_range(-8..=8)];
        bots.push(json!({"name": format!("Dealer {index}"), "class": DEALERS.choose(&mut dice), "at": at}));
    }
    let mut kinds = MECHANICS;
    kinds.shuffle(&mut dice);
    let mechanic = |does| {
        let [first_ms, every_ms] = [3..12, 12..24].map(|seconds| 1000 * dice.random_range(seconds));
        json!({"does": does, "with": {"first_ms": first_ms, "every_ms": every_ms}})
    };
    let mechanics: Vec<Value> = kinds[..5].iter().map(mechanic).collect();
    let max_health = 1000 * dice.random_range(18..26);
    json!({
        "seed": number,
        "bots": bots,
        "enemies": [{"name": "Boss", "kind": "boss", "at": [0, 0], "max_health": max_health, "mechanics": mechanics}],
        "events": [],
        "settings": {"bots.resurrect": false},
    })
}

/// The list of a scene's events, or of anything else.
pub fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}
