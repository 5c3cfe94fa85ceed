//! Brains and classes that a scenario carries: their format, their keys, and their abilities.

use arbiter_arena::lab::Batch;
use arbiter_arena::scenario::{BrainFile, InputError, Link, Scenario};
use arbiter_arena::sim::Simulation;
use arbiter_arena::teaching::mark;
use serde_json::{Value, json};

use crate::support::{play, scenario};

/// A wizard with a weak spell, and a strong one that it wants only against the nearly dead.
fn wizard(straw_health: f64) -> Value {
    let spell = |name, damage| json!({"name": name, "aim": "enemy", "range": 30, "effects": [{"damage": damage}]});
    json!({
        "context": "solo",
        "classes": {"hedge_wizard": [{
            "role": "ranged", "title": "Hedge wizard", "scan_range": 30, "band": [10, 28], "body": {"max_health": 900},
            "abilities": [
                {"spell": spell("Spark", 100), "tier": "rotation", "score": {"damage": {"base": 0.4}}},
                {"spell": spell("Last Word", 300), "tier": "rotation", "score": {"damage": {"base": 1}},
                 "consider": [{"input": "target_health", "curve": [[0.2, 1], [0.6, 0]]}]},
            ],
        }]},
        "bots": [{"name": "Wizard", "class": "hedge_wizard", "at": [-15, 0]}],
        "enemies": [{"name": "Straw", "kind": "dummy", "at": [0, 0], "health": straw_health, "max_health": 5000}],
    })
}

fn with_brain(mut scene: Value, brain: Value) -> Value {
    scene["brains"] = json!({"mine": brain});
    scene["bots"][0]["brain"] = json!("mine");
    scene
}

fn first_action(scene: Value) -> String {
    play(scene, 1.0).actions("Wizard")[0].0.to_owned()
}

fn first_scores(scene: Value) -> Vec<f64> {
    let played = play(scene, 1.0);
    let candidates =
        played.events("decision").next().unwrap()["candidates"].as_array().unwrap().clone();
    candidates.iter().map(|it| (it["total"].as_f64().unwrap() * 10.0).round() / 10.0).collect()
}

fn refusal(mut scene: Value) -> InputError {
    scene["version"] = json!(1);
    Scenario::from_json(&scene.to_string()).unwrap_err()
}

fn checksum(scenario: Scenario, ticks: u32) -> String {
    let mut run = Simulation::new(scenario);
    run.run(ticks);
    run.checksum()
}

#[test]
fn a_class_of_ones_own_scores_by_the_formula_and_its_curve_decides() {
    assert_eq!(first_scores(wizard(0.5)), [108.0, 67.5]);
    assert_eq!([0.445, 0.435].map(|it| first_action(wizard(it))), ["Spark", "Last Word"]);
}

#[test]
fn a_brain_replaces_what_an_ability_considers_and_its_score() {
    let eager = json!({"abilities": {"Last Word": {"consider": []}}});
    assert_eq!(first_scores(with_brain(wizard(0.5), eager)), [108.0, 270.0]);
    let keen = json!({"abilities": {"spark": {"score": {"damage": {"base": 0.2}}}}});
    assert_eq!(first_scores(with_brain(wizard(0.5), keen)), [54.0, 67.5]);
}

#[test]
fn a_brain_has_a_list_of_its_own_too() {
    let ordered = |abilities| {
        first_action(with_brain(
            wizard(0.5),
            json!({"settings": {"scoring.mode": "ordered"}, "abilities": abilities}),
        ))
    };
    assert_eq!(ordered(json!({})), "Spark");
    assert_eq!(ordered(json!({"Last Word": {"tier": "burst"}})), "Last Word");
    assert_eq!(
        ordered(json!({"Spark": {"list_when": [{"input": "health", "below": 0.5}]}})),
        "Last Word"
    );
}

#[test]
fn a_brains_settings_go_over_the_scenarios_at_any_time_and_the_rest_follow_it() {
    let mut scene = with_brain(wizard(0.5), json!({"settings": {"scoring.weight.damage": 300}}));
    scene["settings"] = json!({"scoring.weight.damage": 75});
    assert_eq!(first_scores(scene.clone())[0], 216.0);
    let set = |key, value| json!({"at_ms": 0, "do": "set", "key": key, "value": value});
    scene["events"] =
        json!([set("scoring.weight.damage", 100), set("scoring.role.ranged.damage", 3)]);
    assert_eq!(first_scores(scene.clone())[0], 432.0);
    scene["events"] = json!([set("brain.mine.scoring.weight.damage", 150)]);
    assert_eq!(first_scores(scene)[0], 108.0);
}

