//! "What would help?" finds a fault that has been planted, and says how much its cure gains.

use arbiter_arena::analysis::what_if::{Inquiry, Observation, Rerun, Reruns, at_once};
use arbiter_arena::lab::{Contest, ContestPurpose, Suggestions};
use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::teaching::Lesson;
use arbiter_arena::world::Faction;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::scenario;

struct OnThreads;

impl Reruns for OnThreads {
    async fn make(&self, reruns: Vec<Rerun>) -> Result<Vec<Observation>, InputError> {
        Ok(reruns.par_iter().map(Rerun::run).collect())
    }
}

const TO_WIN: Contest = Contest { team: Faction::Blue, purpose: ContestPurpose::Win, ticks: 1200 };

fn suggest(scene: &Scenario, task: Option<Scenario>) -> Suggestions {
    let inquiry =
        Inquiry { scenario: scene.clone().into(), task: task.map(Into::into), reruns: &OnThreads };
    at_once(inquiry.suggest(&"Courier".into(), &TO_WIN, 0))
}

/// The courier of the lesson on scored rules, which wins once it shelters when it is hurt.
fn courier(shelter: Value) -> Scenario {
    let lesson = Lesson::named("scored-rules").unwrap().start();
    let mut scene: Value = serde_json::from_str(&lesson.to_json()).unwrap();
    let mut rule = json!({"name": "Shelter", "go": {"hide_from": "Turret"}});
    rule.as_object_mut().unwrap().extend(shelter.as_object().unwrap().clone());
    scene["brains"]["courier"]["rules"][1] = rule;
    scenario(scene)
}

fn shelters(priority: u8, below: f64) -> Scenario {
    let [when, until] =
        [("below", below), ("above", 0.9)].map(|(side, it)| json!([{"input": "health", side: it}]));
    courier(json!({"priority": priority, "when": when, "until": until}))
}

#[test]
fn a_planted_fault_is_found_and_the_gain_holds_on_other_seeds() {
    let flat = json!({"priority": 100, "consider": [{"input": "health", "curve": [[0, 0.1]]}]});
    let hurt = json!({"input": "health", "curve": [[0, 1], [1, 0]]});
    let vetoed = |input, curve| {
        courier(json!({"priority": 100, "consider": [hurt, {"input": input, "curve": curve}]}))
    };
    let faults = [
        (vetoed("has_tank", json!([[0, 0], [1, 1]])), "With “Shelter” ignoring "),
        (vetoed("health", json!([[0.9, 0], [1, 1]])), "With one of “Shelter”'s curves over health"),
        (shelters(50, 0.6), "With “Shelter” at priority "),
        (shelters(200, 0.02), "With “Shelter” switched on when "),
        (courier(flat), "With “Shelter”'s curve over health going from 1 at 0% to 0 at 100%"),
    ];
    for (scene, cure) in faults {
        let found = suggest(&scene, None).best;
        let best = found.iter().find(|it| it.text.starts_with(cure));
        let best = best.unwrap_or_else(|| panic!("{cure}… is not among {found:#?}"));
        let mut cured = scene.document().clone();
        best.remedy.apply(&mut cured);
        let [with, without] = [cured.into_scenario().unwrap(), scene]
            .map(|it| at_once(OnThreads.make(TO_WIN.reruns(&it.into(), 500..600))));
        let gain = TO_WIN.lead(&with, &without).unwrap().gap().mean;
        let [low, high] = best.lead.gap().interval.unwrap();
        assert!((low..=high).contains(&gain), "{}, but {gain} on other seeds", best.text);
    }
}

#[test]
fn it_offers_nothing_where_nothing_helps_or_is_allowed() {
    let mut hopeless: Value = serde_json::from_str(&shelters(200, 0.6).to_json()).unwrap();
    hopeless["classes"]["turret"][0]["abilities"][0]["spell"]["effects"] = json!([{"damage": 900}]);
    let found = suggest(&scenario(hopeless), None);
    assert!(found.best.is_empty() && found.tried > 0, "{found:?}");

    let mut task: Value = serde_json::from_str(&shelters(50, 0.6).to_json()).unwrap();
    task["assignment"]["allow"] = json!(["movement.mode"]);
    assert_eq!(suggest(&scenario(task.clone()), Some(scenario(task))).tried, 0);
}
