//! What has changed from one version of a brain to another, in words that can follow "with".

use std::collections::BTreeSet;

use strum::VariantArray;

use super::words::{self, input_name, input_value, spaced};
use crate::bots::{AbilityOverride, Input, Rule, TargetRule, is_kept};
use crate::movement::NamedPriority;
use crate::scenario::{BrainSpec, Document};
use crate::scoring::Consideration;

/// More changes than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// Such as "“Flee” at priority 249, and the survival weight at 400".
pub fn revision(before: &BrainSpec, after: &BrainSpec, document: &Document) -> String {
    let mut changes = settings(before, after);
    let spells: BTreeSet<_> = before.abilities.keys().chain(after.abilities.keys()).collect();
    for id in spells {
        changes.extend(ability(id, [before, after].map(|it| it.abilities.get(id)), document));
    }
    changes.extend(rules(&before.rules, &after.rules));
    changes.extend(target_rules(&before.targets, &after.targets));
    for source in NamedPriority::VARIANTS {
        let keeps = |brain: &BrainSpec| is_kept(*source, brain.sources.as_deref());
        if keeps(before) != keeps(after) {
            let state = if keeps(after) { "back in" } else { "left out" };
            changes.push(format!("{} {state}", words::rung(*source)));
        }
    }
    if changes.len() > MOST_NAMED {
        let others = changes.split_off(MOST_NAMED - 1);
        changes.push(format!("{} other changes", others.len()));
    }
    if changes.is_empty() { "its rules in another order".into() } else { changes.join(", and ") }
}

fn settings(before: &BrainSpec, after: &BrainSpec) -> Vec<String> {
    let keys: BTreeSet<_> = before.settings.keys().chain(after.settings.keys()).collect();
    let changed = keys.into_iter().filter(|&it| before.settings.get(it) != after.settings.get(it));
    let phrase = |key: &String| match after.settings.get(key) {
        Some(value) => format!("{} at {}", words::setting_in_sentence(key), spaced(value)),
        None => format!("{} as the scene has it", words::setting_in_sentence(key)),
    };
    changed.map(phrase).collect()
}

fn ability(id: &str, changes: [Option<&AbilityOverride>; 2], document: &Document) -> Vec<String> {
    if changes[0] == changes[1] {
        return Vec::new();
    }
    let title = document.spell_title(id);
    let kits = document.every_bot().filter_map(|bot| document.kit_of(&bot));
    let usual = kits.flat_map(|kit| kit.all_abilities()).find(|it| it.spell.id().text == id);
    let Some(usual) = usual.filter(|_| changes[1].is_some()) else {
        return vec![format!("{title} as its class has it")];
    };
    let [before, after] = changes.map(|it| usual.overridden(it));
    let mut phrases = considerations(&title, &before.consider, &after.consider);
    if before.score != after.score {
        phrases.push(format!("other values for {title}"));
    }
    if before.tier != after.tier {
        phrases.push(format!("{title} in the tier “{}”", after.tier));
    }
    if before.list_when != after.list_when {
        phrases.push(format!("{title} in the list {}", occasion(words::clauses(&after.list_when))));
    }
    phrases
}

fn rules(before: &[Rule], after: &[Rule]) -> Vec<String> {
    let gone = before.iter().filter(|old| after.iter().all(|it| it.name != old.name));
    let mut phrases: Vec<_> = gone.map(|it| format!("no rule “{}”", it.name)).collect();
    for new in after {
        let name = format!("“{}”", new.name);
        let Some(old) = before.iter().find(|it| it.name == new.name) else {
            phrases.push(format!("a new rule {name} ({})", words::rule(new)));
            continue;
        };
        if old.priority != new.priority {
            phrases.push(format!("{name} at priority {}", new.priority));
        }
        if old.when != new.when {
            phrases.push(format!("{name} switched on {}", occasion(words::clauses(&new.when))));
        }
        if (&old.who, &old.until, &old.go) != (&new.who, &new.until, &new.go) {
            phrases.push(format!("{name} rewritten ({})", words::rule(new)));
        }
        phrases.extend(considerations(&name, &old.consider, &new.consider));
    }
    phrases
}

fn target_rules(before: &[TargetRule], after: &[TargetRule]) -> Vec<String> {
    let gone = before.iter().filter(|old| after.iter().all(|it| it.name != old.name));
    let phrase = |it: &TargetRule| {
        format!(
            "the target rule “{}” ({}; priority {})",
            it.name,
            words::target_rule(it),
            it.priority
        )
    };
    let new = after.iter().filter(|it| !before.contains(it)).flat_map(|new| {
        let has_other_curves = |old: &&TargetRule| {
            TargetRule { consider: new.consider.clone(), ..(*old).clone() } == *new
        };
        match before.iter().find(has_other_curves) {
            Some(old) => considerations(&format!("“{}”", new.name), &old.consider, &new.consider),
            None => vec![phrase(new)],
        }
    });
    gone.map(|it| format!("no target rule “{}”", it.name)).chain(new).collect()
}

fn occasion(clauses: String) -> String {
    if clauses.is_empty() { "at all times".into() } else { format!("when {clauses}") }
}

fn considerations(
    owner: &str,
    before: &[Consideration<Input>],
    after: &[Consideration<Input>],
) -> Vec<String> {
    let count = |all: &[Consideration<Input>], input: &Input| {
        all.iter().filter(|it| it.input == *input).count()
    };
    let gone = before.iter().filter(|old| !after.contains(old)).filter_map(|old| {
        let input = input_name(&old.input);
        match count(after, &old.input) {
            0 => Some(format!("{owner} ignoring “{input}”")),
            left if left < count(before, &old.input) => {
                Some(format!("one of {owner}'s curves over {input} left out"))
            }
            _ => None,
        }
    });
    let new = after.iter().filter(|it| !before.contains(it));
    let new =
        new.map(|it| format!("{owner}'s curve over {} {}", input_name(&it.input), course(it)));
    gone.chain(new).collect()
}

/// Such as "going from 1 at 20% to 0 at 60%".
fn course(Consideration { input, curve }: &Consideration<Input>) -> String {
    let ends = curve.span().map(|x| [x, curve.at(x)]);
    let points = curve.points().unwrap_or(&ends);
    let response = |y: f32| (y * 100.0).round() / 100.0;
    let named = |&[x, y]: &[f32; 2]| format!("{} at {}", response(y), input_value(input, x));
    match curve.points() {
        Some(all) if all.iter().all(|it| it[1] == all[0][1]) => {
            format!("flat at {}", response(all[0][1]))
        }
        _ => format!("going from {}", points.iter().map(named).collect::<Vec<_>>().join(" to ")),
    }
}
