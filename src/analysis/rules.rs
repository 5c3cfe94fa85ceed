//! Rules and their parts, as sentences.

use super::names::{sentence_case, spaced};
use super::words::{count, in_seconds, input_name, input_value, value_in};
use crate::bots::{
    Condition, GoalKind, Input, MatchWord, Matcher, Place, Relation, Rule, RuleGoal, SpotInput,
    SpotInputKind, Survey, TargetRank, TargetRule, WeighedSpot,
};
use crate::scenario::SceneGoal;
use crate::scoring::Consideration;
use crate::world::{Name, TimeWindow};

/// Such as "When an enemy casts Doom, healers go out of sight of the caster".
pub fn rule(rule: &Rule) -> String {
    let mut sentence =
        format!("{}, {} go {}", occasion(&rule.when), who(&rule.who), goal(&rule.go));
    if !rule.until.is_empty() {
        sentence += &format!(", until {}", clauses(&rule.until));
    }
    sentence + &scored_by(", scored by", &rule.consider)
}

/// Such as "When it is in combat, tanks never attack Dragon".
pub fn target_rule(rule: &TargetRule) -> String {
    let verb = if rule.priority == TargetRank::Never { "never attack" } else { "attack" };
    let (who, whom) = (who(&rule.who), matcher(&rule.matcher));
    format!("{}, {who} {verb} {whom}{}", occasion(&rule.when), scored_by(", by", &rule.consider))
}

/// Such as "Blue has to reach Gem within 60 s."
pub fn scene_goal(goal: &SceneGoal) -> String {
    let time = |word, ms: Option<u32>| {
        ms.map(|ms| format!(" {word} {} s", in_seconds(ms))).unwrap_or_default()
    };
    let team = sentence_case(goal.team);
    match &goal.reach {
        Some(marker) => format!("{team} has to reach {marker}{}.", time("within", goal.by_ms)),
        None => format!("{team} has to stay alive{}.", time("for", goal.survive_ms)),
    }
}

fn occasion(when: &[Condition]) -> String {
    if when.is_empty() { "At all times".into() } else { format!("When {}", clauses(when)) }
}

pub fn clauses(all: &[Condition]) -> String {
    all.iter().map(clause).collect::<Vec<_>>().join(" and ")
}

fn scored_by(opening: &str, considerations: &[Consideration<Input>]) -> String {
    let inputs: Vec<_> = considerations.iter().map(|it| input_name(&it.input)).collect();
    if inputs.is_empty() { String::new() } else { format!("{opening} {}", inputs.join(" and ")) }
}

/// What follows "attack".
pub fn matcher(matcher: &Matcher) -> String {
    match matcher {
        Matcher::Word(_) => format!("any {}", sort_of_enemy(matcher)),
        Matcher::Named(_) => sort_of_enemy(matcher),
        Matcher::TargetOf { .. } => format!("the {}", sort_of_enemy(matcher)),
    }
}

fn sort_of_enemy(matcher: &Matcher) -> String {
    use MatchWord::*;
    match matcher {
        Matcher::Word(Any) => "enemy".into(),
        Matcher::Word(word @ (Tank | Healer)) => format!("enemy {word}"),
        Matcher::Word(word @ (Melee | Ranged)) => format!("{word} enemy bot"),
        Matcher::Word(word @ (Idle | Controlled | Normal)) => format!("{word} enemy"),
        Matcher::Word(Carrier) => "flag carrier".into(),
        Matcher::Word(word @ (Boss | Elite | Caster | Dummy | Add)) => word.to_string(),
        Matcher::Named(name) => name.to_string(),
        Matcher::TargetOf { target_of } => format!("target of {}", place(target_of)),
    }
}

pub fn who(names: &[Name]) -> String {
    let plural = |name: &Name| match &name[..] {
        "tank" | "healer" => format!("{name}s"),
        name => name.replace('_', " "),
    };
    if names.is_empty() {
        "all bots".into()
    } else {
        names.iter().map(plural).collect::<Vec<_>>().join(" and ")
    }
}

/// What follows "go".
pub fn goal(go: &RuleGoal) -> String {
    let places: Vec<_> = go.places.iter().map(place).collect();
    format!("{} {}", way(go.way), places.join(", ")).trim_end().into()
}

pub fn way(way: GoalKind) -> &'static str {
    match way {
        GoalKind::To => "to",
        GoalKind::HideFrom => "out of sight of",
        GoalKind::AwayFrom => "away from",
        GoalKind::Behind => "behind",
        GoalKind::Beside => "beside",
        GoalKind::TurnAway => "opposite the group, round",
        GoalKind::Round => "round a route:",
        GoalKind::BestSpot => "to the best spot near",
        GoalKind::Script => "where a script says",
    }
}

