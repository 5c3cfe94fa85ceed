//! A rename, a copy or a deletion breaks no reference, and changes the meaning of none.

use arbiter_arena::lab::{Correction, Standing, Teaching};
use arbiter_arena::scenario::{Pane, Patch};
use arbiter_arena::sim::Simulation;
use arena_workspace::Command;
use arena_workspace::commands::{
    BrainChange, CompareCommand, LabCommand, OpenCommand, SceneCommand,
};
use serde_json::{Value, json};

use crate::tab::{Tab, ability_change, act, rule_change};

const TICKS: u32 = 600;

/// Two priests, whose brain names their class, a spell and an aura, behind a boss's main tank.
pub fn party() -> Value {
    json!({
        "version": 1,
        "bots": [
            {"name": "Ada", "class": "priest", "at": [-20, 0], "brain": "wary", "health": 0.6},
            {"name": "Bo", "class": "priest", "at": [-20, 4], "brain": "wary", "health": 0.6},
            {"name": "Cy", "class": "warrior", "at": [-4, 0], "health": 0.3},
            {"name": "Di", "class": "mage", "at": [-18, -4], "group": "casters"},
        ],
        "enemies": [{"name": "Ogre", "kind": "boss", "heroic": true, "at": [4, 0], "main_tank": "Cy"}],
        "brains": {"wary": {
            "rules": [
                {"name": "Back", "priority": 245, "who": ["priest"], "go": {"to": [-24, 9]}},
                {"name": "Renewed", "priority": 240, "when": [{"input": {"own_stacks": "Renew"}, "above": 0}],
                 "go": {"to": [-12, -9]}},
            ],
            "abilities": {"Flash Heal": {"consider": [{"input": "target_health", "curve": [[0, 1]]}]}},
        }},
        "events": [{"at_ms": 2000, "do": "set", "key": "brain.wary.rule.Back.priority", "value": 1}],
    })
}

fn fight_without(pointer: &str) -> String {
    let mut scene = party();
    let part = scene.pointer_mut(pointer).unwrap();
    *part = if part.is_array() { json!([]) } else { json!({}) };
    Tab::with_scene(scene).fight(TICKS)
}

fn rename_spell(tab: &mut Tab, bot: &str, old: &str, new: &str) {
    let ability = tab.abilities_of(bot).into_iter().find(|it| it.spell.name.text == old).unwrap();
    tab.change_brain(bot, ability_change(&ability, |it| it.spell.name = new.to_string().into()));
    assert!(tab.abilities_of(bot).iter().any(|it| it.spell.name.text == new));
}

#[test]
fn a_rule_for_a_class_holds_for_its_copy_under_any_name() {
    let mut tab = Tab::with_scene(party());
    let fight = tab.fight(TICKS);
    tab.change_brain("Ada", BrainChange::CopyClass("priest".into()));
    let key = tab.document().bots[0].class.clone();
    assert_ne!(key, "priest");
    assert_eq!(tab.fight(TICKS), fight);
    tab.change_brain("Ada", BrainChange::RenameClass { key, title: "Field Medic".into() });
    assert_eq!(tab.document().bots[0].class, "field_medic");
    assert_eq!(tab.fight(TICKS), fight);
}

#[test]
fn copying_the_class_of_a_bot_that_changes_class_or_role_changes_no_fight() {
    for change in [json!({"class": "warrior"}), json!({"role": "ranged"})] {
        for tick in [0, 100] {
            let mut scene = party();
            scene["events"] = json!([{"at_ms": 3000, "do": "edit", "name": "Ada", "set": change}]);
            let mut tab = Tab::with_scene(scene);
            let fight = tab.fight(TICKS);
            tab.pause_at(tick);
            let class = |tab: &Tab| tab.document().bot("Ada", tab.runs.now_ms()).unwrap().class;
            tab.change_brain("Ada", BrainChange::CopyClass(class(&tab)));
            assert!(class(&tab).starts_with("my_"));
            assert_eq!(tab.fight(TICKS), fight);
        }
    }
}

#[test]
fn a_renamed_spell_keeps_the_rules_that_wait_for_it_and_the_curves_of_every_priest() {
    let mut tab = Tab::with_scene(party());
    let fight = tab.fight(TICKS);
    assert_ne!(fight_without("/brains/wary/abilities"), fight);
    assert_ne!(fight_without("/brains/wary/rules/1/when"), fight);
    tab.change_brain("Ada", BrainChange::CopyClass("priest".into()));
    rename_spell(&mut tab, "Ada", "Renew", "Mend");
    rename_spell(&mut tab, "Ada", "Flash Heal", "Spark");
    assert_eq!(tab.fight(TICKS), fight);
}

#[test]
fn a_renamed_rule_keeps_its_timed_priorities() {
    let mut tab = Tab::with_scene(party());
    let fight = tab.fight(TICKS);
    assert_ne!(fight_without("/events"), fight);
    tab.change_brain("Bo", rule_change(&tab.rules_of("Bo")[0], |it| it.name = "Retreat".into()));
    assert_eq!(&tab.rules_of("Ada")[0].name[..], "Retreat");
    assert_eq!(tab.fight(TICKS), fight);
}

