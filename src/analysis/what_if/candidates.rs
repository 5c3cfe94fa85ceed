//! The remedies that are worth a try, the likeliest first.

use std::collections::BTreeSet;

use super::Remedy;
use super::variations::{SHARE_STEP, moved, scaled_both_ways};
use crate::analysis::Rescue;
use crate::bots::Input;
use crate::movement::NamedPriority;
use crate::scenario::{BotSpec, BrainKey, Document, EventAction, Scenario, Setting, covers};
use crate::scoring::{Category, Consideration};
use crate::sorting::Sort;
use crate::world::Faction;

/// These settings say what game is played, or what is logged, and not how well the bots play.
const NO_SUSPECTS: [&str; 2] = ["bots", "log"];
/// Just under the dodge.
const URGENT: f64 = 249.0;

/// Taking back each thing in which the scenario departs from the defaults before `until_ms`.
pub fn suspects(document: &Document, until_ms: u32) -> Vec<Remedy> {
    let bots: Vec<BotSpec> = document.every_bot().collect();
    let is_on_bot =
        |action: &EventAction| bots.iter().any(|bot| Some(&bot.name) == action.subject());
    let mut all = Vec::new();
    // The latest edit is the likeliest to have broken something.
    for event in document.events.iter().rev().filter(|event| event.at_ms <= until_ms) {
        all.push(match &event.action {
            EventAction::Set { key, .. } => Remedy::Reset(key.clone()),
            EventAction::SetPriority { source, .. } => Remedy::ClearOwnPriorities(*source),
            EventAction::Fault { .. } | EventAction::HangWorker { .. } | EventAction::Order(_) => {
                Remedy::DropEvent(event.clone().into())
            }
            action @ (EventAction::Edit { .. }
            | EventAction::SetHealth { .. }
            | EventAction::Teleport { .. })
                if is_on_bot(action) =>
            {
                Remedy::DropEvent(event.clone().into())
            }
            _ => continue,
        });
    }
    // Settings come before events, since one of them is often behind what an event has set off.
    all.splice(..0, document.settings.keys().cloned().map(Remedy::Reset));
    all.extend(
        bots.iter().flat_map(|bot| bot.priorities.keys().copied()).map(Remedy::ClearOwnPriorities),
    );
    for (name, brain) in &document.brains {
        all.extend(brain.settings.keys().map(|key| Remedy::Reset(BrainKey::of_setting(name, key))));
        for ability in brain.abilities.keys() {
            all.push(Remedy::ResetAbility { brain: name.clone(), ability: ability.clone() });
        }
        for rule in &brain.targets {
            all.push(Remedy::DropTargetRule { brain: name.clone(), rule: rule.name.clone() });
        }
        for rule in &brain.rules {
            all.push(Remedy::DropRule { brain: name.clone(), rule: rule.name.clone() });
        }
    }
    all.retain(|remedy| !NO_SUSPECTS.iter().any(|group| covers(group, remedy.subject())));
    all
}

/// An `until` for each rule that has a threshold and none.
pub fn steadyings(document: &Document) -> impl Iterator<Item = Remedy> {
    document.brains.iter().flat_map(|(brain, spec)| {
        let unsteady = spec.rules.iter().filter(|rule| rule.until.is_empty());
        unsteady.map(|rule| Remedy::Steady {
            brain: brain.clone(),
            rule: rule.name.clone(),
            until: rule.steadying(),
        })
    })
}

/// Changes of weights, curves, rules and priorities that may keep a bot alive, the smallest first.
pub fn adjustments(scenario: &Scenario, victim: &str, team: Faction) -> Vec<Remedy> {
    let document = &scenario.0;
    let mut side: Vec<BotSpec> =
        document.every_bot().filter(|bot| bot.team == team && bot.brain.thinks()).collect();
    let role_of = |bot: &BotSpec| document.kit_of(bot).map(|kit| kit.role);
    // The victim first, and then tanks and healers.
    side.order_by_key(|bot| (*bot.name != *victim, role_of(bot)));
    let mut roles = BTreeSet::new();
    side.retain(|bot| roles.insert(role_of(bot)));

    let settings = scenario.settings();
    let weights = |factor: f64| {
        let keys = side.iter().filter_map(role_of).flat_map(|role| {
            use Category::{Damage, GroupProtection, Positioning, Resource, Survival};
            [Survival, GroupProtection, Resource, Damage, Positioning]
                .map(|it| format!("scoring.role.{role}.{it}"))
        });
        let mut all = Vec::new();
        for setting in keys.filter_map(|key| Setting::find(&key).ok()) {
            let values = scaled_both_ways(setting, &settings.get(setting), factor);
            all.extend(values.into_iter().map(|value| Remedy::Set(setting.key().into(), value)));
        }
        all
    };
    let curves = side.iter().flat_map(|bot| sooner_rescues(document, bot));
    let rules = side.iter().filter_map(|bot| document.brains.get_key_value(bot.brain.name()?));
    let rules = rules
        .flat_map(|(name, brain)| brain.rules.iter().map(|it| BrainKey::of_rule(name, &it.name)));
    let rungs =
        [NamedPriority::Kiting, NamedPriority::Formation, NamedPriority::InterruptPositioning];
    let priorities = rules.chain(rungs.map(|rung| format!("movement.priority.{rung}")));
    let priorities = priorities.map(|key| Remedy::Set(key, URGENT));
    weights(1.5).into_iter().chain(curves).chain(priorities).chain(weights(3.0)).collect()
}

/// For each heal and defensive of a bot that goes by a curve over health: that curve, moved.
fn sooner_rescues(document: &Document, bot: &BotSpec) -> Vec<Remedy> {
    let present = document.brain_of(&bot.name);
    let abilities = document.kit_of(bot).into_iter().flat_map(|kit| &kit.abilities);
    let mut remedies = Vec::new();
    for usual in abilities.filter(|it| Rescue::of(&it.spell).is_some()) {
        let id = &usual.spell.id().text;
        let curves = usual.overridden(present.abilities.get(id)).consider;
        let sooner: Vec<_> =
            curves.iter().map(|it| at_more_health(it).unwrap_or_else(|| it.clone())).collect();
        if sooner != curves {
            let mut brain = present.clone();
            brain.abilities.entry(id.clone()).or_default().consider = Some(sooner);
            remedies.push(Remedy::Rebuild { bot: bot.name.clone(), brain: brain.into() });
        }
    }
    remedies
}

/// `None` unless its input is somebody's health.
fn at_more_health(
    Consideration { input, curve }: &Consideration<Input>,
) -> Option<Consideration<Input>> {
    use Input::{Health, HealthExpected, TargetHealth, TargetHealthExpected, TargetHealthHealed};
    let is_health = matches!(
        input,
        Health | HealthExpected | TargetHealth | TargetHealthExpected | TargetHealthHealed
    );
    let curve = moved(curve, SHARE_STEP).filter(|_| is_health)?;
    Some(Consideration::new(input.clone(), curve))
}