pub fn place(place: &Place) -> String {
    match place {
        Place::Relation(Relation::Target) => "their target".into(),
        Place::Relation(Relation::Attacker) => "their attacker".into(),
        Place::Relation(Relation::Allies) => "their allies".into(),
        Place::Relation(Relation::Itself) => "themselves".into(),
        Place::Relation(Relation::LastSeen) => "where an enemy was last seen".into(),
        Place::Relation(relation) => format!("the {}", spaced(relation)),
        Place::Named(name) => name.to_string(),
        Place::Enemy { enemy } => format!("the nearest {}", sort_of_enemy(enemy)),
        Place::At([x, y]) => format!("({x}, {y})"),
    }
}

pub fn window(TimeWindow { from_ms, to_ms, every_ms }: TimeWindow) -> String {
    let again = every_ms.map(|it| format!(", every {} s", in_seconds(it)));
    format!("from {} to {} s{}", in_seconds(from_ms), in_seconds(to_ms), again.unwrap_or_default())
}

/// What follows "when".
pub fn clause(condition: &Condition) -> String {
    match condition {
        Condition::InCombat => "it is in combat".into(),
        Condition::GroupInCombat => "its group is in combat".into(),
        Condition::Resting => "its group is resting or gathering".into(),
        Condition::Leads => "it leads its group".into(),
        Condition::TargetIsAsleep => "the target is asleep".into(),
        Condition::TargetIsSidelined => "the target is out of the fight".into(),
        Condition::TargetStandsStill => "the target stands still".into(),
        Condition::BetweenFights => "it is between fights".into(),
        Condition::Moving => "it is moving".into(),
        Condition::HasProc => "it has a proc".into(),
        Condition::NoTank => "the group has no tank".into(),
        Condition::DrawingAttacks => "it is attacked despite a tank".into(),
        Condition::ChargesAtLeast(it) => format!("it has {}", count((*it).into(), "charge")),
        Condition::EnemyWithin(yards) => format!("an enemy is within {yards} yd"),
        Condition::AttackerWithin(yards) => format!("its attacker is within {yards} yd"),
        Condition::TargetIsLoose => "the target is off the tank".into(),
        Condition::TargetChasesMe => "the target is chasing it".into(),
        Condition::TargetAttacksAlly => "the target is attacking an ally".into(),
        Condition::AuraMissing => "the target lacks its effect".into(),
        Condition::TargetHasDebuff => "the target has a debuff to remove".into(),
        Condition::TargetCanBeControlled => "the target can be controlled".into(),
        Condition::EnemyCasts(spell) => format!("an enemy casts {}", spell.text),
        Condition::HasAura(spell) => format!("it has the effect {}", spell.text),
        Condition::HasMark(spell) => format!("it is marked with {}", spell.text),
        Condition::TargetOf(unit) => format!("it is the target of {}", place(unit)),
        Condition::During(it) => format!("the fight's clock is {}", window(*it)),
        Condition::Below { input: Input::Context(context), below }
            if *below > 0.0 && *below <= 1.0 =>
        {
            format!("the fight is no {}", spaced(context))
        }
        Condition::Above { input: Input::SeesEnemy, above } if (0.0..1.0).contains(above) => {
            "it sees an enemy".into()
        }
        Condition::Below { input: Input::SeesEnemy, below } if *below > 0.0 && *below <= 1.0 => {
            "it sees no enemy".into()
        }
        Condition::Below { input, below } => {
            format!("{} is under {}", input_name(input), input_value(input, *below))
        }
        Condition::Above { input, above } => {
            format!("{} is over {}", input_name(input), input_value(input, *above))
        }
        Condition::Any(options) => options.iter().map(clause).collect::<Vec<_>>().join(" or "),
        Condition::Not(inner) if **inner == Condition::Leads => "it does not lead its group".into(),
        Condition::Not(inner) => format!("it is not so that {}", clause(inner)),
    }
}

pub fn spot_input_name(input: &SpotInput) -> String {
    let about = input.clone().place_mut().map(|it| format!(" {}", place(it)));
    spaced(SpotInputKind::from(input)) + &about.unwrap_or_default()
}

/// A line for each consideration, and then their product.
pub fn spot_arithmetic(survey: &Survey, spot: &WeighedSpot) -> Vec<String> {
    let factors = survey.considerations.iter().zip(&spot.readings).map(|(it, &reading)| {
        format!("× {:.3}  {}", it.curve.at(reading), spot_reading(&it.input, reading))
    });
    factors.chain([format!("= {:.3}", spot.score)]).collect()
}

/// A spot's input with its value, such as "walk 4.2 yd".
fn spot_reading(input: &SpotInput, value: f32) -> String {
    let description = SpotInputKind::from(input).describe();
    match value {
        f32::MAX => format!("{}: none", spot_input_name(input)),
        _ => format!("{}: {}", spot_input_name(input), value_in(description.unit, value)),
    }
}