#[test]
fn every_built_in_class_fights_the_same_under_another_name() {
    for file in std::fs::read_dir("www/classes").unwrap().map(|it| it.unwrap().path()) {
        let kits: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let fight = |class: &str, classes: Value| {
            let bot = |it: &Value| {
                json!({"name": it["role"], "class": class, "role": it["role"],
                "at": [-10, 0], "spread": 4})
            };
            let bots: Vec<_> = kits.as_array().unwrap().iter().map(bot).collect();
            scenario(
                json!({"classes": classes, "bots": bots, "enemies": [{"name": "Boss", "kind": "boss", "at": [8, 0]}]}),
            )
        };
        let (original, copy) = (
            fight(file.file_stem().unwrap().to_str().unwrap(), json!({})),
            fight("copy", json!({"copy": kits})),
        );
        let linked = Link::parse(&Link::new(copy.clone()).fragment()).unwrap().scenario;
        assert_eq!(
            (&linked, &Scenario::from_json(&copy.to_json()).unwrap()),
            (&copy, &copy),
            "{file:?}"
        );
        assert_eq!(checksum(linked, 600), checksum(original, 600), "{file:?}");
    }
}

#[test]
fn a_brain_that_changes_nothing_leaves_the_fight_alone() {
    let mut dungeon = Scenario::builtin("dungeon").unwrap();
    dungeon
        .give_brain(
            &BrainFile::from_bytes(
                br#"{"version": 1, "name": "Plain", "abilities": {"Smite": {}}}"#,
            )
            .unwrap(),
        )
        .unwrap();
    assert_eq!(checksum(dungeon, 900), checksum(Scenario::builtin("dungeon").unwrap(), 900));
}

