//! Why this action, and why not that one.

use super::weight_search::smallest_change;
use super::{Next, WhyNot};
use crate::analysis::Inspected;
use crate::analysis::what_if::watch_for;
use crate::analysis::words::{self, in_seconds, spaced};
use crate::bots::{Appraisal, Candidate, FormulaInputs, Ineligible, ScoringMode};
use crate::scenario::EventAction;
use crate::scoring::{Scorer, Values};
use crate::world::{Aim, Slot, TICK_MS, UnitId};

/// Longer than any built-in cast.
const NEXT_CHOICE_TICKS: u32 = 120;
/// In a larger scene, playing that far would hold up the page.
const MOST_UNITS_TO_PLAY: usize = 100;

pub fn why_action(watched: &Inspected<'_>) -> String {
    watched.dated(choice(watched))
}

/// The action that it is making, or would make next. `None` if it has none.
pub(super) fn in_brief(watched: &Inspected<'_>) -> Option<String> {
    scorer(watched)?;
    let (choice, verb) = match watched.thought.chosen {
        Some(it) if watched.thought.stance.casting == Some(it.slot) => (it, "It is casting"),
        Some(it) => (it, "It chooses"),
        None => (choice_without_waiting(watched)?, "Its best next ability is"),
    };
    let patient = watched.run.state.world.units.get(choice.target);
    let patient = patient.filter(|_| watched.unit.spell(choice.slot).aim == Aim::Ally);
    let state = patient.map(|it| format!(", who is at {}", words::percent(it.health_share())));
    let action = watched.action_name(choice.slot, Some(choice.target), "on");
    Some(format!("{verb} {action}{}.", state.unwrap_or_default()))
}

fn choice_without_waiting(watched: &Inspected<'_>) -> Option<Candidate> {
    let mut unhindered = watched.thought.clone();
    unhindered.appraisals.iter_mut().for_each(|it| it.is_waiting = false);
    unhindered.choice_under(&watched.bot.kit, watched.tuning())
}

/// Without a `target`, it is about the ability on whichever target suits it best.
pub fn why_not_action(watched: &Inspected<'_>, slot: Slot, target: Option<UnitId>) -> WhyNot {
    let WhyNot { text, next } = rejection(watched, slot, target);
    WhyNot { text: watched.dated(text), next }
}

fn choice(watched: &Inspected<'_>) -> String {
    let (name, thought) = (&watched.unit.name, watched.thought);
    let Some(scorer) = scorer(watched) else { return not_choosing(watched) };
    let best = |is_rival: &dyn Fn(&Appraisal) -> bool| {
        let rivals = thought.appraisals.iter().filter(|it| is_rival(it));
        let scored = rivals.filter_map(|it| Some((it, scorer.total(&it.outcome.ok()?.1))));
        let (best, total) =
            scored.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some((watched.action_name(best.slot, best.target, "on"), total))
    };
    let Some(chosen) = thought.chosen else {
        return match best(&|it| it.is_waiting) {
            Some((next, total)) => format!(
                "{name} waits {:.1} s more for the global cooldown, the pause between spells. \
                 As things stand, {next} scores highest, with {total:.0}.",
                in_seconds(watched.unit.gcd_ends_ms.saturating_sub(thought.at_ms))
            ),
            None if !thought.stance.can_act => {
                format!("{name} does nothing: it is not in control of itself.")
            }
            None => format!(
                "{name} does nothing: none of its {} abilities is both usable and wanted now.",
                watched.bot.kit.tactics.len()
            ),
        };
    };
    let action = watched.action_name(chosen.slot, Some(chosen.target), "on");
    let rival = best(&|it| !it.is_waiting && !is_use(it, chosen));
    let is_casting = thought.stance.casting == Some(chosen.slot);
    let verb = if is_casting { "goes on casting" } else { "chooses" };
    if watched.tuning().scoring_mode == ScoringMode::Ordered {
        let better = rival.filter(|&(_, total)| total > chosen.total);
        let aside = better.map(|(it, total)| {
            format!(" By score, {it} would lead, {total:.0} to {:.0}.", chosen.total)
        });
        return format!(
            "{name} {verb} {action}, the first usable ability in its fixed order.{}",
            aside.unwrap_or_default()
        );
    }
    let values =
        thought.appraisals.iter().find(|it| is_use(it, chosen)).and_then(|it| it.outcome.ok());
    let mostly = values.map(|(_, values)| main_share(&scorer, &values)).unwrap_or_default();
    let contest = match rival {
        _ if is_casting => format!(
            "Another would need over {:.0} to break the cast.",
            score_to_beat(watched, chosen)
        ),
        Some((it, total)) if total > chosen.total => {
            format!("{it} has {total:.0}, but the early cutoff never looked at it.")
        }
        Some((it, total)) => format!("Next comes {it}, with {total:.0}."),
        None => "Nothing else is both usable and wanted now.".into(),
    };
    format!("{name} {verb} {action}. It scores {:.0}{mostly}. {contest}", chosen.total)
}

