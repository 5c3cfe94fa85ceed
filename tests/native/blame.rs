//! Faults are planted in each of the five designs. Whatever a finding then blames is changed, by
//! its words alone, and the finding has to go.

use arbiter_arena::analysis::{Finding, findings};
use arbiter_arena::scenario::Scenario;
use serde_json::{Value, json};

const TICKS: u32 = 900;

fn set(scene: &mut Value, key: &str, value: impl Into<Value>) {
    scene["settings"][key] = value.into();
}

fn add_event(scene: &mut Value, event: Value) {
    let mut events = scene["events"].as_array().cloned().unwrap_or_default();
    events.push(event);
    scene["events"] = events.into();
}

fn fault(scene: &mut Value, kind: &str) {
    // This strategy has no watchdog, so a slow or hung bot stays to be seen.
    set(scene, "scheduler.strategy", "fire_and_forget");
    for bot in scene["bots"].as_array().cloned().unwrap().iter().skip(1) {
        add_event(scene, json!({"at_ms": 1000, "do": "fault", "bot": bot["name"], "kind": kind}));
    }
}

fn cure_faults(scene: &mut Value) {
    if let Some(events) = scene["events"].as_array_mut() {
        events.retain(|event| event["do"] != "fault");
    }
}

/// Says whether the finding blames a setting or a fault, and not the fight's own dangers.
fn change_what_it_blames(finding: &Finding, scene: &mut Value) -> bool {
    let says = |words: &str| finding.text.contains(words);
    match finding.cause {
        _ if says("snapshots are") => set(scene, "perception.snapshot_ms", 50),
        _ if says("each bot's update takes") => set(scene, "scheduler.task_ms", 0.01),
        _ if says("is too small") => set(scene, "scheduler.workers", 64),
        _ if says("throttled") => set(scene, "movement.throttle_ms.boss_mechanic", 0),
        _ if ["throw", "hangs", "are slow", "hold the workers"].into_iter().any(says) => {
            cure_faults(scene)
        }
        "dodge_refused" => set(scene, "movement.priority.boss_mechanic", 250),
        "dodge_late" if says("waits for the cast") => {
            set(scene, "movement.priority.boss_mechanic", 250)
        }
        "tug_of_war" | "last_call" | "direct_repeats" | "dodge_overwritten" => {
            set(scene, "movement.mode", "arbiter")
        }
        "mode_first" => set(scene, "pitfall.mode_first", false),
        "never_released" | "dead_quarry" => set(scene, "pitfall.no_release", false),
        _ => return false,
    }
    true
}

fn findings_of(scene: &Value) -> Vec<Finding> {
    findings(Scenario::from_json(&scene.to_string()).unwrap(), TICKS)
}

/// Returns the sentences of the findings that were cured.
fn assert_blame_is_right(plant: impl Fn(&mut Value)) -> String {
    let mut texts: Vec<String> = Vec::new();
    for name in ["void-zone", "dungeon"] {
        let mut scene: Value =
            serde_json::from_str(&Scenario::builtin(name).unwrap().to_json()).unwrap();
        plant(&mut scene);
        let mut found = findings_of(&scene);
        found.sort_by(|a, b| a.text.cmp(&b.text));
        found.dedup_by(|a, b| a.text == b.text);
        for finding in found {
            assert!(!finding.text.contains("no one cause"), "{name}: {finding:?}");
            let mut cured = scene.clone();
            if change_what_it_blames(&finding, &mut cured) {
                // By the words round the number, since the cure changes that.
                let gist = |it: &Finding| it.text.replace(|it: char| it.is_ascii_digit(), "");
                let remains = findings_of(&cured).into_iter().find(|it| gist(it) == gist(&finding));
                assert_eq!(remains, None, "{name}: {finding:?}");
                texts.push(finding.text);
            }
        }
    }
    texts.join("\n")
}

#[track_caller]
fn assert_blames(plant: impl Fn(&mut Value), words: &str) {
    let texts = assert_blame_is_right(plant);
    assert!(texts.contains(words), "{texts}");
    assert!(words.contains("snapshots") || !texts.contains("snapshots"), "{texts}");
}

#[test]
fn movement() {
    assert_blames(|it| set(it, "movement.mode", "direct"), "direct call");
    assert_blames(|it| set(it, "movement.priority.boss_mechanic", 100), "was refused");
    assert_blames(|it| set(it, "pitfall.no_release", true), "never released");
}

#[test]
fn perception() {
    assert_blames(|it| set(it, "perception.snapshot_ms", 2500), "snapshots are 2500 ms apart");
}

#[test]
fn scheduling() {
    assert_blames(|it| set(it, "scheduler.task_ms", 400), "each bot's update takes 400 ms");
    // An error that comes after the main thread has stopped waiting is never heard of.
    let unheard = |scene: &mut Value| {
        fault(scene, "throw");
        set(scene, "scheduler.strategy", "batch_timeout");
        set(scene, "scheduler.task_ms", 30);
    };
    assert_blames(unheard, "its updates throw");
    assert_blames(|it| fault(it, "hang"), "its update hangs");
    let slow = |scene: &mut Value| {
        set(scene, "scheduler.slow_ms", 1500);
        fault(scene, "slow");
    };
    assert_blames(slow, "slow, by 1500 ms");
}

/// No detector looks at these two designs, so none may pin their faults on another.
#[test]
fn scoring_and_placement() {
    let blind = |scene: &mut Value| {
        for category in ["survival", "group_protection", "positioning"] {
            for role in ["tank", "healer", "melee", "ranged"] {
                set(scene, &format!("scoring.role.{role}.{category}"), 0);
            }
        }
    };
    assert_eq!(assert_blame_is_right(blind), "");
    let stranded = |scene: &mut Value| {
        set(scene, "pitfall.no_seal", true);
        let (name, to) = (scene["bots"][1]["name"].clone(), scene["bots"][0]["at"].clone());
        add_event(scene, json!({"at_ms": 2000, "do": "unload_cell", "at": to}));
        add_event(scene, json!({"at_ms": 2050, "do": "teleport", "unit": name, "to": to}));
    };
    assert_eq!(assert_blame_is_right(stranded), "");
}
