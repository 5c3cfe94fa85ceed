//! A result carries its inputs, and the imported file is one layer.

use std::sync::Arc;

use arbiter_arena::bots::MovementMode;
use arbiter_arena::scenario::InputError;
use arbiter_arena::world::fields::DisplayUnit;
use arena_workspace::Command;
use arena_workspace::commands::{CompareCommand, LabCommand};
use arena_workspace::state::lab::experiment::Experiment;
use arena_workspace::state::lab::form::{Bench, LabForm};
use arena_workspace::state::notices::FieldEntry;
use serde_json::json;

use crate::tab::{Tab, file};

const KEY: &str = "Playerbot.AI.Weighting";

fn change_form(tab: &mut Tab, change: impl FnOnce(&mut LabForm)) {
    let mut form = Box::new(tab.lab.form.clone());
    change(&mut form);
    tab.send(LabCommand::SetForm(form));
}

fn start(tab: &mut Tab, bench: Bench) {
    change_form(tab, |form| {
        form.seeds = 2;
        form.seconds = 2;
    });
    tab.send(LabCommand::Start(bench));
}

fn run(tab: &mut Tab, bench: Bench) -> Arc<Experiment> {
    start(tab, bench);
    tab.finish_batches();
    tab.lab.experiments[bench].clone().unwrap()
}

fn labels(experiment: &Experiment) -> Vec<&str> {
    experiment.results.labels().collect()
}

#[test]
fn a_file_that_is_dropped_again_replaces_its_layer_and_a_result_outlasts_that() {
    let mut tab = Tab::with_builtin("void-zone");
    let conf = format!("{KEY}.DamageWeight = 400\n{KEY}.SurvivalWeight = 260\n");
    tab.send(file("playerbots.conf", conf));
    let result = run(&mut tab, Bench::Compare);
    assert_eq!(labels(&result)[0], "Without the imported file");

    let edited = format!("# {KEY}.DamageWeight = 400\n{KEY}.SurvivalWeight = 280\n");
    tab.send(file("playerbots.conf", edited.clone()));
    let settings = json!(tab.document().settings);
    assert_eq!(settings, json!({"bots.resurrect": false, "scoring.weight.survival": 280}));
    assert!(
        tab.refusal(file("notes.txt", "Remember the milk.\nAnd the eggs.\n")).contains("neither")
    );

    tab.open_builtin("dungeon");
    assert_eq!(tab.download(LabCommand::ExportConf), edited);
    tab.reload();
    let kept = tab.lab.experiments[Bench::Compare].as_ref().unwrap();
    assert_eq!(kept.results.to_json(), result.results.to_json());
    tab.send(LabCommand::ApplyConf);
    assert_eq!(json!(tab.document().settings)["scoring.weight.survival"], 280);
}

#[test]
fn a_result_keeps_its_labels_when_the_form_changes_and_outlasts_a_cancelled_run() {
    let mut tab = Tab::with_builtin("tug-of-war");
    change_form(&mut tab, |form| form.rival = "Direct calls".into());
    run(&mut tab, Bench::Compare);
    change_form(&mut tab, |form| form.rival = "The default weights".into());
    start(&mut tab, Bench::Compare);
    tab.send(LabCommand::Cancel);
    let kept = tab.lab.experiments[Bench::Compare].as_ref().unwrap();
    assert_eq!(labels(kept), ["Direct calls", "With the arbiter"]);
}

#[test]
fn reloading_weights_leaves_the_movement_alone_and_a_profile_with_a_version_is_a_profile() {
    let mut tab = Tab::with_builtin("void-zone");
    tab.send(file("a.conf", format!("{KEY}.DamageWeight = 170\n[Movement.Arbiter]\nEnable = 0\n")));
    tab.send(CompareCommand::SwitchMovementMode(MovementMode::Arbiter));
    tab.send(file(
        "mine.json",
        json!({"version": "1.0", "base_weights": {"damage": 99}}).to_string(),
    ));
    tab.assert_notice("The profile has set 1 weight");
    tab.send(LabCommand::ConsoleLine(".bot weights reload".into()));
    let log = tab.console_text();
    assert!(log.ends_with("1 changed.\n  scoring.weight.damage = 170"), "{log}");
}

#[test]
fn the_weights_that_may_move_stay_chosen_above_their_result_and_through_a_reload() {
    let mut tab = Tab::with_builtin("void-zone");
    let chosen = Some(vec!["scoring.role.tank".to_string()]);
    change_form(&mut tab, |form| form.tuned.clone_from(&chosen));
    assert!(run(&mut tab, Bench::Tune).search.is_some());
    tab.send(LabCommand::Open(Bench::Sweep));
    tab.reload();
    assert_eq!(tab.lab.form.tuned, chosen);
}

#[test]
fn run_does_not_go_on_with_the_earlier_number_after_one_is_refused() {
    let mut tab = Tab::with_builtin("void-zone");
    let field = FieldEntry { label: "Seeds".into(), unit: DisplayUnit::Same, number: Some(-4.0) };
    let refusal = Command::Refuse(InputError::new("Seeds", "-4 is too few"));
    tab.refusal(Command::FromField(field, Box::new(refusal)));
    tab.send(LabCommand::Start(Bench::Compare));
    assert!(tab.lab.job.is_none());
    tab.assert_notice("Nothing was run");
    tab.send(LabCommand::Start(Bench::Compare));
    assert!(tab.lab.job.is_some());
}

#[test]
fn progress_shows_only_in_the_bench_that_is_at_work() {
    let mut tab = Tab::with_builtin("void-zone");
    start(&mut tab, Bench::Compare);
    tab.send(LabCommand::Open(Bench::Sweep));
    assert_eq!(tab.lab.progress_of(Bench::Compare), Some((0, 4)));
    assert_eq!(tab.lab.progress_of(Bench::Sweep), None);
}
