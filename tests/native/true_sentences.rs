//! What recaps and findings say is read back from their words, and held against the trace.

use std::collections::BTreeSet;

use arbiter_arena::analysis::{DeathRecap, Finding, FindingKind, MissedChance, deaths, findings};
use serde_json::Value;

use crate::advice::planted;
use crate::boss_fights::boss_fight;
use crate::support::{Played, play, scenario};

const SECONDS: u32 = 70;

fn fights() -> impl Iterator<Item = (Value, Played)> {
    let faults = [
        "hang",
        "movement.mode",
        "scoring.role.healer.group_protection",
        "scoring.role.healer.damage",
        "movement.priority.boss_mechanic",
        "perception.snapshot_ms",
    ];
    let scenes = faults
        .into_iter()
        .cycle()
        .zip(6000..6030)
        .map(|(fault, number)| planted(boss_fight(number), fault));
    scenes.map(|scene| (scene.clone(), play(scene, SECONDS.into())))
}

/// The numbers before each `%` in a text, as shares.
fn shares(text: &str) -> Vec<f64> {
    let words = text.split(' ').filter_map(|word| word.split_once('%'));
    words.map(|(number, _)| number.parse::<f64>().unwrap() / 100.0).collect()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

impl Played {
    /// The trace has each unit as it is at the end of a tick.
    fn health(&self, name: &str, t_ms: u32) -> f64 {
        let row = self.events("unit").find(|it| it["t_ms"] == t_ms + 50 && it["name"] == name);
        row.map_or(0.0, |it| it["health"].as_f64().unwrap())
    }

    /// The abilities that a bot started within a time.
    fn started(&self, bot: &str, from_ms: u32, to_ms: u32) -> Vec<&str> {
        let is_within =
            |it: &&Value| (from_ms..=to_ms).contains(&(it["t_ms"].as_u64().unwrap() as u32));
        let own = self.events("decision").filter(|it| it["bot"] == bot).filter(is_within);
        own.map(|it| it["action"].as_str().unwrap()).collect()
    }
}

fn check_recap(recap: &DeathRecap, played: &Played) {
    let DeathRecap { bot, t_ms, cause, hits, .. } = recap;
    assert!(played.health(bot, *t_ms) == 0.0 && played.health(bot, t_ms - 50) > 0.0, "{cause}");
    let said_ms = between(cause, " at ", " s.").unwrap().parse::<f64>().unwrap() * 1000.0;
    assert!((said_ms - f64::from(*t_ms)).abs() <= 50.1, "{cause}");

    let [had, healed, lost] = shares(cause)[..] else { panic!("{cause}") };
    assert!((had - played.health(bot, recap.health[0].0)).abs() < 0.011, "{cause}");
    assert!((had + healed - lost).abs() < 0.03, "{cause}");
    assert!(
        hits.iter().any(|it| Some(&it.from[..]) == between(cause, "died of ", " at ")),
        "{cause}"
    );
    if let Some(worst) = between(cause, "most of it by ", ".") {
        assert!(hits[0].from == worst && f64::from(hits[0].share) > lost / 2.0 - 0.01, "{cause}");
    }
    if cause.contains("Healer's update had hung") || cause.contains("Healer had been removed") {
        assert!(played.started("Healer", 8200, *t_ms).is_empty(), "{cause}");
    }
}

fn check_chance(chance: &MissedChance, recap: &DeathRecap, played: &Played) {
    let MissedChance { by, t_ms, text, .. } = chance;
    let Some(ability) = chance.ability.as_deref() else {
        let lost = recap.hits.iter().find(|it| text.contains(&it.from)).unwrap().share;
        return assert!((shares(text)[0] - f64::from(lost)).abs() < 0.011, "{text}");
    };
    if let [health] = shares(text)[..] {
        assert!((health - played.health(&recap.bot, *t_ms)).abs() < 0.011, "{text}");
    }
    if text.contains("did not use") {
        let started = played.started(by, recap.t_ms.saturating_sub(10_000), recap.t_ms);
        assert!(!started.contains(&ability), "{text}");
    } else if text.contains("and lost to") {
        assert!(chance.score <= chance.chosen_score, "{text}");
    }
}

fn check_finding(Finding { kind, cause, bot, tick, text, .. }: &Finding, played: &Played) {
    let t_ms = tick.saturating_sub(1) * 50;
    let party = ["Tank", "Healer", "Dealer 1", "Dealer 2", "Dealer 3"];
    let is_in_need = |name: &&str| (0.001..0.5).contains(&played.health(name, t_ms));
    match kind {
        FindingKind::FailedUpdate => {
            assert!(played.started(bot, t_ms + 100, u32::MAX).is_empty(), "{text}")
        }
        // The metric leaves pets out.
        FindingKind::StandingInFire if party.contains(&&bot[..]) => {
            assert!(played.report.metrics.hazard_damage > 0.0, "{text}")
        }
        FindingKind::Jitter => assert!(played.report.metrics.jitter > 0, "{text}"),
        FindingKind::Outscored if *cause != "interrupt_outscored" => {
            let winner = between(text, ", and ", " outscored").unwrap();
            assert!(played.started(bot, t_ms, t_ms + 50).contains(&winner), "{text}");
            assert!(party.iter().any(is_in_need), "{text}");
        }
        FindingKind::Starvation | FindingKind::PriorityInversion => {
            let asks = |it: &Value| {
                it["bot"] == **bot && it["t_ms"].as_u64().unwrap().abs_diff(t_ms.into()) <= 50
            };
            assert!(played.events("request").any(asks), "{text}");
        }
        _ => {}
    }
}

#[test]
fn every_claim_of_a_recap_or_a_finding_agrees_with_the_trace() {
    let (mut chances, mut causes) = (0, BTreeSet::new());
    for (scene, played) in fights() {
        for recap in deaths(scenario(scene.clone()), SECONDS * 20) {
            check_recap(&recap, &played);
            recap.chances.iter().for_each(|it| check_chance(it, &recap, &played));
            chances += recap.chances.len();
        }
        for finding in findings(scenario(scene), SECONDS * 20) {
            check_finding(&finding, &played);
            causes.insert(finding.cause);
        }
    }
    assert!(chances >= 30 && causes.len() >= 8, "{chances}, {causes:?}");
}
