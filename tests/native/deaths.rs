//! Death recaps, and the detectors for scoring.

use arbiter_arena::analysis::{DeathRecap, FindingKind, Rescue, deaths, findings};
use arbiter_arena::scenario::{BrainFile, Scenario, Setting};
use arbiter_arena::sim::Simulation;
use serde_json::{Value, json};

use crate::support::scenario;

const HEALING: &str = "scoring.role.healer.group_protection";

fn with(mut scenario: Scenario, settings: &[(&str, &str)]) -> Scenario {
    settings.iter().for_each(|&(key, value)| scenario.set(key, value).unwrap());
    scenario
}

fn builtin(name: &str, settings: &[(&str, &str)]) -> Scenario {
    with(Scenario::builtin(name).unwrap(), settings)
}

fn won_by_default() -> Scenario {
    let mut fight = builtin("dungeon-heroic", &[]);
    fight.set_seed(3);
    fight
}

fn first_death(scenario: Scenario) -> DeathRecap {
    let mut recap = deaths(scenario.clone(), 3000).remove(0);
    recap.look_for_rescue(scenario);
    recap
}

/// A rogue, and a cast that kills it unless it is kicked.
fn deadly_cast() -> Value {
    json!({
        "bots": [{"name": "Rogue", "class": "rogue", "at": [0, 0]}],
        "enemies": [{"name": "Witch", "kind": "elite", "at": [3, 0], "max_health": 100_000,
            "mechanics": [{"does": "bolt", "name": "Doom", "with": {"first_ms": 1000, "damage": 2}}]}],
    })
}

#[test]
fn every_death_has_a_recap_whose_figures_add_up() {
    let direct = [("movement.mode", "direct")];
    for (name, settings) in [
        ("void-zone", &direct[..]),
        ("raid-heroic", &[(HEALING, "0.1")]),
        ("case-dead-leader", &[]),
    ] {
        let mut run = Simulation::new(builtin(name, settings));
        run.run(1200);
        let recaps = deaths(builtin(name, settings), 1200);
        assert!(!recaps.is_empty(), "{name}");
        assert_eq!(recaps.len() as u64, run.report().metrics.deaths, "{name}");
        for recap in recaps.iter().filter(|it| !it.cause.contains("the scenario says so")) {
            let [lost, healed] =
                [&recap.hits, &recap.heals].map(|all| all.iter().map(|it| it.share).sum::<f32>());
            let (began_ms, health) = recap.health[0];
            assert!(began_ms + 10_000 >= recap.t_ms && recap.health.last().unwrap().1 == 0.0);
            assert!((lost - healed - health).abs() < 0.25, "{name}: {recap:?}");
        }
    }
}

#[test]
fn a_bad_weight_is_named_with_both_scores_and_its_default_prevents_the_death() {
    let death = first_death(with(won_by_default(), &[(HEALING, "0.1")]));
    let chance = &death.chances[0];
    assert_eq!(
        (chance.kind, &chance.by[..], chance.setting),
        (Rescue::Heal, "Priest", Some(HEALING))
    );
    assert!(chance.score < chance.chosen_score && chance.score.is_some(), "{chance:?}");
    assert!(deaths(won_by_default(), death.t_ms / 50 + 1).is_empty());
}

#[test]
fn a_healer_that_attacks_instead_of_healing_leads_to_its_weight() {
    let rescue = first_death(with(won_by_default(), &[(HEALING, "0.1")])).rescue.unwrap();
    let cure = "With the healer role's group protection multiplier back at";
    assert!(rescue.text.starts_with(cure), "{}", rescue.text);
}

#[test]
fn a_death_in_fire_names_the_hazard_and_what_spoilt_the_dodge() {
    let death = first_death(builtin("void-zone", &[("movement.mode", "direct")]));
    assert_eq!(death.hits[0].from, "Void Zone");
    assert_eq!(
        (death.chances[0].kind, death.chances[0].setting),
        (Rescue::Dodge, Some("movement.mode"))
    );
}

#[test]
fn an_interrupt_that_was_outscored_is_in_the_recap_and_is_a_finding() {
    assert!(deaths(scenario(deadly_cast()), 160).is_empty());
    let key = "scoring.role.melee.group_protection";
    let others = ["survival", "strategic"].map(|it| format!("scoring.role.melee.{it}"));
    let weights = [(key, "0"), (&others[0], "0"), (&others[1], "0")];
    let careless = || with(scenario(deadly_cast()), &weights);
    let death = first_death(careless());
    let chance = death.chances.iter().find(|it| it.kind == Rescue::Interrupt).unwrap();
    assert_eq!((chance.ability.as_deref(), chance.setting), (Some("Kick"), Some(key)));
    let found = findings(careless(), 160);
    assert!(
        found.iter().any(|it| it.cause == "interrupt_outscored" && it.settings.contains(&key)),
        "{found:?}"
    );
}

#[test]
fn an_outscored_heal_or_defensive_and_dry_mana_are_found_and_are_not_with_the_defaults() {
    let causes = |name, settings: &[_]| -> Vec<_> {
        let is_of_scoring = |kind| [FindingKind::Outscored, FindingKind::OutOfMana].contains(&kind);
        findings(builtin(name, settings), 2400)
            .into_iter()
            .filter(|it| is_of_scoring(it.kind))
            .map(|it| it.cause)
            .collect()
    };
    assert!(causes("dungeon-heroic", &[(HEALING, "0.1")]).contains(&"heal_outscored"));
    assert!(
        causes("mage-kiting", &[("scoring.role.ranged.survival", "0")])
            .contains(&"defensive_outscored")
    );
    let never = json!({"consider": [{"input": "resource", "curve": [[0, 0]]}]});
    let restless = json!({"version": 1, "name": "Restless", "abilities": {"Meditate": never}});
    let mut fight = builtin("dungeon-heroic", &[]);
    fight.give_brain(&BrainFile::from_bytes(restless.to_string().as_bytes()).unwrap()).unwrap();
    assert!(findings(fight, 3400).iter().any(|it| it.cause == "mana_dry"));
    for name in ["void-zone", "dungeon", "mage-kiting"] {
        assert_eq!(causes(name, &[]), [""; 0], "{name}");
    }
}

#[test]
fn each_pitfall_that_is_found_leads_to_its_own_switch() {
    for pitfall in ["mode_first", "no_release", "grid_dedup", "clear"] {
        let key = format!("pitfall.{pitfall}");
        let found = findings(builtin(&key.replace(['.', '_'], "-"), &[]), 400);
        assert!(found.iter().any(|it| it.settings.contains(&&key[..])), "{found:?}");
        assert!(found.iter().flat_map(|it| &it.settings).all(|key| Setting::find(key).is_ok()));
    }
}