fn rejection(watched: &Inspected<'_>, slot: Slot, target: Option<UnitId>) -> WhyNot {
    let thought = watched.thought;
    let Some(scorer) = scorer(watched) else { return not_choosing(watched).into() };
    let is_wanted = |it: Candidate| it.slot == slot && target.is_none_or(|id| id == it.target);
    if thought.chosen.is_some_and(is_wanted) {
        return "It is the one that was chosen.".to_owned().into();
    }
    let uses = || {
        thought
            .appraisals
            .iter()
            .filter(|it| it.slot == slot && (target.is_none() || it.target == target))
    };
    let scored = uses().filter_map(|it| Some((it, scorer.total(&it.outcome.ok()?.1))));
    let Some((appraisal, total)) = scored.max_by(|a, b| a.1.total_cmp(&b.1)) else {
        let tactic = watched.bot.kit.tactics.get(usize::from(slot.0));
        return match uses().find_map(|it| it.outcome.err()).zip(tactic) {
            Some((Ineligible::Unwanted(index, value), tactic)) => format!(
                "It scores nothing: its curve for {} gives 0 at {}.",
                words::input_name(&tactic.consider[index].input),
                words::input_value(&tactic.consider[index].input, value)
            ),
            Some((why, tactic)) => {
                format!("It is ruled out before any scoring: {}.", words::ineligible(why, tactic))
            }
            None => "It is not considered for that target now.".into(),
        }
        .into();
    };
    if appraisal.is_waiting {
        return WhyNot {
            text: while_waiting(watched, total, is_wanted),
            next: next_choice(watched),
        };
    }
    if watched.tuning().scoring_mode == ScoringMode::Ordered {
        return "Another ability or target comes earlier in the fixed order. In this mode no \
            weight matters."
            .to_owned()
            .into();
    }
    let standing = match thought.chosen {
        Some(chosen) if thought.stance.casting == Some(chosen.slot) => {
            format!(
                "It scores {total:.1}, and needs over {:.1} to break the cast.",
                score_to_beat(watched, chosen)
            )
        }
        Some(chosen) if thought.stance.casting == Some(slot) => format!(
            "It is being cast, and scores {total:.0}. But {:.0} is more than {} above that, which breaks a cast.",
            chosen.total,
            watched.tuning().selection.switch_margin
        ),
        Some(chosen) if (chosen.total - total).abs() < 1.0 => {
            format!("It scores {total:.2} against {:.2}.", chosen.total)
        }
        Some(chosen) => format!("It scores {total:.0} against {:.0}.", chosen.total),
        None => format!("It scores {total:.0}."),
    };
    let standing = standing + &weakest_consideration(watched, appraisal);
    match smallest_change(watched, is_wanted) {
        Some(change) => WhyNot {
            text: format!(
                "{standing} It would win with {} at {} instead of {}.",
                change.name, change.to, change.from
            ),
            next: Some(Next::Try {
                tick: thought.at_ms / TICK_MS,
                shows_at: thought.at_ms / TICK_MS,
                change: Box::new(EventAction::Set { key: change.key, value: change.to.into() }),
            }),
        },
        None => WhyNot {
            text: format!(
                "{standing} No change of a single weight, within its range, makes it win."
            ),
            next: thought.stance.casting.and_then(|_| next_choice(watched)),
        },
    }
}

