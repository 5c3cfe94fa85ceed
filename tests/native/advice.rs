//! Faults are planted in generated fights. The advice has to name them, and to do what it says.

use arbiter_arena::analysis::{DeathRecap, Finding, FindingKind, deaths, findings};
use arbiter_arena::scenario::{BrainFile, Link, Scenario};
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::Faction;
use serde_json::{Value, json};

use crate::boss_fights::{boss_fight, push};
use crate::support::scenario;

const TICKS: u32 = 1500;
/// The detectors were written with other fights at hand.
const FIRST_FIGHT: u64 = 5000;

/// A setting's key, or the kind of a fault in the healer's updates.
type Fault = &'static str;

const HARMFUL: [Fault; 7] = [
    "hang",
    "throw",
    "movement.mode",
    "perception.snapshot_ms",
    "scoring.role.healer.group_protection",
    "scoring.role.healer.damage",
    "movement.priority.boss_mechanic",
];

pub fn planted(mut scene: Value, fault: Fault) -> Value {
    scene["settings"][fault] = match fault {
        "hang" | "throw" => {
            push(
                &mut scene["events"],
                json!({"at_ms": 8000, "do": "fault", "bot": "Healer", "kind": fault}),
            );
            return scene;
        }
        "movement.mode" => json!("direct"),
        "perception.snapshot_ms" => json!(2500),
        "scheduler.task_ms" => json!(900),
        "scoring.role.healer.group_protection" => json!(0.1),
        "scoring.role.healer.damage" => json!(5),
        "movement.priority.boss_mechanic" => json!(60),
        _ => json!(true),
    };
    scene
}

/// Some faults do nothing in a plain boss fight, so they get one with an occasion for them.
fn fight_for(fault: Fault, number: u64) -> Value {
    let mut scene = boss_fight(number);
    let event = |scene: &mut Value, event| push(&mut scene["events"], event);
    match fault {
        "pitfall.elite_cap" => {
            scene["enemies"][0]["kind"] = "elite".into();
            scene["enemies"][0]["max_health"] = 9000.into();
            push(&mut scene["enemies"], json!({"name": "Wolf", "at": [2, 6], "count": 2}));
        }
        "pitfall.early_cutoff" => {
            scene["settings"]["scoring.weight.damage"] = 500.into();
            scene["settings"]["scoring.role.ranged.damage"] = 3.into();
            scene["settings"]["scoring.role.melee.damage"] = 3.into();
        }
        "pitfall.mode_first" => {
            let order =
                json!({"do": "order", "bot": "party", "source": "kiting", "move_to": [-30, 20]});
            event(&mut scene, json!({"at_ms": 2000, "do": "place", "hazard": {"at": [50, -30]}}));
            for at_ms in (4000..40_000).step_by(6000) {
                let mut order = order.clone();
                order["at_ms"] = at_ms.into();
                event(&mut scene, order);
            }
        }
        // A healer attacks only while it has mana to spare, so the wound has to come early.
        "scoring.role.healer.damage" => event(
            &mut scene,
            json!({"at_ms": 3000, "do": "set_health", "unit": "Dealer 1", "health": 0.45}),
        ),
        "pitfall.no_inflight_guard" => scene = planted(scene, "hang"),
        "pitfall.no_seal" => {
            event(&mut scene, json!({"at_ms": 4000, "do": "unload_cell", "at": [50, 30]}));
            event(
                &mut scene,
                json!({"at_ms": 5000, "do": "teleport", "unit": "Healer", "to": [50, 30]}),
            );
            event(
                &mut scene,
                json!({"at_ms": 6000, "do": "teleport", "unit": "Healer", "to": [-20, 0]}),
            );
            event(&mut scene, json!({"at_ms": 9000, "do": "load_cell", "at": [50, 30]}));
        }
        _ => {}
    }
    scene
}

fn ending(scenario: Scenario, ticks: u32) -> Simulation {
    let mut run = Simulation::new(scenario);
    run.run(ticks);
    run
}

