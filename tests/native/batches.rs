//! Batches, their statistics, and the tuner.

use arbiter_arena::lab::{Batch, Results, Tuner};
use arbiter_arena::scenario::Scenario;
use arbiter_arena::teaching::Lesson;
use serde_json::json;

use crate::support::scenario;

fn run(batch: Batch) -> Results {
    let runs = batch.trials().map(|trial| trial.run()).collect();
    batch.finish(runs)
}

#[test]
fn a_setting_that_changes_nothing_gives_a_difference_of_zero() {
    let mut batch = Batch::new(Scenario::builtin("void-zone").unwrap(), 1..=6, 400).unwrap();
    batch.vary("scoring.context.pvp_arena.damage", 5.0).unwrap();
    let results = run(batch);
    assert!(results.mean(0, "healing").unwrap().interval.is_some_and(|[low, high]| low < high));
    for metric in Results::metrics() {
        let difference = results.difference(1, &metric).unwrap();
        assert_eq!((difference.mean, difference.doubt()), (0.0, Some("the same on every seed")));
    }
}

#[test]
fn a_count_has_an_interval_with_no_event_and_never_one_below_zero() {
    let results = run(Batch::new(Scenario::builtin("void-zone").unwrap(), 1..=3, 400).unwrap());
    for metric in Results::metrics() {
        let [low, high] = results.mean(0, &metric).unwrap().interval.unwrap();
        assert!(0.0 <= low && low < high, "{metric}");
    }
}

#[test]
fn a_ranking_puts_the_setting_that_matters_first() {
    let mut batch =
        Batch::new(Lesson::named("walked-back-in").unwrap().start(), 1..=5, 200).unwrap();
    ["movement.queue_limit", "movement.keep_out", "log"]
        .into_iter()
        .for_each(|group| batch.vary_each(group).unwrap());
    let ranking = run(batch).ranking("hazard_damage").unwrap();
    assert_eq!((&ranking[0].label[..], ranking.len()), ("movement.keep_out = true", 8));
    assert!(ranking[0].difference.mean < 0.0 && ranking[1].difference.mean == 0.0);
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let mut batch = Batch::new(scenario(json!({"title": "=cmd(), \"x\""})), 1..=1, 1).unwrap();
    batch.add("-5", scenario(json!({}))).unwrap();
    let csv = run(batch).to_csv();
    let rows: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[1][1]], ["'=cmd(), \"x\"", "'-5"]);
}

#[test]
fn the_tuner_wins_back_what_bad_healer_weights_lose() {
    let lesson = Lesson::named("tuning").unwrap();
    let (bad, sound) = (lesson.start(), lesson.solution());
    let mut tuner = Tuner::new(
        Batch::new(bad, 1..=4, 600).unwrap(),
        "seconds_dead",
        &["scoring.role.healer"],
        1,
    )
    .unwrap();
    for _ in 0..8 {
        let results = run(tuner.next_batch().unwrap());
        tuner.learn(&results);
    }
    let mut test = tuner.test_batch(100).unwrap();
    test.add("sound", sound).unwrap();
    let results = run(test);
    let [bad, tuned, sound] =
        [0, 1, 2].map(|variant| results.mean(variant, "seconds_dead").unwrap().mean);
    println!("seconds dead: {bad} with bad weights, {tuned} tuned, {sound} with the defaults");
    assert!(
        results.runs(0).iter().all(|run| run.seed > 4)
            && results.difference(2, "seconds_dead").unwrap().is_clear()
    );
    assert!(bad - tuned >= 0.9 * (bad - sound));
}
