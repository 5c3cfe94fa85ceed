//! What is printed of a decision can be checked, and is right.

use std::cell::Cell;

use serde_json::json;

use super::why_not::{Fight, for_random_moments};
use super::{seek, session_of};
use crate::analysis::Arithmetic;
use crate::analysis::why::{self, Next};
use crate::bots::{Branch, BranchKind};
use crate::scoring::Status;
use crate::session::Since;

const FIGHTS: [Fight; 3] = [("dungeon", None), ("void-zone", None), ("raid-heroic", None)];

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

/// Whether a reader who rounds `exact` to as many decimals gets `printed`.
fn reads_as(exact: f64, printed: &str) -> bool {
    let decimals = printed.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    (exact - number(printed)).abs() < 0.5 * 0.1_f64.powi(decimals as i32)
}

#[test]
fn the_printed_arithmetic_works_out_from_the_printed_figures() {
    let (rows, whole) = (Cell::new(0), Cell::new(0));
    for_random_moments(&FIGHTS, 20..500, 30, |session| {
        let Some(watched) = session.timeline.analysed().inspect() else { return };
        for appraisal in &watched.thought.appraisals {
            let (Ok((inputs, values)), Some((_, scorer))) =
                (appraisal.outcome, watched.thought.scoring)
            else {
                continue;
            };
            let tactic = &watched.bot.kit.tactics[usize::from(appraisal.slot.0)];
            let Arithmetic { factors: shared, lines, sum } =
                Arithmetic::of(tactic, appraisal, &scorer).unwrap();
            let shown = |factor: f32| number(&factor.to_string());
            for line in &lines {
                let factors =
                    shown(line.term.weight) * shown(line.term.role) * shown(line.term.context);
                assert!(reads_as(factors * number(&line.value), &line.product), "{line:?}");
                let evaluator = line.evaluator;
                let fixed =
                    shown(evaluator.base) + shown(evaluator.per_charge) * f64::from(inputs.charges);
                let value = fixed + shown(evaluator.scale) * number(&line.formula);
                let considered: f64 =
                    shared.iter().chain(&line.factors).map(|it| number(&it.response)).product();
                assert!(reads_as(value.clamp(0.0, 1.0) * considered, &line.value), "{line:?}");
            }
            let added: f64 = lines.iter().map(|line| number(&line.points)).sum();
            assert!((added - number(&sum)).abs() < 1e-6);
            assert!((added - number(&format!("{:.0}", scorer.total(&values)))).abs() <= 0.5);
            rows.set(rows.get() + 1);
            whole.set(whole.get() + u32::from(!sum.contains('.')));
        }
    });
    assert!(rows.get() > 500 && whole.get() * 2 > rows.get(), "{whole:?} of {rows:?}");
}

#[test]
fn the_global_cooldown_is_blamed_only_for_the_best_score() {
    let (blamed, outscored) = (Cell::new(0), Cell::new(0));
    for_random_moments(&FIGHTS, 20..500, 20, |session| {
        let Some(watched) = session.timeline.analysed().inspect() else { return };
        let Some((_, scorer)) = watched.thought.scoring else { return };
        let totals = || {
            let appraisals = watched.thought.appraisals.iter();
            appraisals.filter_map(|it| Some((it, scorer.total(&it.outcome.ok()?.1))))
        };
        let best = totals().map(|(_, total)| total).fold(0.0, f32::max);
        for (appraisal, total) in totals().filter(|(it, _)| it.is_waiting) {
            let text = why::why_not_action(&watched, appraisal.slot, appraisal.target).text;
            let is_blamed = text.contains("has to wait for the global cooldown");
            assert!(!is_blamed || total == best, "{text}");
            let count = if is_blamed { &blamed } else { &outscored };
            count.set(count.get() + 1);
        }
    });
    assert!(blamed.get() > 20 && outscored.get() > 20, "{blamed:?}, {outscored:?}");
}

