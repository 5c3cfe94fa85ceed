//! Prints the tables on decisions in `docs/figures.md`:
//! `cargo run --release --example decisions [FIRST LAST]`.

use arbiter_arena::lab::Estimate;
use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::scoring::{Category, Role};
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};
use rand::RngExt;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

const SECONDS: u32 = 180;
const HEROIC: [&str; 2] = ["dungeon-heroic", "raid-heroic"];

/// What differs from the default settings.
#[derive(Clone, Copy)]
enum Variant {
    Defaults,
    Ordered,
    /// Every role multiplier is drawn from 0 to 3, afresh for each seed.
    RandomRoles,
    /// One category's multiplier is 0 for every role.
    Without(Category),
}

fn main() -> Result<(), InputError> {
    let seed =
        |at, default| std::env::args().nth(at).and_then(|it| it.parse().ok()).unwrap_or(default);
    let seeds: Vec<u64> = (seed(1, 5001)..=seed(2, 5200)).collect();

    println!("| Fight | Settings | Won, % | Against the defaults |\n|---|---|--:|--:|");
    for name in HEROIC.into_iter().chain(["mage-kiting"]) {
        let fight = Scenario::builtin(name)?;
        let defaults = wins(&fight, Variant::Defaults, &seeds)?;
        println!("| `{name}` | The defaults | {} | |", Estimate::of(&defaults).mean);
        let without = |it: &Category| (format!("`{it}` at 0"), Variant::Without(*it));
        let variants = [("Random role multipliers".to_owned(), Variant::RandomRoles)];
        for (title, variant) in variants.into_iter().chain(Category::VARIANTS.iter().map(without)) {
            let own = wins(&fight, variant, &seeds)?;
            println!("| | {title} | {} | {} |", Estimate::of(&own).mean, paired(&own, &defaults));
        }
    }

    println!("\n| Fight | Changed | `ordered` wins, % | `utility` wins, % | Difference |");
    println!("|---|---|--:|--:|--:|");
    for name in HEROIC {
        for (title, change) in CHANGES {
            let mut file: Value = serde_json::from_str(&Scenario::builtin(name)?.to_json())
                .expect("a scenario writes JSON");
            let unchanged = file.clone();
            change(&mut file);
            if file == unchanged && title != CHANGES[0].0 {
                continue;
            }
            let fight = Scenario::from_json(&file.to_string())?;
            let ordered = wins(&fight, Variant::Ordered, &seeds)?;
            let utility = wins(&fight, Variant::Defaults, &seeds)?;
            let [a, b] = [&ordered, &utility].map(|it| Estimate::of(it).mean);
            println!("| `{name}` | {title} | {a} | {b} | {} |", paired(&utility, &ordered));
        }
    }
    Ok(())
}

type Change = fn(&mut Value);

/// Changes for which neither the list nor the curves were written.
const CHANGES: [(&str, Change); 5] = [
    ("Nothing", |_| {}),
    ("The phases set no weights", |file| {
        let enemies = file["enemies"].as_array_mut().into_iter().flatten();
        let phases = enemies.filter_map(|it| it.get_mut("phases")?.as_array_mut()).flatten();
        phases.for_each(|phase| phase["weights"] = json!({}));
    }),
    ("Shamans heal for the priests", |file| recast(file, "priest", "shaman", "healer")),
    ("Shamans cast for the mages", |file| recast(file, "mage", "shaman", "ranged")),
    ("The boss has 10% less health, and its blasts hurt 30% more", |file| {
        let enemies = file["enemies"].as_array_mut().into_iter().flatten();
        for boss in enemies.filter(|it| it["kind"] == "boss") {
            scale(&mut boss["max_health"], 0.9);
            let mechanics = boss["mechanics"].as_array_mut().into_iter().flatten();
            let blasts = mechanics.filter(|it| it["does"] == "blast");
            blasts.filter_map(|it| it["with"].get_mut("damage")).for_each(|it| scale(it, 1.3));
        }
    }),
];

fn recast(file: &mut Value, old: &str, class: &str, role: &str) {
    for bot in file["bots"].as_array_mut().into_iter().flatten().filter(|it| it["class"] == old) {
        (bot["class"], bot["role"]) = (json!(class), json!(role));
    }
}

fn scale(number: &mut Value, factor: f64) {
    *number = json!(number.as_f64().map(|it| it * factor));
}

/// For each seed, 100 for a win and otherwise 0.
fn wins(fight: &Scenario, variant: Variant, seeds: &[u64]) -> Result<Vec<f64>, InputError> {
    let play = |&seed: &u64| {
        let mut run = Simulation::new(variant.of(fight.clone(), seed)?);
        while run.outcome().is_none() && run.tick() < SECONDS * TICKS_PER_SECOND {
            run.step();
        }
        Ok(run.report().metrics.won as f64 * 100.0)
    };
    seeds.par_iter().map(play).collect()
}

fn paired(own: &[f64], baseline: &[f64]) -> Estimate {
    Estimate::of(
        &own.iter().zip(baseline).map(|(own, baseline)| own - baseline).collect::<Vec<_>>(),
    )
}

impl Variant {
    fn of(self, mut fight: Scenario, seed: u64) -> Result<Scenario, InputError> {
        fight.set_seed(seed);
        if let Self::Ordered = self {
            fight.set("scoring.mode", "ordered")?;
        }
        let mut dice = Pcg32::new(seed, 0);
        for role in Role::VARIANTS {
            for &category in Category::VARIANTS {
                let multiplier = match self {
                    Self::RandomRoles => dice.random_range(0.0..3.0),
                    Self::Without(it) if it == category => 0.0,
                    _ => continue,
                };
                fight.set(&format!("scoring.role.{role}.{category}"), multiplier)?;
            }
        }
        Ok(fight)
    }
}
