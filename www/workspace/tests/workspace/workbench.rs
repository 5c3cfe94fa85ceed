//! The card on a brain: its opponent, and its history.

use arbiter_arena::lab::Estimate;
use arbiter_arena::scenario::{Bots, BrainChoice, BrainFile, BrainSpec};
use arbiter_arena::world::Faction;
use arena_workspace::Command;
use arena_workspace::commands::{BackgroundEvent, BrainChange, WorkbenchCommand};
use arena_workspace::state::trial::BrainTrial;
use serde_json::json;

use crate::tab::{Tab, act};

const BOT: &str = "Blue mage";

fn mirror() -> Tab {
    let mut tab = Tab::with_builtin("mirror");
    tab.select(BOT);
    tab
}

fn judge(tab: &mut Tab) {
    let trial = BrainTrial::of(tab).unwrap();
    tab.send(BackgroundEvent::BrainJudged(trial.into(), Estimate::of_shares(&[0.0, 1.0])));
}

fn set(tab: &mut Tab, key: &str, value: f64) {
    tab.change_brain(BOT, BrainChange::SetSetting { key: key.into(), value: Some(value.into()) });
    judge(tab);
}

fn history(tab: &Tab) -> Vec<&str> {
    tab.attempts_of(Faction::Blue).map(|it| &it.change[..]).collect()
}

fn choose(tab: &mut Tab, name: &str) {
    tab.send(WorkbenchCommand::ChooseOpponent(BrainFile::builtin(name).ok().map(Box::new)));
}

#[test]
fn each_attempt_says_what_was_changed_and_can_be_gone_back_to() {
    let mut tab = mirror();
    judge(&mut tab);
    set(&mut tab, "scoring.weight.survival", 300.0);
    set(&mut tab, "scoring.weight.damage", 90.0);
    let second = tab.attempts_of(Faction::Blue).nth(1).unwrap().brain.clone();
    tab.send(WorkbenchCommand::GoBackTo(second.clone().into()));
    judge(&mut tab);
    assert_eq!(tab.document().brain_of(BOT), second);
    set(&mut tab, "scoring.weight.resource", 50.0);
    let expected = [
        "The default brain",
        "The survival weight at 300",
        "The damage weight at 90",
        "Attempt 2, with the resource weight at 50",
    ];
    assert_eq!(history(&tab), expected);
    tab.reload();
    assert_eq!(history(&tab), expected);

    tab.open_builtin("dungeon");
    assert_eq!(history(&tab), [""; 0]);
    tab.select("Priest");
    judge(&mut tab);
    tab.open_work("Mirror");
    assert_eq!(history(&tab), expected);
}

#[test]
fn an_attempt_says_when_it_met_another_opponent_or_another_scene() {
    let mut tab = mirror();
    let differences = |tab: &Tab| -> Vec<_> {
        let trial = BrainTrial::of(tab).unwrap();
        tab.attempts_of(Faction::Blue).map(|it| trial.result_of(it).unwrap().1).collect()
    };
    judge(&mut tab);
    choose(&mut tab, "veteran");
    set(&mut tab, "scoring.weight.survival", 300.0);
    assert_eq!(differences(&tab), [Some("against the default".into()), None]);
    choose(&mut tab, "champion");
    judge(&mut tab);
    assert_eq!(differences(&tab)[1], None);
    choose(&mut tab, "veteran");
    assert_eq!(differences(&tab)[1], None, "the result against the veteran is kept");
    tab.send(act(json!({"do": "set", "key": "movement.keep_out", "value": false})));
    assert_eq!(differences(&tab)[1], Some("before the scene changed".into()));

    tab.select("Red mage");
    let before = tab.document().clone();
    choose(&mut tab, "rookie");
    assert_eq!(*tab.document(), before, "an opponent for red takes nothing from blue");
}

#[test]
fn an_opponent_drives_the_other_team_and_takes_the_brains_place() {
    let mut tab = mirror();
    let start = tab.document().clone();
    choose(&mut tab, "rookie");
    choose(&mut tab, "champion");
    let champion = BrainFile::builtin("champion").unwrap();
    assert_eq!(tab.document().brains.len(), 1);
    assert_eq!(tab.document().brain_of("Red mage").rules, champion.spec().rules);
    let [own, theirs] =
        BrainTrial::of(&tab).unwrap().scenarios.map(|it| it.document().brain_of(BOT));
    assert_eq!((own, &theirs.rules), (BrainSpec::default(), &champion.spec().rules));

    choose(&mut tab, "the default");
    assert_eq!(*tab.document(), start);
    tab.send(Command::Undo);
    tab.reload();
    assert_eq!(tab.opponent().unwrap().name(), "Champion");
    assert_eq!(tab.document().brain_of("Red mage").rules, champion.spec().rules);
}

