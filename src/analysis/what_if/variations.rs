//! The brains that lie one small change away from a brain.

use std::collections::BTreeSet;

use crate::bots::{
    AbilityOverride, AbilitySpec, AbilityTier, Condition, Input, InputUnit, KitSpec, MatchWord,
    Matcher, ScoringMode, TargetRank, TargetRule,
};
use crate::scenario::{
    BrainKey, BrainSpec, Document, EntitySpec, Scenario, Setting, SettingKind, SettingValue,
};
use crate::scoring::{Category, Consideration, ResponseCurve, Role};
use crate::world::Faction;

/// A curve or a threshold moves this far along a share, or by this part of its own size.
pub(super) const SHARE_STEP: f32 = 0.15;
const RELATIVE_STEP: f32 = 0.3;
/// Just under the dodge, over all else in a fight, among the fighting sources, and under them.
const RULE_PRIORITIES: [u8; 4] = [249, 200, 140, 60];
/// Over every built-in target rule.
const FIRST_TARGET: TargetRank = TargetRank::At(40);

pub struct Variation {
    /// What it changes. Two variations of one part are rivals for the same advice.
    pub part: String,
    /// Whether somebody has put that part there, so that it is a likelier fault than a default is.
    pub is_suspect: bool,
    pub brain: BrainSpec,
}

/// Of the brain that a bot has, for all of its team who share it.
pub fn variations(scenario: &Scenario, bot: &str) -> Vec<Variation> {
    let document = &scenario.0;
    let Some((bot, _)) = document.first_seen(bot) else { return Vec::new() };
    let users = document.every_bot().filter(|it| it.team == bot.team && it.brain == bot.brain);
    let kits: Vec<_> = users.filter_map(|user| document.kit_of(&user)).collect();
    let mut list = VariationList { scenario, brain: document.brain_of(&bot.name), all: Vec::new() };
    list.vary_settings();
    list.vary_rules();
    list.vary_target_rules(bot.team);
    if kits.iter().any(|kit| !kit.abilities.is_empty()) && !list.goes_by_list() {
        list.vary_weights(&kits);
    }
    let mut seen = BTreeSet::new();
    for ability in kits.iter().flat_map(|kit| &kit.abilities) {
        if seen.insert(&ability.spell.id().text) {
            list.vary_ability(ability);
        }
    }
    list.all
}

struct VariationList<'a> {
    scenario: &'a Scenario,
    brain: BrainSpec,
    all: Vec<Variation>,
}

