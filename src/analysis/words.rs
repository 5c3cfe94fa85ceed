//! The engine's terms in plain words.

pub use super::names::{moment, percent, removal, rung, sentence_case, setting, spaced};
pub use super::revisions::revision;
pub use super::rules::{
    clause, clauses, goal, matcher, place, rule, scene_goal, spot_arithmetic, spot_input_name,
    target_rule, way, who, window,
};
pub use super::spells::{ability, coming_mechanics, effect};
use super::{FindingKind, Source};
use crate::bots::{FormulaInputs, Ineligible, Input, InputKind, InputUnit, Tactic};
use crate::movement::{Ending, Movement, Ruling, SourceId, Verdict};
use crate::perception::Filter;
use crate::scoring::Category;
use crate::scoring::formulas::BossPhase;
use crate::sim::Simulation;
use crate::world::{NotReady, UnitId};

pub fn seconds(ms: u32) -> String {
    format!("{:.2} s", in_seconds(ms))
}

pub fn in_seconds(ms: u32) -> f64 {
    f64::from(ms) / 1000.0
}

pub fn count(amount: u64, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// Such as "the survival weight".
pub fn setting_in_sentence(key: &str) -> String {
    match key.split('.').collect::<Vec<_>>()[..] {
        ["scoring", "role", role, category] => {
            format!("the {role} role's {} multiplier", spaced(category))
        }
        ["scoring", "weight", category] => format!("the {} weight", spaced(category)),
        _ => format!("“{}”", setting(key)),
    }
}

pub fn source(source: SourceId, run: &Simulation) -> String {
    Source::of(source, &run.state).to_string()
}

pub fn movement(movement: &Movement<UnitId>, run: &Simulation) -> String {
    let name = |id| run.state.world.units.get(id).map_or("a unit that is gone", |unit| &*unit.name);
    match *movement {
        Movement::Point { to, .. } => format!("go to ({:.0}, {:.0})", to.x, to.y),
        Movement::Jump { to, .. } => format!("jump to ({:.0}, {:.0})", to.x, to.y),
        Movement::Charge { target } => format!("charge {}", name(target)),
        Movement::Knockback { .. } => "be knocked back".into(),
        Movement::Path(_) => "walk a route".into(),
        Movement::Chase { target, .. } => format!("chase {}", name(target)),
        Movement::Follow { target, .. } => format!("follow {}", name(target)),
        Movement::Idle => "stand still".into(),
    }
}

/// The reason behind a verdict.
pub fn grounds(ruling: &Ruling<UnitId>) -> String {
    let holder = ruling.holder.map_or("the winner".into(), |priority| priority.to_string());
    match ruling.verdict {
        Verdict::Accepted if ruling.direct => "called directly".into(),
        Verdict::Accepted => "accepted".into(),
        Verdict::Duplicate => "the same as before".into(),
        Verdict::LowerPriority if ruling.holder.is_some_and(|it| it < ruling.request.priority) => {
            format!("the mode of {holder} overrides it")
        }
        Verdict::LowerPriority => format!("lower than {holder}"),
        Verdict::EqualPriority => format!("another {holder} has the movement"),
        Verdict::Uninterruptible => format!("{holder} may not be interrupted"),
        Verdict::QueueFull => "the queue was full".into(),
        Verdict::Cancelled => "withdrawn before its turn".into(),
        Verdict::Unreachable => "no way to get there".into(),
        Verdict::Controlled => "the bot cannot move".into(),
    }
}

pub fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::Arrived => "Arrived",
        Ending::Preempted => "Dropped: another source took over",
        Ending::Replaced => "Replaced by its own next request",
        Ending::Cancelled => "Withdrawn",
        Ending::TargetLost => "Ended: its target is gone",
        Ending::Stalled => "Ended: stuck for a second",
        Ending::Expired => "Ended: its lease ran out",
        Ending::Died => "Ended: the bot died",
    }
}

pub fn filter(filter: Filter) -> &'static str {
    match filter {
        Filter::Dead => "dead",
        Filter::Friendly => "friendly",
        Filter::Blacklisted => "unreachable; ignored for 30 s",
        Filter::FightingStranger => "fighting a stranger",
        Filter::TooHighLevel => "over 10 levels higher",
        Filter::OutOfRange => "out of scan range",
    }
}

pub fn ineligible(why: Ineligible, tactic: &Tactic) -> String {
    match why {
        Ineligible::NotReady(NotReady::Cooldown { left_ms }) => {
            format!("cooldown, {} s", left_ms.div_ceil(1000))
        }
        Ineligible::NotReady(NotReady::Cost(resource)) => format!("not enough {resource}"),
        Ineligible::NotReady(NotReady::Controlled) => "not in control".into(),
        Ineligible::InFormation => "would break formation".into(),
        Ineligible::Moving => "needs standing still".into(),
        Ineligible::NoEscape => "no escape to speed up".into(),
        Ineligible::MoveRefused(verdict) => {
            format!("its move: {}", sentence_case(verdict).to_lowercase())
        }
        Ineligible::NoTarget => "no target".into(),
        Ineligible::NothingToInterrupt => "no cast to stop".into(),
        Ineligible::LeftToAlly => "left to an ally".into(),
        Ineligible::Unmet(index) => format!("only when {}", clause(&tactic.when[index])),
        Ineligible::NotListed(index) => {
            format!("the list waits until {}", clause(&tactic.list_when[index]))
        }
        Ineligible::Unwanted(index, value) => {
            format!("not wanted at {}", reading(&tactic.consider[index].input, value))
        }
        Ineligible::Disturbs => "it would hit an enemy that is to be left alone".into(),
        Ineligible::Unsafe => "it would rise in a hazard".into(),
        Ineligible::OutOfRange => "out of range".into(),
        Ineligible::OutOfSight => "out of sight".into(),
    }
}

