//! Prints the tables of `docs/figures.md`: `cargo run --release --example figures [FIRST LAST]`.

use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::sim::{Metrics, Simulation, TICKS_PER_SECOND};

/// Each with the enemy whose death wins it.
const FIGHTS: [(&str, &str); 4] =
    [("void-zone", "Warden"), ("mage-kiting", "Ogre"), ("dungeon", "Lich"), ("raid", "Tyrant")];
const SECONDS: u32 = 90;

struct Runs {
    wins: usize,
    metrics: Vec<Metrics>,
}

fn main() -> Result<(), InputError> {
    let seed =
        |at, default| std::env::args().nth(at).and_then(|it| it.parse().ok()).unwrap_or(default);
    let seeds: Vec<u64> = (seed(1, 1)..=seed(2, 200)).collect();

    println!(
        "| Fight | Movement | Won | Deaths | In fire | Health lost to fire | Jitter | Interrupts missed |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let variants = [
        ("Direct calls", ("movement.mode", "direct")),
        ("Arbiter alone", ("movement.keep_out", "false")),
        ("Arbiter and keep-out", ("movement.mode", "arbiter")),
    ];
    for fight in FIGHTS {
        for (title, setting) in variants {
            let runs = Runs::of(fight, setting, &seeds)?;
            println!(
                "| `{}` | {title} | {} | {} | {} | {:.1} | {} | {} |",
                fight.0,
                runs.wins,
                runs.count(|it| it.deaths),
                runs.count(|it| it.hazard_deaths),
                runs.sum(|it| it.hazard_damage),
                runs.count(|it| it.jitter),
                runs.count(|it| it.interrupts_missed),
            );
        }
    }

    println!(
        "\n| Fight | Scoring | Won | Deaths | Interrupts | Damage per mana | Overhealing | Avoidable damage |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for fight in FIGHTS {
        for mode in ["ordered", "utility"] {
            let runs = Runs::of(fight, ("scoring.mode", mode), &seeds)?;
            let all_healing = runs.sum(|it| it.healing + it.overhealing).max(1.0);
            println!(
                "| `{}` | {mode} | {} | {} | {} | {:.1} | {:.1}% | {:.1} |",
                fight.0,
                runs.wins,
                runs.count(|it| it.deaths),
                runs.count(|it| it.interrupts),
                runs.sum(|it| it.mana_damage) / runs.sum(|it| it.mana_spent),
                runs.sum(|it| it.overhealing) / all_healing * 100.0,
                runs.sum(|it| it.avoidable_damage),
            );
        }
    }
    Ok(())
}

impl Runs {
    fn of(
        (name, foe): (&str, &str),
        (key, value): (&str, &str),
        seeds: &[u64],
    ) -> Result<Self, InputError> {
        let mut scenario = Scenario::builtin(name)?;
        scenario.set(key, value)?;
        let mut runs = Self { wins: 0, metrics: Vec::new() };
        for &seed in seeds {
            scenario.set_seed(seed);
            let mut run = Simulation::new(scenario.clone());
            run.run(SECONDS * TICKS_PER_SECOND);
            let report = run.report();
            runs.wins += report.units.iter().filter(|it| it.name == foe && !it.alive).count();
            runs.metrics.push(report.metrics);
        }
        Ok(runs)
    }

    fn count(&self, read: fn(&Metrics) -> u64) -> u64 {
        self.metrics.iter().map(read).sum()
    }

    fn sum(&self, read: fn(&Metrics) -> f64) -> f64 {
        self.metrics.iter().map(read).sum()
    }
}
