//! Small fights among walls and hazards, each made from a number. None may stall or jitter.

use arbiter_arena::analysis::{FindingKind, findings};
use arbiter_arena::sim::Simulation;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::classes::{CLASSES, roles};
use crate::support::{distance, scenario};

const HALF_MINUTE: u32 = 600;

/// Each enemy has a quest where it starts, so that the party has a reason to go there.
fn skirmish(number: u64) -> Value {
    let dice = &mut Pcg32::seed_from_u64(number);
    let place = |dice: &mut Pcg32, [least, most]: [i32; 2]| {
        [dice.random_range(least..=most), dice.random_range(-18..=18)]
    };
    let some = |dice: &mut Pcg32,
                [least, most]: [u32; 2],
                make: &dyn Fn(&mut Pcg32, u32) -> Value|
     -> Vec<Value> {
        (0..dice.random_range(least..=most)).map(|index| make(dice, index)).collect()
    };
    let team = |dice: &mut Pcg32, team: &str, columns| {
        some(dice, [1, 5], &|dice, index| {
            let class = CLASSES.choose(dice).unwrap();
            json!({"name": format!("{team} {index}"), "team": team, "class": class,
                "role": roles(class).choose(dice), "at": place(dice, columns)})
        })
    };
    let (mut bots, mut enemies) = (team(dice, "blue", [-30, -12]), Vec::new());
    if dice.random_bool(0.3) {
        bots.extend(team(dice, "red", [12, 30]));
    } else {
        let kinds = ["normal", "normal", "elite", "caster", "caster", "boss"];
        enemies = some(dice, [1, 4], &|dice, index| {
            json!({"name": format!("Foe {index}"),
            "kind": kinds.choose(dice), "at": place(dice, [0, 30])})
        });
    }
    let walls = some(dice, [0, 3], &|dice, _| {
        let ([x, y], [across, up]) =
            (place(dice, [-10, 20]), *[[0, 11], [0, -11], [8, 8], [-6, 11]].choose(dice).unwrap());
        json!({"from": [x, y], "to": [x + across, y + up]})
    });
    let hazards = some(dice, [0, 2], &|dice, _| {
        json!({
            "at": place(dice, [-10, 25]), "radius": dice.random_range(4..=11), "direction": dice.random_range(0..360),
            "shape": (["circle", "circle", "ring", "line", "cone"].choose(dice)), "warn_ms": 1500,
            "start_ms": ([0, 5000, 12_000].choose(dice)), "duration_ms": ([None, None,
                Some(6000), Some(15_000), Some(30_000)].choose(dice)),
        })
    });
    let markers: Vec<_> = enemies.iter().map(|it| json!({"at": it["at"]})).collect();
    json!({
        "seed": number, "arena": {"width": 80, "height": 60}, "settings": {"bots.resurrect": false},
        "bots": bots, "enemies": enemies, "markers": markers, "walls": walls, "hazards": hazards,
    })
}

/// What is wrong with a fight, if anything.
fn fault(number: u64) -> Option<(u64, &'static str)> {
    let mut run = Simulation::new(scenario(skirmish(number)));
    run.run(2 * HALF_MINUTE);
    for _ in 0..3 {
        let before = run.report();
        run.run(HALF_MINUTE);
        let after = run.report();
        let is_still =
            before.units.iter().zip(&after.units).all(|(a, b)| distance(a.at, b.at) < 1.0);
        if after.outcome.is_none()
            && is_still
            && before.metrics.damage_dealt == after.metrics.damage_dealt
        {
            return Some((number, "it stalls"));
        }
    }
    // The metric also counts three sound turns in a second, as between quests that lie close together.
    let is_found = || {
        let all = findings(scenario(skirmish(number)), 5 * HALF_MINUTE);
        all.iter().any(|it| it.kind == FindingKind::Jitter)
    };
    let jitter = run.report().metrics.jitter;
    (jitter > 1 || jitter == 1 && is_found()).then_some((number, "it jitters"))
}

#[test]
fn none_of_300_stalls_or_jitters() {
    let faults: Vec<_> = (9000..9300).into_par_iter().filter_map(fault).collect();
    assert_eq!(faults, []);
}
