//! The heist has to be won by looking, and only the thief can be changed.

use arbiter_arena::lab::{Entry, Tournament};
use arbiter_arena::scenario::{BrainFile, Scenario};
use arbiter_arena::sim::{Metrics, Simulation};
use arbiter_arena::teaching::{Lesson, mark};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::scenario;

fn challenge() -> &'static Lesson {
    Lesson::named("the-heist").unwrap()
}

fn as_json(scene: &Scenario) -> Value {
    serde_json::from_str(&scene.to_json()).unwrap()
}

/// On 100 seeds that nothing was tuned on.
fn wins_and_jitter(scene: &Scenario) -> (u64, u64) {
    let play = |seed| {
        let mut scene = scene.clone();
        scene.set_seed(seed);
        let mut run = Simulation::new(scene);
        while run.outcome().is_none() {
            run.step();
        }
        run.report().metrics
    };
    let all: Vec<Metrics> = (9001..=9100_u64).into_par_iter().map(play).collect();
    (all.iter().map(|it| it.won).sum(), all.iter().map(|it| it.jitter).sum())
}

fn brain(name: &str, rules: Value) -> BrainFile {
    let brain = json!({"version": 1, "name": name, "sources": [], "rules": rules});
    BrainFile::from_bytes(brain.to_string().as_bytes()).unwrap()
}

#[test]
fn a_thief_that_walks_straight_is_caught_and_one_that_looks_is_not() {
    let (straight, _) = wins_and_jitter(&challenge().start());
    println!("A straight thief wins {straight} of 100");
    assert!(straight <= 20);
    for scene in [challenge().solution(), Scenario::builtin("heist").unwrap()] {
        let (wins, jitter) = wins_and_jitter(&scene);
        println!("One that looks wins {wins}");
        assert!(wins >= 80 && jitter == 0, "{wins} wins, {jitter} jitters");
    }
}

#[test]
fn no_route_on_a_timer_wins_over_half() {
    let timetables = [-13, 0, 13].into_iter().flat_map(|y| [0, 3000, 6000, 9000].map(|ms| (y, ms)));
    for (y, wait_ms) in timetables {
        let mut scene = as_json(&challenge().start());
        scene["bots"][0]["brain"] = false.into();
        // It waits short of each guard's round, and then crosses it.
        let stops = [[-50, y], [-18, y], [18, y], [48, y], [54, 0]];
        let order = |(leg, to): (u32, [i32; 2])| {
            json!({"at_ms": leg * (7500 + wait_ms), "do": "order", "bot": "Thief",
                "source": "quest", "move_to": to})
        };
        scene["events"] = (0..).zip(stops).map(order).collect();
        let (wins, _) = wins_and_jitter(&scenario(scene));
        assert!(wins <= 50, "along {y}, with waits of {wait_ms} ms: {wins}");
    }
}

#[test]
fn an_answer_cannot_change_the_guards_or_the_goal() {
    let cheats = [
        ("/brains/guard/rules", json!([])),
        ("/classes/guard/0/scan_range", json!(5)),
        ("/classes/thief/0/body/speed", json!(9)),
        ("/bots/1/brain", json!("thief")),
        ("/goal/reach", json!("Door")),
    ];
    for (path, value) in cheats {
        let mut answer = as_json(&challenge().solution());
        *answer.pointer_mut(path).unwrap() = value;
        let marked = mark(&challenge().start(), &scenario(answer)).unwrap();
        assert!(!marked.passed && !marked.forbidden.is_empty(), "{path}");
    }
}

#[test]
fn an_entry_that_is_named_like_the_guards_brain_leaves_them_alone() {
    let mut scene = challenge().start();
    scene.give_brain(&brain("guard", json!([]))).unwrap();
    let (before, after) = (as_json(&challenge().start()), as_json(&scene));
    assert_eq!(after["brains"]["guard"], before["brains"]["guard"]);
    assert_eq!(after["bots"].as_array().unwrap()[1..], before["bots"].as_array().unwrap()[1..]);
    assert_ne!(after["bots"][0]["brain"], "guard");
}

#[test]
fn entries_meet_the_scenes_own_opposition_and_equals_rank_by_how_soon_they_win() {
    let mut unguarded = as_json(&challenge().start());
    unguarded["classes"]["guard"][0]["abilities"] = json!([]);
    let steal = |go| json!([{"name": "Steal", "priority": 100, "go": go}]);
    let entries = [
        brain("Late", steal(json!({"round": [[-54, 12], [-40, -12], [54, 0]]}))),
        brain("Never", json!([])),
        brain("Prompt", steal(json!({"to": "Gem"}))),
    ];
    let entries = entries.map(|it| Entry::new("test", Ok(it))).into();
    let (tournament, batch) = Tournament::new(&scenario(unguarded), entries, 1..=10, 2500).unwrap();
    let runs = batch.trials().map(|it| it.run()).collect();
    let ranking = tournament.standings(&batch.finish(runs)).ranking();
    let lines: Vec<_> =
        ranking.iter().map(|it| (it.rank, &it.brain[..], it.wins, it.runs)).collect();
    assert_eq!(lines, [(1, "Prompt", 10, 10), (2, "Late", 10, 10), (3, "Never", 0, 10)]);
}