impl VariationList<'_> {
    fn add(&mut self, part: &str, is_suspect: bool, change: &dyn Fn(&mut BrainSpec)) {
        let mut brain = self.brain.clone();
        change(&mut brain);
        if brain != self.brain && self.all.iter().all(|it| it.brain != brain) {
            self.all.push(Variation { part: part.into(), is_suspect, brain });
        }
    }

    fn value_of(&self, setting: &'static Setting) -> SettingValue {
        let own = self.brain.settings.get(setting.key()).cloned();
        own.unwrap_or_else(|| self.scenario.settings().get(setting))
    }

    fn goes_by_list(&self) -> bool {
        let ordered = ScoringMode::Ordered.to_string();
        Setting::find("scoring.mode").is_ok_and(|it| self.value_of(it) == ordered[..].into())
    }

    fn vary_settings(&mut self) {
        for setting in BrainKey::settings() {
            let (key, usual) = (setting.key(), setting.default_value());
            self.add(key, true, &|it| drop(it.settings.remove(key)));
            if self.scenario.0.settings.contains_key(key) {
                self.add(key, true, &|it| drop(it.settings.insert(key.into(), usual.clone())));
            }
        }
    }

    fn vary_weights(&mut self, kits: &[&KitSpec]) {
        use Category::{Damage, GroupProtection, Resource, Survival};
        let roles: BTreeSet<Role> = kits.iter().map(|kit| kit.role).collect();
        let keys = roles.into_iter().flat_map(|role| {
            [Survival, GroupProtection, Damage, Resource]
                .map(|it| format!("scoring.role.{role}.{it}"))
        });
        for setting in keys.filter_map(|key| Setting::find(&key).ok()) {
            for value in scaled_both_ways(setting, &self.value_of(setting), 3.0) {
                let set = |it: &mut BrainSpec| {
                    drop(it.settings.insert(setting.key().into(), value.into()))
                };
                self.add(setting.key(), false, &set);
            }
        }
    }

    fn vary_rules(&mut self) {
        for (index, rule) in self.brain.rules.clone().iter().enumerate() {
            let part = |what| format!("rule {index}: {what}");
            self.add(&part("all"), true, &|it| drop(it.rules.remove(index)));
            for priority in RULE_PRIORITIES {
                self.add(&part("priority"), true, &|it| it.rules[index].priority = priority);
            }
            for when in each_varied(&rule.when, other_thresholds) {
                self.add(&part("when"), true, &|it| it.rules[index].when.clone_from(&when));
            }
            for until in each_varied(&rule.until, other_thresholds) {
                self.add(&part("until"), true, &|it| it.rules[index].until.clone_from(&until));
            }
            for curves in each_varied_or_left_out(&rule.consider, other_curves) {
                self.add(&part("curves"), true, &|it| it.rules[index].consider.clone_from(&curves));
            }
        }
    }

    fn vary_target_rules(&mut self, team: Faction) {
        for (index, rule) in self.brain.targets.clone().iter().enumerate() {
            let part = format!("target rule {index}");
            self.add(&part, true, &|it| drop(it.targets.remove(index)));
            self.add(&part, true, &|it| it.targets[index].priority = FIRST_TARGET);
            for when in each_varied(&rule.when, other_thresholds) {
                self.add(&part, true, &|it| it.targets[index].when.clone_from(&when));
            }
        }
        for word in sorts_of_enemy(&self.scenario.0, team) {
            let rule = TargetRule {
                name: format!("{} first", crate::analysis::words::sentence_case(word)).into(),
                who: Vec::new(),
                when: Vec::new(),
                matcher: Matcher::Word(word),
                priority: FIRST_TARGET,
                consider: Vec::new(),
            };
            if self.brain.targets.iter().all(|it| it.name != rule.name) {
                self.add("first target", false, &|it| it.targets.insert(0, rule.clone()));
            }
        }
    }

    fn vary_ability(&mut self, usual: &AbilitySpec) {
        let id = &usual.spell.id().text;
        let own = self.brain.abilities.get(id);
        let (present, is_changed) = (usual.overridden(own), own.is_some());
        let mut wanted = vec![usual.clone()];
        if self.goes_by_list() {
            let lists = each_varied_or_left_out(&present.list_when, other_thresholds);
            wanted.extend(lists.map(|list_when| AbilitySpec { list_when, ..present.clone() }));
        } else if present.tier != AbilityTier::Idle {
            let curves = each_varied_or_left_out(&present.consider, other_curves);
            wanted.extend(curves.map(|consider| AbilitySpec { consider, ..present.clone() }));
        }
        let is_suspect = is_changed || present.consider.iter().any(is_flat);
        for change in wanted.into_iter().map(|it| usual.override_for(it)) {
            self.add(id, is_suspect, &|it| {
                it.abilities.remove(id);
                if change != AbilityOverride::default() {
                    it.abilities.insert(id.clone(), change.clone());
                }
            });
        }
    }
}

/// A number times `factor` and divided by it, in tenths, and no more than its setting allows.
pub(super) fn scaled_both_ways(setting: &Setting, value: &SettingValue, factor: f64) -> Vec<f64> {
    let (SettingValue::Number(now), SettingKind::Number(_, most)) = (value, setting.kind()) else {
        return Vec::new();
    };
    [now * factor, now / factor].map(|it| (it.min(most) * 10.0).round() / 10.0).into()
}

/// The roles of the other team's bots, and the kinds of the enemies.
fn sorts_of_enemy(document: &Document, team: Faction) -> Vec<MatchWord> {
    let sort = |entity| match entity {
        EntitySpec::Bot(bot) if bot.team != team => Some(document.kit_of(&bot)?.role.to_string()),
        EntitySpec::Enemy(enemy) => Some(enemy.kind.to_string()),
        _ => None,
    };
    let sorts: BTreeSet<String> = document.entities().filter_map(|(_, it)| sort(it)).collect();
    sorts.iter().filter_map(|it| it.parse().ok()).collect()
}

