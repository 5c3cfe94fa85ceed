//! An edit goes where the user thinks that it goes, and the panels agree with the arena.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{Pane, Setting, SettingValue};
use arbiter_arena::session::Since;
use arena_workspace::Command;
use arena_workspace::commands::settings::PriorityScope;
use arena_workspace::commands::{
    BrainChange, CompareCommand, LabCommand, SceneCommand, SettingsCommand, ViewCommand,
};
use arena_workspace::state::layout::PageMode;
use arena_workspace::state::titles::titles;
use serde_json::{Value, json};

use crate::references::party;
use crate::tab::{Tab, ability_change, act, file};

const SURVIVAL: &str = "scoring.weight.survival";

fn duel(events: Value) -> Tab {
    Tab::with_scene(json!({
        "version": 1,
        "bots": [{"name": "A", "at": [0, 0]}, {"name": "B", "at": [0, 3]}],
        "enemies": [{"name": "Dummy", "kind": "dummy", "at": [15, 0]}],
        "events": events,
    }))
}

fn party_whose_brain_sets(key: &str, value: f64) -> Tab {
    let mut scene = party();
    scene["brains"]["wary"]["settings"] = json!({key: value});
    let mut tab = Tab::with_scene(scene);
    tab.select("Ada");
    tab
}

#[test]
fn after_copying_the_class_a_curve_still_goes_into_the_brain() {
    let mut tab = Tab::with_scene(party());
    tab.change_brain("Ada", BrainChange::CopyClass("priest".into()));
    let classes = tab.document().classes.clone();
    let smite =
        tab.abilities_of("Ada").into_iter().find(|it| it.spell.name.text == "Smite").unwrap();
    let never = serde_json::from_value(json!([{"input": "health", "curve": [[0, 0]]}])).unwrap();
    tab.change_brain("Ada", ability_change(&smite, |it| it.consider = never));
    assert!(tab.document().brains["wary"].abilities.contains_key("Smite"));
    assert_eq!(tab.document().classes, classes);
}

#[test]
fn a_slider_shows_and_changes_the_weight_in_force() {
    let mut tab = party_whose_brain_sets(SURVIVAL, 300.0);
    let survival = Setting::all().iter().find(|it| it.key() == SURVIVAL).unwrap();
    let (key, value) = tab.runs.setting_in_force(survival);
    assert_eq!(value, SettingValue::from(300.0));
    tab.send(SettingsCommand::Set { key, value: 120.0.into() });
    assert_eq!(tab.runs.setting_in_force(survival).1, SettingValue::from(120.0));
    tab.select("Di");
    assert_eq!(tab.runs.setting_in_force(survival).1, survival.default_value());
}

#[test]
fn the_ladder_for_all_bots_reaches_a_brain_with_a_priority_of_its_own() {
    let mut tab = party_whose_brain_sets("movement.priority.kiting", 11.0);
    let (bot, source, scope) = (tab.id("Ada"), NamedPriority::Kiting, PriorityScope::AllBots);
    tab.send(SettingsCommand::SetPriority { bot, source, priority: 99, scope });
    for bot in ["Ada", "Bo", "Di"] {
        tab.select(bot);
        assert_eq!(tab.runs.watched().unwrap().priority(source).0, 99);
    }
}

#[test]
fn edits_apply_from_the_start_only_while_the_switch_that_says_so_is_in_view() {
    let ways_out: [Command; 2] = [
        ViewCommand::EnterMode(PageMode::Watch).into(),
        file("a.json", party().to_string()).into(),
    ];
    for way_out in ways_out {
        let mut tab = duel(json!([]));
        tab.send(ViewCommand::EnterMode(PageMode::Scene));
        tab.send(ViewCommand::SetSince(Since::Start));
        assert_eq!(tab.runs.since, Since::Start);
        tab.send(way_out);
        tab.pause_at(100);
        tab.send(SettingsCommand::Set { key: SURVIVAL.into(), value: 120.0.into() });
        assert_eq!(tab.document().events.last().unwrap().at_ms, 5000);
    }
}

#[test]
fn an_edit_in_mid_fight_is_an_event_about_one_property() {
    let mut tab = duel(json!([]));
    tab.pause_at(40);
    let set = serde_json::from_value(json!({"level": 7})).unwrap();
    tab.send(SceneCommand::Amend { entity: tab.id("A"), set });
    let expected = json!([{"at_ms": 2000, "do": "edit", "name": "A", "set": {"level": 7}}]);
    assert_eq!(json!(tab.document().events), expected);
}

#[test]
fn a_brains_title_is_kept_as_it_was_typed() {
    let mut tab = Tab::with_scene(party());
    for title in ["My DPS Brain", "PvP v1.2"] {
        let key = tab.document().brains.keys().next().unwrap().clone();
        tab.change_brain("Ada", BrainChange::RenameBrain { key, title: title.into() });
        tab.reload();
        let key = tab.document().bots[0].brain.name().unwrap();
        assert_eq!(tab.document().brain_title(key), title);
    }
}

#[test]
fn while_paused_the_history_counts_what_the_console_does_and_only_the_decision_looks_ahead() {
    let mut tab = Tab::with_builtin("void-zone");
    tab.pause_at(60);
    let watched = tab.runs.watched().unwrap();
    let (name, statistics) = (watched.unit.name.clone(), watched.statistics());
    assert_eq!(watched.run.tick(), 60);
    assert_eq!(tab.runs.decision(tab.runs.session.pane()).unwrap().run.tick(), 61);
    tab.send(LabCommand::ConsoleLine(format!(".playerbot movement stats {name}")));
    let total: u64 = statistics.by_verdict.values().sum();
    assert!(tab.console_text().contains(&format!("Requests: {total},")));
}

#[test]
fn a_bot_is_inspected_for_exactly_as_long_as_it_is_in_the_arena() {
    let mut tab = duel(json!([{"at_ms": 500, "do": "remove", "name": "A"}]));
    tab.select("A");
    for tick in 8..12 {
        tab.pause_at(tick);
        assert_eq!(tab.runs.watched().is_some(), tick < 10);
        assert_eq!(tab.runs.run().world().find("A").is_some(), tick < 10);
    }
}

#[test]
fn deleting_an_event_titles_the_two_futures_the_right_way_round_also_after_a_reload() {
    let mut tab = duel(json!([{"at_ms": 1000, "do": "teleport", "unit": "A", "to": [0, 9]}]));
    tab.pause_at(100);
    tab.send(SceneCommand::RemoveEvent(tab.document().events[0].clone()));
    tab.send(CompareCommand::WithOldFuture);
    tab.reload();
    assert_eq!(
        titles(&tab.runs.session).into_array(),
        ["Without the edit", "Edited at 1.00 s: bots"]
    );
    assert!(!tab.runs.session.edits_both);
    assert_eq!(tab.runs.session.pane(), Pane::Right);
    tab.send(CompareCommand::JumpToFirstDifference);
    tab.frames_until(|it| it.runs.run().tick() == 20);
    tab.assert_notice("At 1.00 s, A is at (0.0, 9.0) on the left");
}

#[test]
fn a_drag_is_one_step_to_undo() {
    let mut tab = duel(json!([]));
    let start = tab.document().clone();
    tab.send(Command::BeginGesture);
    for x in 1..5 {
        tab.send(act(json!({"do": "teleport", "unit": "A", "to": [x, 0]})));
    }
    tab.send(Command::EndGesture);
    assert_ne!(*tab.document(), start);
    tab.send(Command::Undo);
    assert_eq!(*tab.document(), start);
}