pub fn input_name(input: &Input) -> String {
    match input {
        Input::Stacks(aura) => format!("stacks of {}", aura.text),
        Input::OwnStacks(aura) => format!("own stacks of {}", aura.text),
        Input::VictimStacks(aura) => format!("its victim's stacks of {}", aura.text),
        Input::Context(context) => spaced(context),
        Input::TargetIs(it) => format!("target is {}", matcher(it)),
        _ => spaced(InputKind::from(input)),
    }
}

pub fn input_value(input: &Input, value: f32) -> String {
    value_in(input.describe().unit, value)
}

pub fn value_in(unit: InputUnit, value: f32) -> String {
    let rounded = (value * 100.0).round() / 100.0 + 0.0;
    match unit {
        InputUnit::Degrees => format!("{}°", value.round()),
        InputUnit::Share => percent(rounded),
        InputUnit::Number => rounded.to_string(),
        InputUnit::Yards => format!("{} yd", (value * 10.0).round() / 10.0),
        InputUnit::Seconds => format!("{} s", (value * 10.0).round() / 10.0),
        InputUnit::Switch => if value > 0.0 { "yes" } else { "no" }.into(),
    }
}

/// An input with its value, such as "target health 62%".
pub fn reading(input: &Input, value: f32) -> String {
    format!("{} {}", input_name(input), input_value(input, value))
}

/// What went into one category's formula.
pub fn inputs(inputs: &FormulaInputs, category: Category) -> String {
    let FormulaInputs {
        survival,
        group_protection: group,
        damage,
        resource,
        positioning,
        strategic,
        ..
    } = inputs;
    let when = |holds: bool, fact: &str| holds.then(|| fact.to_owned());
    let facts = match category {
        Category::Survival => vec![
            Some(format!("{} health", percent(survival.health))),
            Some(format!("{} at risk in 3 s", percent(survival.predicted_damage))),
            (survival.debuffs > 0).then(|| count(survival.debuffs.into(), "debuff")),
        ],
        Category::GroupProtection => vec![
            group
                .heal
                .map(|it| format!("ally at {}, urgency × {}", percent(it.health), it.importance)),
            group
                .interrupt
                .map(|it| format!("cast {} done, danger {}", percent(it.progress), it.danger)),
            group.threat.map(|threat| format!("{} threat", percent(threat))),
        ],
        Category::Damage => vec![
            Some(format!("{} resource", percent(damage.resource))),
            Some(format!("target at {}", percent(damage.target_health))),
            (damage.enemies_near > 2).then(|| format!("{} enemies close", damage.enemies_near)),
            (damage.ready_cooldowns > 1)
                .then(|| format!("{} cooldowns ready", damage.ready_cooldowns)),
            when(damage.damage_buff, "buffed"),
            when(damage.proc_ready, "a proc"),
        ],
        Category::Resource => vec![
            Some(format!("{} left", percent(resource.resource))),
            resource.uses_mana.then(|| format!("fight {} over", percent(resource.fight_progress))),
            when(resource.charges_capped, "charges full"),
            when(resource.cooldown_soon, "a cooldown is coming"),
        ],
        Category::Positioning => vec![
            positioning.hazard_damage.map(|risk| format!("in a hazard worth {}", percent(risk))),
            (positioning.range_error > 0.0)
                .then(|| format!("{:.0} yd off range", positioning.range_error)),
            when(!positioning.line_of_sight, "no line of sight"),
            when(positioning.out_of_formation, "out of formation"),
        ],
        Category::Strategic => vec![
            when(strategic.phase == Some(BossPhase::Burn), "burn phase"),
            when(strategic.phase == Some(BossPhase::BeforeBurn), "before the burn phase"),
            when(strategic.near_objective, "near an objective"),
            when(strategic.can_chain_control, "continues a control"),
            when(strategic.cooldown_ready, "a cooldown ready"),
            when(strategic.cooldown_just_used, "a cooldown just used"),
        ],
    };
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    if facts.is_empty() { "nothing pressing".into() } else { facts.join(", ") }
}

pub fn finding_kind(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Jitter => "it keeps turning round",
        FindingKind::PriorityInversion => "the lower number wins",
        FindingKind::Starvation => "a source never gets its turn",
        FindingKind::RequestSpam => "too many moves",
        FindingKind::StaleTarget => "it acts on old news",
        FindingKind::StandingInFire => "a hazard keeps hurting it",
        FindingKind::Outscored => "the needed ability loses",
        FindingKind::OutOfMana => "nothing is left to pay with",
        FindingKind::FailedUpdate => "it cannot think",
        FindingKind::SpoiltChoice => "the better option is passed over",
        FindingKind::StalePlacement => "an old order lands",
        FindingKind::CostlyChange => "the side does better without it",
    }
}