fn names(finding: &Finding, fault: Fault) -> bool {
    let is_its_failure = finding.kind == FindingKind::FailedUpdate && finding.cause.contains(fault);
    finding.remedy.is_some() && (is_its_failure || finding.settings.contains(&fault))
}

/// A fault that leaves a fight as it was cannot show, so such a fight does not count.
fn assert_named_first(faults: &[Fault]) {
    let mut missed = Vec::new();
    for &fault in faults {
        let fights = (FIRST_FIGHT..FIRST_FIGHT + 60).map(|number| {
            let sound = fight_for(fault, number);
            [planted(sound.clone(), fault), sound].map(scenario)
        });
        let bodies = |scenario: &Scenario| ending(scenario.clone(), TICKS).report().units;
        let changed: Vec<_> =
            fights.filter(|[faulty, sound]| bodies(faulty) != bodies(sound)).take(5).collect();
        assert_eq!(changed.len(), 5, "{fault}");
        for [faulty, _] in changed {
            let (seed, first) =
                (faulty.document().seed, findings(faulty, TICKS).into_iter().next());
            if !first.as_ref().is_some_and(|it| names(it, fault)) {
                missed.push((fault, seed, first.map(|it| it.text)));
            }
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn the_first_finding_names_a_planted_fault() {
    assert_named_first(&HARMFUL);
    assert_named_first(&["scheduler.task_ms", "movement.bypass.combat_movement_strategy"]);
}

#[test]
fn the_first_finding_names_each_pitfall() {
    assert_named_first(&[
        "pitfall.mode_first",
        "pitfall.clear",
        "pitfall.grid_dedup",
        "pitfall.no_release",
        "pitfall.elite_cap",
        "pitfall.early_cutoff",
        "pitfall.no_inflight_guard",
        "pitfall.no_seal",
    ]);
}

#[test]
fn a_findings_remedy_removes_it_and_no_later_edit_is_blamed() {
    for (fault, number) in HARMFUL.into_iter().zip(FIRST_FIGHT..) {
        let mut scene = planted(boss_fight(number), fault);
        let late =
            json!({"at_ms": 50_000, "do": "set", "key": "movement.dedup_distance", "value": 0.31});
        push(&mut scene["events"], late);
        for finding in findings(scenario(scene), TICKS).into_iter().take(3) {
            assert!(
                finding.tick >= 1000 || !finding.settings.contains(&"movement.dedup_distance"),
                "{finding:?}"
            );
            let Some(remedy) = &finding.remedy else { continue };
            let after = findings(Link::parse(&remedy.link).unwrap().scenario, TICKS);
            assert!(
                after.iter().all(|it| (it.cause, &it.bot) != (finding.cause, &finding.bot)),
                "{finding:?}"
            );
        }
    }
}

#[test]
fn the_unchanged_scenes_raise_at_most_two_findings_a_run() {
    for name in ["void-zone", "dungeon", "raid", "mirror", "battleground"] {
        let count = |seed| {
            let mut scene = Scenario::builtin(name).unwrap();
            scene.set_seed(seed);
            findings(scene, 2400).len()
        };
        let counts = [1, 2, 3, 4, 5, 6].map(count);
        assert!(counts.iter().sum::<usize>() <= 2 * counts.len(), "{name}: {counts:?}");
    }
}

fn assert_rescue_holds(faulty: Scenario, recap: &DeathRecap) {
    let (rescue, ticks) = (recap.rescue.as_ref().unwrap(), (recap.t_ms + 5000) / 50 + 1);
    let rescued = Link::parse(&rescue.link).unwrap().scenario;
    assert_eq!(rescued.document().seed, faulty.document().seed);
    let [without, with] = [faulty, rescued].map(|it| ending(it, ticks).report().units);
    let lives = |units: &[_], name: &str| {
        units.iter().any(|it: &arbiter_arena::sim::UnitReport| it.name == name && it.health > 0.0)
    };
    assert!(
        lives(&with, &recap.bot) && rescue.text.contains(&format!("{} lives", recap.bot)),
        "{}",
        rescue.text
    );
    for name in ["Tank", "Healer", "Dealer 1", "Dealer 2", "Dealer 3"] {
        assert!(lives(&with, name) || !lives(&without, name), "{name}: {}", rescue.text);
    }
}

#[test]
fn four_of_five_first_deaths_get_a_rescue_whose_link_does_what_it_says() {
    let (mut died, mut rescued) = (0, 0);
    for (&fault, number) in HARMFUL.iter().cycle().zip(FIRST_FIGHT..FIRST_FIGHT + 70) {
        let faulty = scenario(planted(boss_fight(number), fault));
        let Some(mut recap) = deaths(faulty.clone(), TICKS).into_iter().next() else { continue };
        recap.look_for_rescue(faulty.clone());
        died += 1;
        if recap.rescue.is_some() {
            rescued += 1;
            assert_rescue_holds(faulty, &recap);
        } else {
            assert!(recap.text.contains("Nothing that was tried saves"), "{}", recap.text);
        }
    }
    println!("{rescued} of {died} first deaths have a rescue");
    assert!(died >= 20 && rescued * 5 >= died * 4, "{rescued} of {died}");
}

#[test]
fn in_a_task_only_what_it_allows_is_tried() {
    let mut scene = planted(boss_fight(FIRST_FIGHT), "hang");
    let rescue = |scene: &Value| {
        let mut recap = deaths(scenario(scene.clone()), TICKS).remove(0);
        recap.look_for_rescue(scenario(scene.clone()));
        recap.rescue.map(|it| it.text).unwrap_or_default()
    };
    assert!(rescue(&scene).starts_with("Without Healer's hang at 8.0 s"), "{}", rescue(&scene));
    scene["assignment"] = json!({"text": "", "seconds": 60, "seeds": [1],
        "goal": {"deaths": {"at_most": 0}}, "allow": ["scoring"]});
    assert!(!rescue(&scene).contains("hang"));
}

#[test]
fn advice_for_one_team_leaves_the_other_teams_brain_alone() {
    let mut document = Scenario::builtin("mirror").unwrap().document().clone();
    document.import_brain(&BrainFile::builtin("champion").unwrap(), Faction::Red);
    let champion = document.clone().into_scenario().unwrap().document().brain_of("Red mage");
    let keeps_champion = |link: &str| {
        Link::parse(link).unwrap().scenario.document().brain_of("Red mage") == champion
    };
    let mut rescues = 0;
    for seed in 1..=4 {
        document.seed = seed;
        let scene = document.clone().into_scenario().unwrap();
        let all = findings(scene.clone(), TICKS);
        assert!(all.iter().all(|it| it.kind != FindingKind::CostlyChange), "{all:#?}");
        let lost = deaths(scene.clone(), TICKS).into_iter().find(|it| it.bot.starts_with("Blue"));
        let Some(mut recap) = lost else { continue };
        recap.look_for_rescue(scene);
        rescues += usize::from(recap.rescue.is_some());
        assert!(recap.rescue.iter().all(|it| keeps_champion(&it.link)), "{:?}", recap.rescue);
    }
    assert!(rescues > 0);
}

/// The rule wins more fights than it loses, but seeds 2 to 21 happen to go against it.
#[test]
fn a_change_that_is_merely_unlucky_is_not_called_costly() {
    let mut document = Scenario::builtin("mirror").unwrap().document().clone();
    document.import_brain(&BrainFile::builtin("champion").unwrap(), Faction::Red);
    let brain = json!({"version": 1, "name": "Mine",
        "targets": [{"name": "Healer first", "match": "healer", "priority": 50}]});
    let brain = BrainFile::from_bytes(brain.to_string().as_bytes()).unwrap();
    document.import_brain(&brain, Faction::Blue);
    let all = findings(document.into_scenario().unwrap(), 1280);
    assert!(all.iter().all(|it| it.kind != FindingKind::CostlyChange), "{all:#?}");
}
