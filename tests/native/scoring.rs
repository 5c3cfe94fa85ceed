//! The scorer and the six formulas.

use arbiter_arena::lab::Estimate;
use arbiter_arena::scoring::Category::{self, *};
use arbiter_arena::scoring::formulas::{self, BossPhase, DangerousCast, Wound};
use arbiter_arena::scoring::{Context, Curve, Role, Values, Weights};

fn total(role: Role, curve: Curve, given: &[(Category, f32)]) -> f32 {
    let mut values = Values::default();
    given.iter().for_each(|&(category, value)| values[category] = value);
    Weights::default().scorer(role, Context::DungeonBoss, curve).total(&values)
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.006, "{actual} is not {expected}");
}

#[test]
fn the_six_worked_examples_come_out_on_both_curves() {
    let examples: [(Role, &[_], f32, f32); 6] = [
        (Role::Healer, &[(GroupProtection, 0.4), (Resource, 0.6)], 315.0, 631.65),
        (Role::Healer, &[(GroupProtection, 0.7), (Resource, 0.6)], 477.0, 1136.48),
        (Role::Ranged, &[(Damage, 0.7), (Resource, 1.0), (Strategic, 1.0)], 403.0, 759.34),
        (Role::Ranged, &[(Damage, 0.5), (Resource, 0.8)], 223.0, 393.90),
        (Role::Tank, &[(Survival, 0.6), (GroupProtection, 0.3)], 295.2, 577.40),
        (Role::Tank, &[(Damage, 0.6)], 86.4, 140.20),
    ];
    for (role, values, linear, server) in examples {
        assert_close(total(role, Curve::Linear, values), linear);
        assert_close(total(role, Curve::Server, values), server);
    }
}

#[test]
fn the_diminishing_curve_diminishes() {
    assert_close(Curve::Diminishing.apply(200.0), 138.63);
}

#[test]
fn values_are_clamped_but_totals_are_not() {
    let score = |value| total(Role::Tank, Curve::Server, &[(Damage, value)]);
    assert_eq!([score(7.0), score(-1.0), score(f32::NAN)], [score(1.0), 0.0, 0.0]);
    let scorer = Weights::default().scorer(Role::Healer, Context::RaidHeroic, Curve::Linear);
    assert_close(scorer.total(&Values::from_fn(|_| 1.0)), 1673.1);
}

#[test]
fn survival_steepens_below_30_percent() {
    let value = |health, predicted_damage, debuffs| {
        formulas::Survival { health, predicted_damage, debuffs }.value()
    };
    assert_close(value(1.0, 0.0, 0), 0.0);
    assert_close(value(0.3, 0.0, 0), 0.7);
    assert_close(value(0.19, 0.0, 0), 0.9);
    assert_close(value(0.8, 0.15, 2), 0.55);
    assert_close(value(0.1, 5.0, 0), 1.0);
}

#[test]
fn group_protection_is_the_most_pressing_need() {
    let mut needs = formulas::GroupProtection { threat: Some(0.5), ..Default::default() };
    assert_close(needs.value(), 0.0);
    needs.threat = Some(0.85);
    assert_close(needs.value(), 0.25);
    needs.heal = Some(Wound { health: 0.6, importance: 1.5 });
    assert_close(needs.value(), 0.6);
    needs.interrupt = Some(DangerousCast { progress: 0.8, danger: 9 });
    assert_close(needs.value(), 0.72);
}

#[test]
fn damage_adds_its_opportunities_and_multiplies_by_buffs() {
    let plain = formulas::Damage {
        resource: 0.25,
        ready_cooldowns: 1,
        damage_buff: false,
        proc_ready: false,
        enemies_near: 2,
        target_health: 0.2,
    };
    assert_close(plain.value(), 0.25);
    assert_close(formulas::Damage { ready_cooldowns: 3, ..plain }.value(), 0.65);
    assert_close(formulas::Damage { enemies_near: 7, ..plain }.value(), 0.4);
    assert_close(formulas::Damage { target_health: 0.19, ..plain }.value(), 0.45);
    assert_close(formulas::Damage { damage_buff: true, proc_ready: true, ..plain }.value(), 0.4875);
}

#[test]
fn resource_rewards_pacing_and_pooling() {
    let paced = formulas::Resource {
        resource: 0.55,
        uses_mana: true,
        fight_progress: 0.5,
        charges_capped: false,
        cooldown_soon: false,
    };
    assert_close(paced.value(), 0.8);
    assert_close(formulas::Resource { resource: 0.8, ..paced }.value(), 0.5);
    assert_close(formulas::Resource { resource: 1.0, ..paced }.value(), 0.3);
    assert_close(
        formulas::Resource { uses_mana: false, charges_capped: true, ..paced }.value(),
        0.9,
    );
    assert_close(formulas::Resource { cooldown_soon: true, ..paced }.value(), 0.5);
}

#[test]
fn positioning_is_the_most_pressing_reason_to_move() {
    let placed = formulas::Positioning {
        hazard_damage: None,
        range_error: 5.0,
        line_of_sight: true,
        out_of_formation: false,
    };
    assert_close(placed.value(), 0.0);
    assert_close(formulas::Positioning { range_error: 10.0, ..placed }.value(), 0.55);
    assert_close(formulas::Positioning { hazard_damage: Some(0.1), ..placed }.value(), 0.5);
    assert_close(formulas::Positioning { hazard_damage: Some(3.0), ..placed }.value(), 1.0);
    assert_close(formulas::Positioning { line_of_sight: false, ..placed }.value(), 0.6);
    assert_close(formulas::Positioning { out_of_formation: true, ..placed }.value(), 0.4);
}

#[test]
fn strategy_wants_cooldowns_in_the_burn_phase() {
    let early = formulas::Strategic {
        phase: Some(BossPhase::BeforeBurn),
        cooldown_ready: true,
        ..Default::default()
    };
    assert_close(early.value(), 0.0);
    assert_close(formulas::Strategic { phase: Some(BossPhase::Burn), ..early }.value(), 0.8);
    assert_close(formulas::Strategic { cooldown_just_used: true, ..early }.value(), 0.2);
    assert_close(formulas::Strategic { near_objective: true, ..early }.value(), 0.5);
    assert_close(formulas::Strategic { can_chain_control: true, ..early }.value(), 0.6);
}

#[test]
fn on_varied_fights_scores_are_not_clearly_behind_the_list() {
    use rayon::prelude::*;

    let gaps = |number| {
        let [list, scores] = ["ordered", "utility"]
            .map(|mode| crate::varied_fights::play_varied_fight(number, mode));
        (scores.deaths as f64 - list.deaths as f64, list.won as f64 - scores.won as f64)
    };
    let (more_deaths, fewer_wins): (Vec<_>, Vec<_>) = (1..=300).into_par_iter().map(gaps).unzip();
    for lag in [Estimate::of(&more_deaths), Estimate::of_paired_shares(&fewer_wins)] {
        assert!(lag.mean <= 0.0 || !lag.is_clear(), "{lag}");
    }
}