#[test]
fn an_old_thought_has_its_date() {
    let mut session = session_of(json!({
        "bots": [{"name": "A", "at": [0, 0]}],
        "enemies": [{"name": "Dummy", "kind": "dummy", "at": [15, 0]}],
        "settings": {"scheduler.strategy": "fire_and_forget"},
        "events": [{"at_ms": 1000, "do": "fault", "bot": "A", "kind": "hang"}],
    }));
    session.watch(Some("A"));
    let mut sentence = |tick| {
        seek(&mut session, tick);
        why::why_action(&session.timeline.analysed().inspect().unwrap())
    };
    assert!(sentence(19).starts_with("A "));
    assert!(sentence(79).starts_with("As of its last update, 3.00 s ago: A "), "{}", sentence(79));
}

#[test]
fn a_rank_has_its_reason_and_the_setting_behind_it_can_be_tried() {
    let mut session =
        super::Session::new(crate::scenario::Scenario::builtin("pitfall-elite-cap").unwrap());
    let bot = session.document().bots[0].name.clone();
    session.watch(Some(&bot));
    let offer = (10..200).find_map(|tick| {
        seek(&mut session, tick);
        let (before, next) = (session.timeline.run(), session.timeline.analysed().next());
        let watched = next.inspect()?;
        before.state.world.units.keys().find_map(|enemy| {
            let answer =
                why::why_not_target(&|tick| session.timeline.run_at(tick), &watched, enemy);
            let Next::Try { tick, change, .. } = answer.next? else { return None };
            Some((tick, enemy, answer.text, *change))
        })
    });
    let (tick, enemy, text, change) = offer.unwrap();
    assert!(
        text.contains("held there by the elite cap") && text.contains("Without the elite cap"),
        "{text}"
    );
    seek(&mut session, tick);
    session.act(&[change], Since::Now).unwrap();
    let is_picked = (tick..tick + 50).any(|tick| {
        seek(&mut session, tick);
        session.timeline.analysed().inspect().unwrap().bot.target() == Some(enemy)
    });
    assert!(is_picked);
}

#[test]
fn the_lit_way_through_the_tree_ends_at_the_action_that_was_chosen() {
    const BOTH: [Fight; 2] =
        [("void-zone", None), ("void-zone", Some(("scoring.mode", "ordered")))];
    let choices = Cell::new(0);
    for_random_moments(&BOTH, 20..500, 16, |session| {
        let Some(watched) = session.timeline.analysed().inspect() else { return };
        let Some(walk) = watched.thought.walk_tree(watched.kit(), watched.tuning()) else { return };
        let is_lit = |it: &&Branch| it.status.is_some_and(|it| it != Status::Failure);
        let way = std::iter::successors(Some(&walk.root).filter(is_lit), |it| {
            it.children.iter().rfind(is_lit)
        });
        let end = way.last().map(|it| it.kind);
        if !walk.is_forecast {
            assert_eq!(end, watched.thought.chosen.map(|it| BranchKind::Use(it.slot, Some(it))));
            choices.set(choices.get() + u32::from(end.is_some()));
        }
    });
    assert!(choices.get() > 30, "{choices:?}");
}

#[test]
fn a_bot_moves_stands_and_attacks_as_it_is_said_to() {
    let moves = Cell::new(0);
    for_random_moments(
        &[("dungeon", None), ("raid-heroic", None), ("mirror", None)],
        20..900,
        60,
        |session| {
            let next = session.timeline.analysed().next();
            let Some(watched) = next.inspect() else { return };
            let has_moved =
                session.timeline.run().state.world.units[watched.id].at != watched.unit.at;
            let text = why::why_movement(&watched);
            assert!(!text.contains(" moves to ") || has_moved, "{text}");
            assert!(!text.contains(" stands still ") || !has_moved, "{text}");
            moves.set(moves.get() + u32::from(has_moved));

            let text = why::why_target(&watched);
            match watched.bot.target().filter(|_| watched.is_thinking()) {
                Some(target) => assert!(text.contains(watched.name_of(target)), "{text}"),
                None => assert!(!text.contains(" attacks "), "{text}"),
            }
        },
    );
    assert!(moves.get() > 100, "{moves:?}");
}
