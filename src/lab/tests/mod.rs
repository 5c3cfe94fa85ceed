//! The learner and the console, which have no public API.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod contests;
mod corrections;

use std::sync::Arc;

use super::console::ConsoleReport;
use super::learner::{Example, learn};
use super::{ConsoleCommand, Log, Standing, complete};
use crate::analysis::{AnalysedRun, Chronicle};
use crate::bots::Tuning;
use crate::scenario::{Scenario, Setting, SettingValue};
use crate::sim::Simulation;

/// For each decision with a choice in it that these bots make, what `teacher` would have chosen.
fn lessons(seed: u64, curve: &str, teacher: &Tuning) -> Vec<Example> {
    let mut scenario = Scenario::builtin("dungeon").unwrap();
    scenario.set_seed(seed);
    scenario.set("scoring.curve", curve).unwrap();
    let mut lessons = Vec::new();
    for bot in scenario.0.bots.clone() {
        let (mut analysed, mut chronicle) =
            (AnalysedRun::new(Arc::new(scenario.clone())), Chronicle::default());
        analysed.run.set_watch(Some(&bot.name));
        for _ in 0..1400 {
            analysed.step(&mut chronicle);
            let watched = analysed.inspect().unwrap();
            let options =
                watched.thought.appraisals.iter().filter(|it| !it.is_waiting && it.outcome.is_ok());
            // One for each action that it starts, and not for each tick of a cast.
            let is_new = watched.thought.at_ms + 50 == watched.now_ms()
                && watched.thought.stance.casting.is_none();
            let choice = watched
                .thought
                .choice_under(&watched.bot.kit, teacher)
                .filter(|_| is_new && options.count() > 1);
            lessons.extend(choice.and_then(|it| Example::new(&watched, it.slot, Some(it.target))));
        }
    }
    lessons
}

