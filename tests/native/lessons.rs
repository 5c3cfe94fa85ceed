//! The course: each lesson is broken, can be mended, and cannot be cheated.

use arbiter_arena::lab::Batch;
use arbiter_arena::scenario::{Link, Scenario, Setting, SettingKind};
use arbiter_arena::scoring::Context;
use arbiter_arena::teaching::{Lesson, mark};
use rayon::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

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
fn on_seeds_that_no_lesson_names_every_start_fails_and_every_solution_passes() {
    Lesson::all().par_iter().for_each(|lesson| {
        let mut task = as_json(&lesson.start());
        task["assignment"]["seeds"] = (7001..=7010).collect();
        let passes = |answer| mark(&scenario(task.clone()), &answer).unwrap().passed_seeds.len();
        let [broken, solved] = [lesson.start(), lesson.solution()].map(passes);
        // A careless thief gets through by luck, now and then.
        let luck = if lesson.is_challenge() { 2 } else { 0 };
        assert!(broken <= luck && solved == 10, "{}: {broken}, {solved}", lesson.name());
    });
}

#[test]
fn a_better_value_never_fails_where_a_worse_one_passes() {
    let steps = |from: f64, to: f64, count: u32| -> Vec<f64> {
        (0..=count).map(|it| from + (to - from) * f64::from(it) / f64::from(count)).collect()
    };
    let (stale, healer) = ("perception.snapshot_ms", "scoring.role.healer");
    // Each from the worst to the best, with the rest of the solution in place.
    let ramps = [
        ("priority-ladder", "movement.priority.boss_mechanic", steps(0.0, 255.0, 51)),
        ("anatomy-of-a-score", "scoring.weight.survival", steps(50.0, 500.0, 90)),
        ("response-curves", "scoring.switch_margin", steps(2000.0, 0.0, 80)),
        ("who-gets-the-heal", "scoring.tank_heal_urgency", steps(1.0, 3.0, 40)),
        ("roles-and-contexts", &format!("{healer}.group_protection"), steps(0.0, 5.0, 50)),
        ("roles-and-contexts", &format!("{healer}.damage"), steps(5.0, 0.0, 50)),
        ("snapshots-and-ids", stale, steps(5000.0, 50.0, 99)),
        ("live-scans", stale, steps(2050.0, 50.0, 40)),
        ("broken-raid", stale, steps(2000.0, 100.0, 19)),
    ];
    ramps.par_iter().for_each(|(name, key, values)| {
        let lesson = Lesson::named(name).unwrap();
        let passes = |&value: &f64| {
            let mut answer = lesson.solution();
            answer.set(key, value).unwrap();
            mark(&lesson.start(), &answer).unwrap().passed
        };
        let marks: Vec<bool> = values.iter().map(passes).collect();
        assert!(marks.is_sorted() && marks.contains(&true), "{name}, {key}: {marks:?}");
    });
}

#[test]
fn no_single_change_passes_but_one_of_a_setting_that_the_solution_changes() {
    Lesson::all().par_iter().for_each(|lesson| {
        let (start, solved) = (lesson.start(), lesson.solution().settings());
        let is_beside_the_point = |it: &&Setting| solved.get(it) == start.settings().get(it);
        for setting in Setting::all().iter().filter(is_beside_the_point) {
            let values = match setting.kind() {
                SettingKind::Choice(words) => words.iter().map(|it| it.to_string()).collect(),
                SettingKind::Whole(least, most) | SettingKind::Number(least, most) => {
                    vec![least.to_string(), most.to_string()]
                }
                _ => vec!["true".into(), "false".into()],
            };
            for value in values {
                let mut answer = start.clone();
                answer.set(setting.key(), &value[..]).unwrap();
                // One failed seed is enough, and takes a fraction of the time.
                let mut task = as_json(&start);
                task["assignment"]["seeds"] = json!([task["assignment"]["seeds"][0]]);
                let passed = mark(&scenario(task), &answer).unwrap().passed;
                assert!(!passed, "{}: {} = {value}", lesson.name(), setting.key());
            }
        }
    });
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
        ("anatomy-of-a-score", "scoring.weight.survival", "180", "181"),
        ("priority-ladder", "movement.priority.boss_mechanic", "199", "200"),
        ("duplicates", "movement.dedup_distance", "0.19", "0.2"),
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
    let start = Lesson::named("roles-and-contexts").unwrap().start();
    for context in Context::VARIANTS {
        let mut answer = as_json(&start);
        answer["context"] = context.to_string().into();
        assert!(!mark(&start, &scenario(answer)).unwrap().passed, "{context}");
    }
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
    let ordered = [("scoring.mode", "ordered")];
    assert!(!passes_with("broken-raid", &[cures[0], cures[1], &ordered].concat()));
}

#[test]
fn six_lessons_are_the_core() {
    assert_eq!(Lesson::all().iter().filter(|it| it.is_core()).count(), 6);
}

#[test]
fn a_challenge_is_lost_by_default_and_won_by_its_solution_whose_link_is_short() {
    let challenges: Vec<_> = Lesson::all().iter().filter(|it| it.is_challenge()).collect();
    assert_eq!(challenges.len(), 7);
    for lesson in challenges {
        let ticks = as_json(&lesson.start())["assignment"]["seconds"].as_u64().unwrap() as u32 * 20;
        let mut batch = Batch::new(lesson.start(), 11..=15, ticks).unwrap();
        batch.add("solved", lesson.solution()).unwrap();
        let runs = batch.trials().map(|it| it.run()).collect();
        let results = batch.finish(runs);
        let mean = |variant, metric| results.mean(variant, metric).unwrap().mean;
        assert!(mean(0, "won") <= 0.2, "{}", lesson.name());
        assert_eq!((mean(1, "won"), mean(1, "jitter")), (1.0, 0.0), "{}", lesson.name());
        assert!(Link::new(lesson.solution()).fragment().len() < 2000, "{}", lesson.name());
    }
}