/// The tick on which the bot next starts an ability, found by playing a copy of the run.
fn next_choice(watched: &Inspected<'_>) -> Option<Next> {
    if watched.run.state.world.units.len() > MOST_UNITS_TO_PLAY {
        return None;
    }
    watch_for(watched.run.clone(), NEXT_CHOICE_TICKS, |run| {
        let thought = Inspected::of(run)?.thought;
        let starts = thought.chosen.is_some_and(|it| thought.stance.casting != Some(it.slot));
        (starts && thought.at_ms > watched.thought.at_ms)
            .then_some(Next::AskAt(thought.at_ms / TICK_MS))
    })
}

/// Names the consideration that costs an action the most points, if any costs it one.
fn weakest_consideration(watched: &Inspected<'_>, appraisal: &Appraisal) -> String {
    let (Ok((inputs, values)), Some(scorer)) = (appraisal.outcome, scorer(watched)) else {
        return String::new();
    };
    let tactic = &watched.bot.kit.tactics[usize::from(appraisal.slot.0)];
    let all = || tactic.considerations().zip(&appraisal.readings).enumerate();
    let total_without = |left_out: usize| {
        let considered = Values::from_fn(|category| {
            let others = all().filter(|(index, ((only, _), _))| {
                *index != left_out && only.is_none_or(|it| it == category)
            });
            others.map(|(_, ((_, it), &reading))| it.curve.at(reading)).product()
        });
        scorer.total(&FormulaInputs { considered, ..inputs }.values(tactic))
    };
    let gains = all().map(|(index, ((_, it), &reading))| (total_without(index), it, reading));
    match gains.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((total, it, reading)) if total >= scorer.total(&values) + 1.0 => format!(
            " Its curve for {} holds it back most: {} gives {:.2}, and with 1 it would score {total:.0}.",
            words::input_name(&it.input),
            words::input_value(&it.input, reading),
            it.curve.at(reading)
        ),
        _ => String::new(),
    }
}

/// The global cooldown is to blame only for an action that would win without it.
fn while_waiting(
    watched: &Inspected<'_>,
    total: f32,
    is_wanted: impl Fn(Candidate) -> bool,
) -> String {
    let Some(winner) = choice_without_waiting(watched).filter(|&it| !is_wanted(it)) else {
        return format!(
            "It scores {total:.0}, but has to wait for the global cooldown, the pause between spells."
        );
    };
    let name = watched.action_name(winner.slot, Some(winner.target), "on");
    let standing = if watched.tuning().scoring_mode == ScoringMode::Ordered {
        format!("{name} comes earlier in the fixed order")
    } else if total > winner.total {
        let needed = score_to_beat(watched, winner);
        format!("It scores {total:.0}, and needs over {needed:.0} to break the cast of {name}")
    } else {
        format!("It scores {total:.0} against {:.0} for {name}", winner.total)
    };
    format!("{standing}, so it would lose even if the global cooldown were over.")
}

fn scorer(watched: &Inspected<'_>) -> Option<Scorer> {
    watched.thought.scoring.filter(|_| watched.is_thinking()).map(|(_, scorer)| scorer)
}

fn not_choosing(watched: &Inspected<'_>) -> String {
    let state = match (watched.bot.has_brain, watched.unit.is_alive()) {
        (_, false) => "it is dead",
        (false, _) => "it is a puppet, which only follows orders",
        (true, true) => "it has yet to have its first update",
    };
    format!("{} uses no ability: {state}.", watched.unit.name)
}

fn is_use(appraisal: &Appraisal, candidate: Candidate) -> bool {
    (appraisal.slot, appraisal.target) == (candidate.slot, Some(candidate.target))
}

fn score_to_beat(watched: &Inspected<'_>, cast: Candidate) -> f32 {
    cast.total + watched.tuning().selection.switch_margin
}

fn main_share(scorer: &Scorer, values: &Values) -> String {
    let terms =
        values.iter().map(|(category, &value)| (category, scorer.term(category, value).points));
    let main = terms.max_by(|a, b| a.1.total_cmp(&b.1));
    main.map(|(category, points)| format!(", of which {points:.0} for {}", spaced(category)))
        .unwrap_or_default()
}
