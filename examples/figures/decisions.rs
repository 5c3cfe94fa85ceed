//! What the weights decide, and how a list does against scores.

use arbiter_arena::lab::Estimate;
use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::scoring::{Category, Role};
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};
use rand::RngExt;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::manual::{FIGURES, Manual};
use crate::runs::{SECONDS, as_json};
use crate::samples::arena;
use crate::{Outcome, Seeds};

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

pub fn write(manual: Manual, seeds: &Seeds) -> Outcome {
    let (mut weights, mut lists) = (Vec::new(), Vec::new());
    for name in ["dungeon-heroic", "raid-heroic", "mage-kiting"] {
        let fight = Scenario::builtin(name)?;
        let defaults = wins(&fight, Variant::Defaults, seeds)?;
        let random = wins(&fight, Variant::RandomRoles, seeds)?;
        let row = |title: &str, own: &[f64]| {
            format!("| | {title} | {} | {} |", percent(own), paired(own, &defaults))
        };
        weights.push(format!("| `{name}` | The defaults | {} | |", percent(&defaults)));
        weights.push(row("Random role multipliers", &random));
        for &category in Category::VARIANTS {
            weights.push(row(
                &format!("`{category}` at 0"),
                &wins(&fight, Variant::Without(category), seeds)?,
            ));
        }
        if name == "dungeon-heroic" {
            let pattern = "the default weights win {}% of the heroic dungeon, and random ones {}%";
            manual.sentence("README.md", pattern, &[&percent(&defaults), &percent(&random)])?;
        }
        if name.ends_with("heroic") {
            lists.extend(list_against_scores(name, &defaults, seeds)?);
        }
    }
    manual.table(FIGURES, "| Fight | Settings | Won, % | Against the defaults |", &weights)?;
    let head = "| Fight | Changed | `ordered` wins, % | `utility` wins, % | Difference |";
    manual.table(FIGURES, head, &lists)?;
    tuner(manual, seeds)
}

fn list_against_scores(name: &str, defaults: &[f64], seeds: &Seeds) -> Outcome<Vec<String>> {
    let row = |title: &str, fight: &Scenario, utility: &[f64]| -> Outcome<_> {
        let ordered = wins(fight, Variant::Ordered, seeds)?;
        let ([a, b], difference) = ([&ordered, utility].map(percent), paired(utility, &ordered));
        Ok(format!("| `{name}` | {title} | {a} | {b} | {difference} |"))
    };
    let unchanged = Scenario::builtin(name)?;
    let mut rows = vec![row("Nothing", &unchanged, defaults)?];
    for (title, change) in CHANGES {
        let mut file = as_json(&unchanged);
        change(&mut file);
        let fight = Scenario::from_json(&file.to_string())?;
        if fight != unchanged {
            rows.push(row(title, &fight, &wins(&fight, Variant::Defaults, seeds)?)?);
        }
    }
    Ok(rows)
}

fn tuner(manual: Manual, seeds: &Seeds) -> Outcome {
    let command = "tune dungeon-heroic --goal won --seconds 180 --weights scoring.role --json";
    let json = arena(&format!("{command} --test-seeds {}", seeds.clone().count()))?;
    let json: Value = serde_json::from_str(&json)?;
    let points =
        |at| format!("{:.1}", json.pointer(at).and_then(Value::as_f64).unwrap_or(f64::NAN) * 100.0);
    let [tuned, low, high] =
        ["/tuned/mean", "/difference/interval/0", "/difference/interval/1"].map(points);
    let pattern = "trained on 8 seeds, wins {}% of 200 others. On those seeds, that is\n{} to {} \
        points more than the defaults.";
    manual.sentence(FIGURES, pattern, &[&tuned, &low, &high])
}

type Change = fn(&mut Value);

/// Changes for which neither the list nor the curves were written.
const CHANGES: [(&str, Change); 4] = [
    ("Shamans heal for the priests", |file| recast(file, "priest", "shaman", "healer")),
    ("Shamans cast for the mages", |file| recast(file, "mage", "shaman", "ranged")),
    ("The boss has 5% more health, and its blasts hurt 15% less", |file| {
        rebalance(file, 1.05, 0.85)
    }),
    ("The boss has 10% less health, and its blasts hurt 30% more", |file| {
        rebalance(file, 0.9, 1.3)
    }),
];

fn rebalance(file: &mut Value, health: f64, damage: f64) {
    let enemies = file["enemies"].as_array_mut().into_iter().flatten();
    for boss in enemies.filter(|it| it["kind"] == "boss") {
        scale(&mut boss["max_health"], health);
        let mechanics = boss["mechanics"].as_array_mut().into_iter().flatten();
        let blasts = mechanics.filter(|it| it["does"] == "blast");
        blasts.filter_map(|it| it["with"].get_mut("damage")).for_each(|it| scale(it, damage));
    }
}

fn recast(file: &mut Value, old: &str, class: &str, role: &str) {
    for bot in file["bots"].as_array_mut().into_iter().flatten().filter(|it| it["class"] == old) {
        (bot["class"], bot["role"]) = (json!(class), json!(role));
    }
}

fn scale(number: &mut Value, factor: f64) {
    *number = json!(number.as_f64().map(|it| it * factor));
}

/// For each seed, 1 for a win and otherwise 0.
fn wins(fight: &Scenario, variant: Variant, seeds: &Seeds) -> Result<Vec<f64>, InputError> {
    let play = |seed| {
        let mut run = Simulation::new(variant.of(fight.clone(), seed)?);
        while run.outcome().is_none() && run.tick() < SECONDS * TICKS_PER_SECOND {
            run.step();
        }
        Ok(run.report().metrics.won as f64)
    };
    seeds.clone().into_par_iter().map(play).collect()
}

fn percent(wins: &[f64]) -> String {
    format!("{:.1}", Estimate::of_shares(wins).mean * 100.0)
}

fn paired(own: &[f64], baseline: &[f64]) -> String {
    let differences: Vec<_> = own.iter().zip(baseline).map(|(a, b)| a - b).collect();
    let Estimate { mean, interval, .. } = Estimate::of_paired_shares(&differences);
    let [low, high] = interval.unwrap_or([-1.0, 1.0]);
    format!("{:.1} ({:.1} to {:.1})", mean * 100.0, low * 100.0, high * 100.0)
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