/// Copies of a list, each with one item replaced by one of its variants.
fn each_varied<T: Clone>(all: &[T], variants: fn(&T) -> Vec<T>) -> impl Iterator<Item = Vec<T>> {
    (0..all.len()).flat_map(move |index| {
        variants(&all[index]).into_iter().map(move |variant| {
            let mut copy = all.to_vec();
            copy[index] = variant;
            copy
        })
    })
}

fn each_varied_or_left_out<T: Clone>(
    all: &[T],
    variants: fn(&T) -> Vec<T>,
) -> impl Iterator<Item = Vec<T>> {
    let without = |index: usize| [&all[..index], &all[index + 1..]].concat();
    each_varied(all, variants).chain((0..all.len()).map(without))
}

fn other_thresholds(condition: &Condition) -> Vec<Condition> {
    let around = |input: &Input, threshold: f32| {
        let ([least, most], step) = (input.describe().range, step_of(input, threshold.abs()));
        let all = [-3.0, -1.0, 1.0, 3.0].map(|steps| rounded(threshold + steps * step));
        all.into_iter().filter(move |it| step > 0.0 && least < *it && *it < most)
    };
    let scaled = |yards: f32| [0.5, 2.0, 4.0].map(|factor| rounded(yards * factor));
    match condition {
        Condition::Below { input, below } => around(input, *below)
            .map(|below| Condition::Below { input: input.clone(), below })
            .collect(),
        Condition::Above { input, above } => around(input, *above)
            .map(|above| Condition::Above { input: input.clone(), above })
            .collect(),
        Condition::EnemyWithin(yards) => scaled(*yards).map(Condition::EnemyWithin).into(),
        Condition::AttackerWithin(yards) => scaled(*yards).map(Condition::AttackerWithin).into(),
        Condition::Any(options) => {
            each_varied(options, other_thresholds).map(Condition::Any).collect()
        }
        Condition::Not(inner) => {
            other_thresholds(inner).into_iter().map(|it| Condition::Not(it.into())).collect()
        }
        _ => Vec::new(),
    }
}

/// A curve is moved either way along its input. A flat one, which that would not change, is tilted.
fn other_curves(consideration: &Consideration<Input>) -> Vec<Consideration<Input>> {
    let Consideration { input, curve } = consideration;
    let ([least, most], [first, last]) = (input.describe().range, curve.span());
    let step = step_of(input, last - first);
    let tilted = |y: f32| ResponseCurve::through(&[[least.max(0.0), y], [most, 1.0 - y]]).ok();
    let curves = match is_flat(consideration) {
        true => [0.0, 1.0].map(tilted),
        false => [-step, step].map(|by| moved(curve, by)),
    };
    curves.into_iter().flatten().map(|it| Consideration::new(input.clone(), it)).collect()
}

/// The same curve, further along its input.
pub(super) fn moved(curve: &ResponseCurve, by: f32) -> Option<ResponseCurve> {
    match curve.shape() {
        Some((shape, [from, to])) => {
            ResponseCurve::shaped(shape, rounded(from + by), rounded(to + by)).ok()
        }
        None => {
            let points = curve.points()?.iter().map(|&[x, y]| [rounded(x + by), y]);
            ResponseCurve::through(&points.collect::<Vec<_>>()).ok()
        }
    }
}

fn is_flat(consideration: &Consideration<Input>) -> bool {
    consideration.curve.points().is_some_and(|all| all.iter().all(|it| it[1] == all[0][1]))
}

/// `size` is that of what is to move: a threshold, or the stretch in which a curve is not flat.
fn step_of(input: &Input, size: f32) -> f32 {
    match input.describe().unit {
        InputUnit::Switch => 0.0,
        InputUnit::Share => SHARE_STEP,
        InputUnit::Number => (size * RELATIVE_STEP).max(SHARE_STEP),
        InputUnit::Yards | InputUnit::Seconds | InputUnit::Degrees => {
            (size * RELATIVE_STEP).max(2.0).round()
        }
    }
}

fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}