#[test]
fn against_enemies_an_opponent_leaves_the_scene_alone() {
    let mut tab = Tab::with_builtin("dungeon");
    let start = tab.document().clone();
    tab.send(WorkbenchCommand::PasteOpponent(BrainFile::builtin("listkeeper").unwrap().fragment()));
    assert_eq!(*tab.document(), start);
    let [mut own, theirs] = BrainTrial::of(&tab).unwrap().scenarios.map(|it| (*it).clone());
    own.set("scoring.mode", "ordered").unwrap();
    let report = |scene| {
        let mut run = arbiter_arena::sim::Simulation::new(scene);
        run.run(400);
        run.report().metrics
    };
    assert_eq!(report(own), report(theirs));

    let misfit = r#"{"version": 1, "name": "Lost", "rules": [{"name": "Go", "priority": 9, "go": {"to": "Moon"}}]}"#;
    assert!(tab.refusal(WorkbenchCommand::PasteOpponent(misfit.into())).contains("Moon"));
    tab.reload();
    assert_eq!(tab.opponent().unwrap().name(), "Listkeeper");
}

#[test]
fn a_brain_that_an_event_hands_out_is_not_taken_for_the_one_that_the_bot_starts_with() {
    let mut tab = Tab::with_scene(json!({
        "version": 1,
        "bots": [{"name": BOT, "class": "mage", "at": [0, 0]}],
        "enemies": [{"name": "Ogre", "kind": "elite", "at": [25, 0]}],
        "brains": {"later": {"settings": {"scoring.weight.damage": 90}}},
        "events": [{"at_ms": 500, "do": "edit", "name": BOT, "set": {"brain": "later"}}],
    }));
    tab.select(BOT);
    assert_eq!(BrainTrial::of(&tab).unwrap().names[0], "The default");
    tab.pause_at(20);
    assert_eq!(BrainTrial::of(&tab), None);
}

#[test]
fn an_attempt_names_the_one_that_it_began_with_though_another_is_more_like_it() {
    let mut tab = mirror();
    judge(&mut tab);
    set(&mut tab, "scoring.weight.survival", 300.0);
    set(&mut tab, "scoring.weight.damage", 90.0);
    tab.send(WorkbenchCommand::GoBackTo(Box::default()));
    judge(&mut tab);
    set(&mut tab, "scoring.weight.survival", 400.0);
    assert_eq!(history(&tab)[3], "Attempt 1, with the survival weight at 400");
}

#[test]
fn an_opponent_that_has_been_edited_says_so() {
    let mut tab = mirror();
    choose(&mut tab, "champion");
    tab.change_brain("Red mage", BrainChange::RemoveRule("Step away".into()));
    tab.select(BOT);
    assert_eq!(BrainTrial::of(&tab).unwrap().rival(), Some("Champion (changed)"));
    choose(&mut tab, "champion");
    assert_eq!(BrainTrial::of(&tab).unwrap().rival(), Some("Champion"));
    let titles: Vec<_> = tab.document().brains.values().filter_map(|it| it.title.clone()).collect();
    assert_eq!(titles, ["Champion (changed)", "Champion"]);
}

#[test]
fn attempts_follow_a_rename_and_its_undoing() {
    let mut tab = mirror();
    let rule = json!({"name": "Mage first", "who": [BOT], "match": "Red mage", "priority": 50});
    tab.change_brain(BOT, BrainChange::AddTargetRule(serde_json::from_value(rule).unwrap()));
    judge(&mut tab);
    set(&mut tab, "scoring.weight.damage", 90.0);
    let go_back = |tab: &mut Tab, bot: &str| {
        tab.select(bot);
        judge(tab);
        assert_eq!(history(tab).len(), 2);
        let first = tab.attempts_of(Faction::Blue).next().unwrap().brain.clone();
        tab.send(WorkbenchCommand::GoBackTo(first.into()));
        assert_eq!(tab.document().brain_of(bot).targets[0].who, [bot.into()]);
    };
    tab.rename(BOT, "Bob");
    go_back(&mut tab, "Bob");
    tab.send(Command::Undo);
    tab.send(Command::Undo);
    go_back(&mut tab, BOT);
}

#[test]
fn a_result_with_a_part_of_the_team_is_not_taken_for_one_with_all() {
    let mut tab = mirror();
    set(&mut tab, "scoring.weight.damage", 90.0);
    tab.change_brain("Blue priest", BrainChange::GiveBrain(BrainChoice::Default, Bots::One));
    tab.select(BOT);
    let trial = BrainTrial::of(&tab).unwrap();
    assert_eq!(trial.drivers, [2, 3]);
    let attempt = tab.attempts_of(Faction::Blue).next().unwrap();
    assert_eq!(trial.result_of(attempt).unwrap().1.unwrap(), "before the scene changed");
}
