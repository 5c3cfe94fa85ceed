//! The course: each lesson is broken, can be mended, and cannot be cheated.

use arbiter_arena::lab::Batch;
use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::teaching::{Lesson, mark};
use serde_json::{Value, json};

use crate::support::scenario;

fn as_json(scenario: &Scenario) -> Value {
    serde_json::from_str(&scenario.to_json()).unwrap()
}

fn passes_with(name: &str, settings: &[(&str, &str)]) -> bool {
    let start = Lesson::named(name).unwrap().start();
    let mut answer = start.clone();
    settings.iter().for_each(|&(key, value)| answer.set(key, value).unwrap());
    mark(&start, &answer).unwrap().passed
}

#[test]
fn every_start_fails_on_its_own_seed_and_every_solution_passes() {
    for lesson in Lesson::all() {
        let (start, name) = (lesson.start(), lesson.name());
        let seed = as_json(&start)["seed"].as_u64().unwrap_or(1);
        assert!(mark(&start, &start).unwrap().failed_seeds.contains(&seed), "{name}");
        let solved = mark(&start, &lesson.solution()).unwrap();
        assert!(solved.passed && solved.passed_seeds.len() >= 3, "{name}: {solved:?}");
    }
}

#[test]
fn taking_the_danger_away_or_loosening_the_goal_does_not_pass() {
    for lesson in Lesson::all() {
        let start = as_json(&lesson.start());
        let without = |parts: &[&str]| {
            let mut cheat = start.clone();
            parts.iter().for_each(|&part| cheat[part] = json!([]));
            cheat
        };
        let mut lenient = start.clone();
        lenient["assignment"]["goal"] = json!({"deaths": {"at_most": 99}});
        for cheat in [without(&["hazards"]), without(&["hazards", "enemies", "events"]), lenient] {
            assert!(!mark(&lesson.start(), &scenario(cheat)).unwrap().passed, "{}", lesson.name());
        }
    }
}

#[test]
fn a_hazard_that_is_removed_by_an_event_counts_as_deleted() {
    let start = Lesson::named("priority-ladder").unwrap().start();
    let mut cheat = as_json(&start);
    cheat["events"] = json!([{"at_ms": 100, "do": "remove", "name": "Fire"}]);
    assert_eq!(mark(&start, &scenario(cheat)).unwrap().forbidden, ["the hazards"]);
}

#[test]
fn the_numbers_that_the_lessons_teach_are_the_real_edges() {
    let edges = [
        ("who-gets-the-heal", "scoring.tank_heal_urgency", "1.74", "1.76"),
        ("priority-ladder", "movement.priority.boss_mechanic", "199", "200"),
        ("duplicates", "movement.dedup_distance", "0.15", "0.25"),
        ("duplicates", "movement.dedup_distance", "4.6", "4.4"),
    ];
    for (name, key, wrong, right) in edges {
        assert_eq!(
            [wrong, right].map(|it| passes_with(name, &[(key, it)])),
            [false, true],
            "{name}"
        );
    }
}

#[test]
fn treating_the_symptom_does_not_pass() {
    assert!(!passes_with("walked-back-in", &[("movement.priority.boss_mechanic", "255")]));
    assert!(!passes_with("never-ending-requests", &[("movement.priority.loot", "200")]));
    assert!(!passes_with("choosing-a-target", &[("scoring.weight.damage", "500")]));
}

#[test]
fn the_broken_raid_needs_all_three_of_its_faults_mended() {
    let cures: [&[_]; 3] = [
        &[("movement.bypass.combat_movement_strategy", "false")],
        &[("perception.snapshot_ms", "100")],
        &[("scoring.role.healer.group_protection", "2"), ("scoring.role.healer.damage", "0.3")],
    ];
    for [a, b] in [[0, 1], [0, 2], [1, 2]] {
        assert!(!passes_with("broken-raid", &[cures[a], cures[b]].concat()), "cures {a} and {b}");
    }
}

#[test]
fn six_lessons_are_the_core() {
    assert_eq!(Lesson::all().iter().filter(|it| it.is_core()).count(), 6);
}

#[test]
fn a_challenge_is_lost_by_default_and_won_by_its_solution_whose_link_is_short() {
    let challenges: Vec<_> = Lesson::all().iter().filter(|it| it.is_challenge()).collect();
    assert_eq!(challenges.len(), 5);
    for lesson in challenges {
        let ticks = as_json(&lesson.start())["assignment"]["seconds"].as_u64().unwrap() as u32 * 20;
        let mut batch = Batch::new(lesson.start(), 11..=15, ticks).unwrap();
        batch.add("solved", lesson.solution()).unwrap();
        let runs = batch.trials().map(|it| it.run()).collect();
        let results = batch.finish(runs);
        let mean = |variant, metric| results.mean(variant, metric).unwrap().mean;
        assert!(mean(0, "won") <= 0.2, "{}", lesson.name());
        assert_eq!((mean(1, "won"), mean(1, "jitter")), (1.0, 0.0), "{}", lesson.name());
        assert!(Link::new(lesson.solution()).fragment().len() < 1700, "{}", lesson.name());
    }
}