#[test]
fn deleting_a_main_tank_keeps_the_rest_of_the_bosss_edit_and_says_what_went() {
    let mut tab = Tab::with_scene(party());
    tab.pause_at(20);
    tab.send(act(json!({"do": "edit", "name": "Ogre", "set": {"main_tank": "Di", "speed": 2}})));
    tab.pause_at(0);
    tab.select("Di");
    tab.send(SceneCommand::DeleteSelection);
    tab.assert_notice("Di is deleted, and with it");
    let events = json!(tab.document().events).to_string();
    assert!(events.contains("speed") && !events.contains("Di"), "{events}");
}

#[test]
fn a_unit_cannot_take_a_word_that_means_others_nor_a_group_a_units_name() {
    let mut tab = Tab::with_scene(party());
    for word in ["tank", "casters", "priest", "Bo"] {
        let refusal = tab.refusal(tab.renaming("Ada", word));
        assert!(refusal.contains(word), "{refusal}");
    }
    let set: Patch = serde_json::from_value(json!({"group": "Cy"})).unwrap();
    assert!(tab.refusal(SceneCommand::Amend { entity: tab.id("Ada"), set }).contains("Cy"));
}

#[test]
fn renaming_a_unit_that_a_file_has_called_like_a_class_leaves_the_classs_rules_alone() {
    for unit in ["/bots/3/name", "/enemies/0/name"] {
        let mut scene = party();
        *scene.pointer_mut(unit).unwrap() = "priest".into();
        let mut tab = Tab::with_scene(scene);
        let fight = tab.fight(TICKS);
        tab.rename("priest", "Eve");
        assert_eq!(tab.fight(TICKS), fight);
    }
}

#[test]
fn a_correction_follows_its_bot_through_a_rename_and_is_kept_without_any_edit() {
    let mut tab = Tab::with_scene(party());
    tab.select("Bo");
    let correction = (1..100).find_map(|tick| {
        tab.pause_at(tick);
        let decision = tab.runs.decision(tab.runs.session.pane())?;
        let chosen = decision.thought.chosen?.slot;
        let mut others = decision.thought.appraisals.iter().filter(|it| it.slot != chosen);
        others.find_map(|it| Correction::new(&decision, it.slot, it.target))
    });
    tab.send(LabCommand::Correct(correction.unwrap()));
    let id = tab.saved.id.clone();
    tab.open_builtin("dungeon");
    tab.reload();
    tab.send(OpenCommand::Work(id));

    let learned = |tab: &Tab| {
        let start = Simulation::new((**tab.runs.scenario()).clone());
        Teaching::of(&start, &tab.saved.notes.corrections).standings
    };
    let before = learned(&tab);
    assert_ne!(before, [Standing::Unreached]);
    tab.rename("Bo", "Boris");
    tab.rename("Ogre", "Troll");
    assert_eq!(&tab.saved.notes.corrections[0].bot_in(tab.runs.run())[..], "Boris");
    assert_eq!(learned(&tab), before);
}

#[test]
fn while_comparing_an_edit_goes_to_the_same_rule_and_unit_on_both_sides() {
    let mut tab = Tab::with_scene(party());
    tab.send(CompareCommand::WithCopy);
    tab.change_brain("Ada", BrainChange::RemoveRule("Back".into()));
    tab.rename("Cy", "Cyrus");
    tab.send(CompareCommand::SendEditsTo(None));
    tab.change_brain("Ada", rule_change(&tab.rules_of("Ada")[0], |it| it.priority = 77));
    tab.send(act(json!({"do": "edit", "name": "Cyrus", "set": {"level": 7}})));

    let mut seen = Vec::new();
    for pane in [Pane::Left, Pane::Right] {
        tab.send(CompareCommand::Focus(pane));
        assert_eq!(tab.document().bots[2].level, 7);
        seen.push(tab.rules_of("Ada").iter().map(|rule| rule.priority).collect::<Vec<_>>());
    }
    seen.sort();
    assert_eq!(seen, [vec![77], vec![245, 77]]);
}

#[test]
fn a_command_that_comes_twice_or_too_late_does_no_more() {
    let mut tab = Tab::with_scene(party());
    let ada = tab.id("Ada");
    let to_ada = |change| Command::Brain { bot: ada.clone(), change };
    for command in [
        to_ada(BrainChange::AddRule("New".into())),
        to_ada(BrainChange::RemoveRule("Renewed".into())),
        to_ada(BrainChange::CopyClass("priest".into())),
        to_ada(BrainChange::NewBrain("second".into())),
        SceneCommand::RemoveEvent(tab.document().events[0].clone()).into(),
        tab.renaming("Ada", "Ann").into(),
    ] {
        tab.send(command.clone());
        let once = tab.document().clone();
        tab.send(command);
        assert_eq!(*tab.document(), once);
    }
    tab.rename("Bo", "Ada");
    tab.select("Ann");
    tab.send(SceneCommand::DeleteSelection);
    let without_her = tab.document().clone();
    tab.send(to_ada(BrainChange::AddRule("Late".into())));
    assert_eq!(*tab.document(), without_her);
}