#[test]
fn a_mistake_gets_its_place_its_cause_and_a_suggestion() {
    let rule = |field: &str, value: Value| {
        let mut rule = json!({"name": "Go", "priority": 200, "go": {"to": "Straw"}});
        rule[field] = value;
        json!({"rules": [rule]})
    };
    let considers = |it: Value| json!({"abilities": {"Spark": {"consider": it}}});
    let line = json!({"input": "health", "curve": [[0, 0], [1, 1]]});
    let many_rules: Vec<_> = (0..17)
        .map(|it| json!({"name": it.to_string(), "priority": 1, "go": {"to": "self"}}))
        .collect();
    let cases = [
        (
            json!({"abilities": {"Last Wrod": {}}}),
            "brains.mine.abilities",
            r#"did you mean "Last Word"?"#,
        ),
        (json!({"abilities": {"Spark": {"when": []}}}), "abilities.spark.when", "unknown field"),
        (json!({"abilities": {"Spark": {"spell": {}}}}), "abilities.spark.spell", "unknown field"),
        (
            json!({"settings": {"movement.mode": "direct"}}),
            "brains.mine.settings",
            "only scoring keys and priorities",
        ),
        (
            json!({"settings": {"scoring.weight.damage": 9000}}),
            "scoring.weight.damage",
            "from 50 to 500",
        ),
        (
            considers(json!([{"input": "helth", "curve": [[0, 1]]}])),
            "consider[0].input",
            r#"did you mean "health"?"#,
        ),
        (
            considers(json!([{"input": "health", "curve": [[0, 2]]}])),
            "consider[0].curve",
            "not from 0 to 1",
        ),
        (considers(json!(vec![line; 9])), "Spark.consider", "limit of 8"),
        (rule("who", json!(["heeler"])), "rules[0].who[0]", r#"did you mean "healer"?"#),
        (
            rule("when", json!([{"enemy_casts": "Sprak"}])),
            "rules[0].when[0]",
            r#"did you mean "Spark"?"#,
        ),
        (
            rule("when", json!([{"enemy_cast": "Spark"}])),
            "rules[0].when[0]",
            r#"did you mean "enemy_casts"?"#,
        ),
        (rule("when", json!([{"input": "health"}])), "rules[0].when[0]", r#""below" or "above""#),
        (
            rule("when", json!([{"during": {"from_ms": 5, "to_ms": 5}}])),
            "during.to_ms",
            "after the start",
        ),
        (rule("when", json!([{"any": vec!["in_combat"; 16]}])), "rules[0].when", "limit of 16"),
        (rule("go", json!({"to": "Strow"})), "go.to", r#"did you mean "Straw"?"#),
        (
            rule("go", json!({"hide_form": "caster"})),
            "go.hide_form",
            r#"did you mean "hide_from"?"#,
        ),
        (rule("go", json!({"to": "tank", "behind": "boss"})), "rules[0].go", "exactly one"),
        (rule("go", json!({"round": []})), "go.round.length", "2 to 32"),
        (rule("go", json!({"to": [1e39, 0]})), "go.to[0]", "too large"),
        (rule("name", json!("kiting")), "rules[0].name", "already called"),
        (json!({"rules": many_rules}), "brains.mine.rules", "limit of 16"),
    ];
    for (brain, place, cause) in cases {
        let error = refusal(with_brain(wizard(1.0), brain));
        assert!(error.place.contains(place) && error.cause.contains(cause), "{error}");
    }
    let changed = |pointer: &str, value: Value| {
        let mut scene = with_brain(wizard(1.0), json!({}));
        *scene.pointer_mut(pointer).unwrap() = value;
        refusal(scene).to_string()
    };
    assert!(
        changed("/bots/0/brain", json!("mien"))
            .contains(r#"bots[0].brain: there is no brain called "mien"; did you mean "mine"?"#)
    );
    assert!(
        changed("/bots/0/class", json!("hedge_wizzard"))
            .contains(r#"did you mean "hedge_wizard"?"#)
    );
    assert!(
        changed("/classes/hedge_wizard/0/body/max_health", json!(0))
            .contains("[0].body.max_health: 0 is outside")
    );
    assert!(changed("/classes/hedge_wizard", json!([])).contains("classes.hedge_wizard.length"));
}

#[test]
fn roles_and_relations_may_be_in_any_letter_case() {
    let run = |who: &str, to: &str| {
        let rule = json!({"name": "Go", "priority": 200, "who": [who], "go": {"to": to}});
        let mut scene = with_brain(wizard(1.0), json!({"rules": [rule]}));
        scene["version"] = json!(1);
        Scenario::from_json(&scene.to_string()).unwrap()
    };
    assert_eq!(run("Ranged", "TARGET"), run("ranged", "target"));
}

#[test]
fn a_brain_file_and_its_link_hold_the_same_and_its_rule_can_be_swept() {
    let text = r#"{"version": 1, "name": "Stay Put", "rules": [{"name": "Wait here",
        "priority": 200, "go": {"to": [-30.5, 0.2]}}]}"#;
    let file = BrainFile::from_bytes(text.as_bytes()).unwrap();
    let link = format!("See <https://example.org/{}>.", file.fragment());
    for saved in [file.to_json(), link] {
        assert_eq!(BrainFile::from_bytes(saved.as_bytes()).unwrap(), file);
    }
    let mut scene = scenario(wizard(1.0));
    scene.give_brain(&file).unwrap();
    assert!(scene.to_json().contains("[-30.5,0.2]"));

    let mut batch = Batch::new(scene, 1..=2, 200).unwrap();
    batch.vary("brain.stay_put.rule.Wait here.priority", 1.0).unwrap();
    assert!(
        batch
            .vary("brain.stay_put.rule.Wait hear.priority", 1.0)
            .unwrap_err()
            .cause
            .contains("Wait here")
    );
    let runs = batch.trials().map(|it| it.run()).collect();
    assert!(batch.finish(runs).difference(1, "damage_dealt").unwrap().mean > 0.0);
}

#[test]
fn an_assignment_allows_brains_and_classes_apart_and_nothing_with_them() {
    let forbidden = |allow: &[&str], change: &dyn Fn(Value) -> Value| {
        let mut task = wizard(1.0);
        task["assignment"] =
            json!({"seconds": 1, "seeds": [1], "goal": {"deaths": {"at_most": 0}}, "allow": allow});
        mark(&scenario(task.clone()), &scenario(change(task))).unwrap().forbidden
    };
    let brain = |task| with_brain(task, json!({"settings": {"scoring.weight.damage": 300}}));
    let set = |pointer: &'static str, value: Value| {
        move |mut task: Value| {
            *task.pointer_mut(pointer).unwrap() = value.clone();
            task
        }
    };
    let stronger = set("/classes/hedge_wizard/0/body/max_health", json!(5000));
    assert_eq!(forbidden(&["brains"], &brain), [""; 0]);
    assert_eq!(forbidden(&["classes"], &stronger), [""; 0]);
    assert_eq!(forbidden(&["classes"], &set("/bots/0/class", json!("mage"))), [""; 0]);
    assert_eq!(forbidden(&["brains"], &stronger), ["the classes"]);
    assert_eq!(forbidden(&["brains"], &set("/bots/0/class", json!("mage"))), ["the bots"]);
    assert_eq!(forbidden(&["brains", "classes"], &set("/bots/0/at", json!([0, 9]))), ["the bots"]);
    assert_eq!(forbidden(&["bots"], &brain), ["the brains"]);
}