fn with(
    mut tuning: Tuning,
    values: impl IntoIterator<Item = (&'static Setting, SettingValue)>,
) -> Tuning {
    values.into_iter().for_each(|(setting, value)| setting.write(&mut tuning, &value));
    tuning
}

fn tuning(pairs: &[(&str, &str)]) -> Tuning {
    with(
        Tuning::default(),
        pairs.iter().map(|&(key, value)| (Setting::find(key).unwrap(), value.into())),
    )
}

#[test]
fn fifty_corrections_teach_nine_in_ten_unseen_decisions() {
    // The learner may move none of these. Most choices go the same way under any sensible weights,
    // so these are far from sensible.
    let secret = [
        ("scoring.weight.damage", "50"),
        ("scoring.weight.resource", "300"),
        ("scoring.weight.survival", "420"),
        ("scoring.weight.group_protection", "60"),
        ("scoring.weight.strategic", "200"),
        ("scoring.context.dungeon_trash.damage", "0.13"),
        ("scoring.context.dungeon_boss.damage", "0.12"),
    ];
    let (mut agreed, mut decisions) = (0, 0);
    for curve in ["linear", "server", "diminishing"] {
        let start = tuning(&[("scoring.curve", curve)]);
        let hidden = tuning(&[&secret[..], &[("scoring.curve", curve)]].concat());
        let mistakes = (1..=100)
            .flat_map(|seed| lessons(seed, curve, &hidden))
            .filter(|it| !it.holds_under(&start));
        // They come bot by bot, so the first 50 might leave out a role.
        let corrections: Vec<_> = mistakes.step_by(3).take(50).collect();
        let learned = learn(&start, &corrections);
        assert_eq!(learned.standings, [Standing::Met; 50], "{curve}");

        let unseen: Vec<_> = (101..=103).flat_map(|seed| lessons(seed, curve, &hidden)).collect();
        let taught = with(start.clone(), learned.values);
        let agreement = |tuning| unseen.iter().filter(|it| it.holds_under(tuning)).count();
        let (before, after, all) = (agreement(&start), agreement(&taught), unseen.len());
        println!("{curve}: {before} before and {after} after, of {all} decisions");
        assert!((all - after) * 4 < all - before);
        agreed += after;
        decisions += all;
    }
    assert!(agreed * 10 >= decisions * 9);
}

#[test]
fn the_weights_move_no_more_than_they_must_and_a_contradiction_is_shown() {
    let start = Tuning::default();
    let teacher = tuning(&[("scoring.weight.resource", "300"), ("scoring.weight.damage", "50")]);
    let pairs = |it| lessons(it, "linear", &teacher).into_iter().zip(lessons(it, "linear", &start));
    let (new, old) = (1..20).flat_map(pairs).find(|(new, _)| !new.holds_under(&start)).unwrap();
    assert_eq!(learn(&start, std::slice::from_ref(&old)).values, []);

    let learned = learn(&start, &[new.clone(), old]);
    assert_eq!(learned.standings, [Standing::Met, Standing::Conflicts(Some(0))]);
    let part_way = |share: f64| {
        let between = learned.values.iter().map(|(setting, value)| {
            let (SettingValue::Number(from), SettingValue::Number(to)) =
                (setting.read(&start), value)
            else {
                panic!("{value}")
            };
            (*setting, (from + (to - from) * share).into())
        });
        new.holds_under(&with(start.clone(), between))
    };
    // The last stretch is the margin.
    assert_eq!([0.1, 0.95, 1.0].map(part_way), [false, true, true]);
}

fn tug_of_war(ticks: u32) -> Simulation {
    let mut run = Simulation::new(Scenario::builtin("tug-of-war").unwrap());
    run.run(ticks);
    run
}

#[test]
fn a_command_sets_a_role_a_context_or_all_roles() {
    let keys = |line| match ConsoleCommand::parse(line, &tug_of_war(0)) {
        Ok(ConsoleCommand::Set(values)) => values
            .iter()
            .map(|(setting, value)| format!("{}={value}", &setting.key()[8..]))
            .collect::<Vec<_>>()
            .join(" "),
        other => format!("{other:?}"),
    };
    assert_eq!(
        keys(".bot weights set healer groupprotection 2.5"),
        "role.healer.group_protection=2.5"
    );
    assert_eq!(
        keys("BOT weights  set PvPBG Strategic 1,6"),
        "context.pvp_battleground.strategic=1.6"
    );
    assert_eq!(keys(".bot weights set dps damage 2"), "role.melee.damage=2 role.ranged.damage=2");
    assert_eq!(keys(".bot weights set all survival 2"), "global.survival=2");
    for (line, cause) in [
        (".bot weights set heeler damage 1", "healer"),
        (".bot weights set tank damage 9", "from 0 to 5"),
        (".playerbot movement history Pupet", "Puppet"),
        (".bot", "weights"),
    ] {
        assert!(keys(line).starts_with("Err") && keys(line).contains(cause), "{}", keys(line));
    }
}

#[test]
fn completion_goes_a_word_at_a_time() {
    let run = tug_of_war(0);
    assert_eq!(complete("pl", &run), [".playerbot"]);
    assert_eq!(complete(".playerbot movement debug p", &run), [".playerbot movement debug Puppet"]);
    assert_eq!(
        complete(".bot weights set raid", &run),
        [".bot weights set raid_normal", ".bot weights set raid_heroic"]
    );
}

#[test]
fn statistics_and_history_report_the_run() {
    let mut time = 0.0;
    let mut text = |report: ConsoleReport| {
        report.text(&tug_of_war(40), || {
            time += 0.5;
            time
        })
    };
    assert!(text(ConsoleReport::Stats("Puppet".into())).starts_with("Requests: 10, or 5.0 a \
        second\nOverrides of a lower priority: 0\nBy verdict: lower_priority 50.0%, duplicate 40.0%, accepted 10.0%"));
    assert_eq!(
        text(ConsoleReport::History("Puppet".into())).lines().next(),
        Some("0.00 s  quest (50): chase Signpost: accepted")
    );
    assert!(
        text(ConsoleReport::Global).starts_with("Active movements: 1 of 1")
            && text(ConsoleReport::Global).contains("p99")
    );
}

#[test]
fn the_log_follows_its_settings_and_does_not_repeat_a_replay() {
    let lines = |key: &str| {
        let mut log = Log::default();
        for _ in 0..2 {
            let mut run = tug_of_war(0);
            run.state.settings.set(key, true).unwrap();
            (0..10).for_each(|_| {
                run.step();
                log.observe(&run)
            });
        }
        log.lines().map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(lines("log.accepted_requests"), ["0.00 s  Puppet: quest (50) accepted"]);
    assert_eq!(
        lines("log.rejected_requests"),
        ["0.20 s  Puppet: loot (40) lower_priority", "0.40 s  Puppet: quest (50) duplicate"]
    );
    assert_eq!(lines("log.statistics"), [""; 0]);
}

#[test]
fn any_words_in_the_console_are_refused_or_carried_out() {
    use rand::seq::IndexedRandom;
    const ODD: [&str; 12] = ["", "NaN", "inf", "-1", "1e99", "0,5", "0", "2", "İ", "\"", "\0", "."];
    let (run, mut random, mut accepted) = (tug_of_war(40), rand_pcg::Pcg32::new(1, 1), 0);
    for _ in 0..1500 {
        let mut line = String::new();
        for _ in 0..6 {
            // Mostly what completion offers, or hardly any line would get past its first word.
            let mut lines = complete(&line, &run);
            lines.push(format!("{line}{}", ODD.choose(&mut random).expect("there are some")));
            line = format!("{} ", lines.choose(&mut random).expect("one was pushed"));
            match ConsoleCommand::parse(&line, &run) {
                Ok(ConsoleCommand::Show(report)) if report != ConsoleReport::Global => {
                    assert!(!report.text(&run, || 0.0).contains("NaN"), "{line}")
                }
                Ok(ConsoleCommand::Set(values)) => {
                    accepted += 1;
                    Simulation::new(
                        run.scenario.with_for_whole_run(values).expect("the console admitted them"),
                    )
                    .run(5);
                }
                _ => {}
            }
        }
    }
    assert!(accepted > 0);
}

#[test]
fn results_are_read_back_from_their_json_with_all_their_inputs() {
    let mut batch = super::Batch::new(Scenario::builtin("tug-of-war").unwrap(), 3..=5, 30).unwrap();
    batch.vary("movement.mode", "direct").unwrap();
    batch.add("Another", Scenario::builtin("void-zone").unwrap()).unwrap();
    let runs = batch.trials().map(|trial| trial.run()).collect();
    let results = batch.finish(runs);
    let again = super::Results::from_json(&results.to_json()).unwrap();
    assert_eq!((again.to_json(), again.to_csv()), (results.to_json(), results.to_csv()));
}

#[test]
fn a_worker_answers_the_orders_of_several_variants_with_their_own_runs() {
    let mut batch =
        super::Batch::new(Scenario::builtin("tug-of-war").unwrap(), 1..=2, 200).unwrap();
    batch.vary("movement.mode", "direct").unwrap();
    let mut worker = super::OrderTaker::default();
    let answer = |order: String| {
        serde_json::from_str::<super::Run>(&worker.answer(&order).unwrap()).unwrap()
    };
    let answered: Vec<_> = batch.orders().map(answer).map(|run| run.checksum).collect();
    let made: Vec<_> = batch.trials().map(|trial| trial.run().checksum).collect();
    assert_eq!(answered, made);
    assert_ne!(made[0], made[2]);
}
