//! Prints the tables of `docs/figures.md` on movement, perception and the ordinary fights:
//! `cargo run --release --example figures [FIRST LAST]`.

use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::sim::{Metrics, Simulation, TICKS_PER_SECOND};
use rayon::prelude::*;
use serde_json::{Value, json};

const FIGHTS: [&str; 4] = ["void-zone", "mage-kiting", "dungeon", "raid"];
const SECONDS: u32 = 180;
/// Live scans are played for a minute, on this many of the seeds.
const CROWD_SEEDS: usize = 10;

struct Runs(Vec<Metrics>);

fn main() -> Result<(), InputError> {
    let seed =
        |at, default| std::env::args().nth(at).and_then(|it| it.parse().ok()).unwrap_or(default);
    let seeds: Vec<u64> = (seed(1, 5001)..=seed(2, 5200)).collect();
    movement(&seeds)?;
    scoring(&seeds)?;
    perception(&seeds[..seeds.len().min(CROWD_SEEDS)])
}

fn movement(seeds: &[u64]) -> Result<(), InputError> {
    println!(
        "| Fight | Movement | Order | Won | Deaths | In fire | Health lost to fire | Jitter | Dodges undone | Casts landed |"
    );
    println!("|---|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let all = &["ladder", "reversed", "shuffled"][..];
    let variants = [
        ("Direct calls", ("movement.mode", "direct"), all),
        ("Arbiter alone", ("movement.keep_out", "false"), &all[..1]),
        ("Arbiter and keep-out", ("movement.mode", "arbiter"), all),
    ];
    for name in FIGHTS {
        let fight = Scenario::builtin(name)?;
        for (title, mode, orders) in variants {
            for &order in orders {
                let runs =
                    Runs::of(&fight, &[mode, ("movement.call_order", order)], seeds, SECONDS)?;
                println!(
                    "| `{name}` | {title} | {order} | {} | {} | {} | {:.1} | {} | {} | {} |",
                    runs.count(|it| it.won),
                    runs.count(|it| it.deaths),
                    runs.count(|it| it.hazard_deaths),
                    runs.sum(|it| it.hazard_damage),
                    runs.count(|it| it.jitter),
                    runs.count(|it| it.dodges_undone),
                    runs.count(|it| it.casts_landed),
                );
            }
        }
    }
    Ok(())
}

fn scoring(seeds: &[u64]) -> Result<(), InputError> {
    println!("\n| Fight | Scoring | Won | Deaths | Interrupts | Damage per mana | Overhealing |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for name in FIGHTS {
        for mode in ["ordered", "utility"] {
            let runs =
                Runs::of(&Scenario::builtin(name)?, &[("scoring.mode", mode)], seeds, SECONDS)?;
            let all_healing = runs.sum(|it| it.healing + it.overhealing).max(1.0);
            println!(
                "| `{name}` | {mode} | {} | {} | {} | {:.0} | {:.0}% |",
                runs.count(|it| it.won),
                runs.count(|it| it.deaths),
                runs.count(|it| it.interrupts),
                runs.sum(|it| it.mana_damage) / runs.sum(|it| it.mana_spent),
                runs.sum(|it| it.overhealing) / all_healing * 100.0,
            );
        }
    }
    Ok(())
}

fn perception(seeds: &[u64]) -> Result<(), InputError> {
    println!("\n| Bots | Perception | Main thread blocked, s | Deadlocks | Other waits, s |");
    println!("|--:|---|--:|--:|--:|");
    let mut file: Value = serde_json::from_str(&Scenario::builtin("live-scan")?.to_json())
        .expect("a scenario writes JSON");
    for parties in [5, 20, 80] {
        file["repeat"]["count"] = json!(parties);
        let crowd = Scenario::from_json(&file.to_string())?;
        for mode in ["snapshot", "live"] {
            let runs = Runs::of(&crowd, &[("perception.mode", mode)], seeds, 60)?;
            let blocked = runs.sum(|it| it.main_blocked_ms) / 1000.0 / seeds.len() as f64;
            let deadlocks = runs.count(|it| it.deadlocks) as f64 / seeds.len() as f64;
            // A deadlock lasts one second.
            let others = blocked - deadlocks;
            println!("| {} | {mode} | {blocked:.2} | {deadlocks:.1} | {others:.2} |", parties * 5);
        }
    }
    Ok(())
}

impl Runs {
    fn of(
        fight: &Scenario,
        settings: &[(&str, &str)],
        seeds: &[u64],
        seconds: u32,
    ) -> Result<Self, InputError> {
        let mut fight = fight.clone();
        settings.iter().try_for_each(|&(key, value)| fight.set(key, value))?;
        let play = |&seed: &u64| {
            let mut scenario = fight.clone();
            scenario.set_seed(seed);
            let mut run = Simulation::new(scenario);
            run.run(seconds * TICKS_PER_SECOND);
            run.report().metrics
        };
        Ok(Self(seeds.par_iter().map(play).collect()))
    }

    fn count(&self, read: fn(&Metrics) -> u64) -> u64 {
        self.0.iter().map(read).sum()
    }

    fn sum(&self, read: fn(&Metrics) -> f64) -> f64 {
        self.0.iter().map(read).sum()
    }
}
