//! Finds the smallest change of one priority that gives a source the movement, by making each
//! change in a copy of the run and playing on until the source is next heard.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::{Next, WhyNot};
use crate::analysis::source::{Claim, Source};
use crate::analysis::source_log::is_defeat;
use crate::analysis::what_if::watch_for;
use crate::analysis::{Inspected, words};
use crate::bots::Wish;
use crate::movement::{Mapping, NamedPriority, Priority, Record, Ruling, SourceId, Verdict};
use crate::scenario::{EventAction, Order, PrioritySpec};
use crate::sim::Simulation;
use crate::sorting::Sort;
use crate::world::{TICK_MS, UnitId};

/// How long a source is given to ask again: the slowest tier's interval, and a little.
const HEARING_TICKS: u32 = 60;

/// How a source's priority is changed.
enum Lever {
    /// The source asks again by itself, at whatever this rung is worth.
    Rung(NamedPriority),
    /// A rule does the same, at the priority that this key sets.
    Rule(String, Priority),
    /// The order carries its own number, so it has to be given again.
    Order(Box<Order>),
}

/// `None` if the source is not asking.
pub fn contest(before: &Simulation, watched: &Inspected<'_>, source: SourceId) -> Option<WhyNot> {
    let lever = Lever::of(source, before, watched)?;
    let (own, name) = (lever.priority(watched), Source::of(source, &watched.run.state));
    let as_it_is = lever.set_to(own, watched);
    let heard = next_ruling(before, &as_it_is, watched.id, source, &lever)?;
    let holder = watched.holder().map(|request| Claim::of(request, &watched.run.state));
    let try_it = |change, shows_at| {
        Some(Next::Try { tick: before.tick(), change: Box::new(change), shows_at })
    };
    let is_overwritten = watched.holder().is_some_and(|it| watched.sources.is_direct(it.source));
    match (heard.verdict, &lever) {
        (Verdict::Accepted, _) if is_overwritten => Some(format!(
            "{} goes round the arbiter and called later. Direct calls ignore priorities, so no number helps.",
            holder?.source
        ).into()),
        (Verdict::Accepted, Lever::Rung(_) | Lever::Rule(..)) => Some(WhyNot {
            text: format!("{name} gets the movement when it is next heard, at {}.", words::seconds(heard.at_ms)),
            next: Some(Next::AskAt(heard.at_ms / TICK_MS)),
        }),
        (Verdict::Accepted, Lever::Order(_)) => Some(WhyNot {
            text: "Its request is over, and the arbiter keeps none for later. It would win if it \
                were given again.".into(),
            next: try_it(as_it_is, heard.at_ms / TICK_MS),
        }),
        (verdict, _) if is_defeat(verdict) => {
            let refusal = format!("At {own} it is refused: {}.", words::grounds(&heard));
            let win = |priority| {
                let change = lever.set_to(priority, watched);
                Some((priority, acceptance(before, &change, watched.id, source, heard.at_ms)?))
            };
            Some(match turning_points(watched, own).into_iter().find_map(win) {
                Some((priority, tick)) => WhyNot {
                    text: format!("{refusal} It would win at priority {priority}."),
                    next: try_it(lever.set_to(priority, watched), tick),
                },
                None => format!("{refusal} No priority from 0 to 255 would give it the movement now.").into(),
            })
        }
        _ => Some(format!("It is turned down whatever its priority: {}.", words::grounds(&heard)).into()),
    }
}

impl Lever {
    fn of(source: SourceId, before: &Simulation, watched: &Inspected<'_>) -> Option<Self> {
        let is_asking = matches!(watched.wish(source), Some(Wish::Move(..) | Wish::Hold(..)));
        match (source, watched.rule(source)) {
            (SourceId::Named(name), _) if is_asking => return Some(Self::Rung(name)),
            (_, Some((priority, _))) => {
                return Some(Self::Rule(watched.rule_key(source).filter(|_| is_asking)?, priority));
            }
            _ => {}
        }
        let is_for_it = |bots: &str| watched.run.state.addressed_as(bots).contains(&watched.id);
        let label = watched.run.state.orders.label(source);
        let past = before.scenario.0.events[..before.state.next_event].iter().rev();
        let order = past.map(|event| &event.action).find_map(|action| match action {
            EventAction::Order(order) if *order.source == *label && is_for_it(&order.bot) => {
                Some(Some(order))
            }
            EventAction::Cancel { bot, source } if **source == *label && is_for_it(bot) => {
                Some(None)
            }
            _ => None,
        })??;
        let is_repeating = (order.every_ms.is_some() || order.stay)
            && order.until_ms.is_none_or(|it| it > watched.now_ms());
        Some(match order.priority() {
            PrioritySpec::Named(name) if is_repeating => Self::Rung(name),
            _ => Self::Order(Box::new(order.clone())),
        })
    }

    fn priority(&self, watched: &Inspected<'_>) -> Priority {
        let spec = match self {
            Self::Rung(name) => PrioritySpec::Named(*name),
            Self::Rule(_, priority) => return *priority,
            Self::Order(order) => order.priority(),
        };
        spec.worth_to(watched.bot, watched.tuning())
    }

    fn set_to(&self, Priority(priority): Priority, watched: &Inspected<'_>) -> EventAction {
        match self {
            Self::Rung(source) => EventAction::SetPriority {
                bot: watched.unit.name.clone(),
                source: *source,
                priority: Some(priority),
            },
            Self::Rule(key, _) => {
                EventAction::Set { key: key.clone(), value: f64::from(priority).into() }
            }
            Self::Order(order) => EventAction::Order(Order {
                bot: watched.unit.name.clone(),
                priority: Some(PrioritySpec::Number(priority)),
                ..*order.clone()
            }),
        }
    }
}

/// The priorities at which a verdict can change, the nearest to `own` first: next to another
/// source's number, and on either side of the edge of a band.
fn turning_points(watched: &Inspected<'_>, own: Priority) -> Vec<Priority> {
    let rungs =
        NamedPriority::VARIANTS.iter().map(|&name| watched.bot.priority(name, watched.tuning()));
    let asked = watched.sources.all().map(|log| log.last.request.priority);
    let asked = asked.chain(watched.rules().map(|(_, priority, _)| priority));
    let band = |number| Mapping::from(Priority(number)).band;
    let edges = (1..=u8::MAX).filter(|&number| band(number) != band(number - 1)).map(Priority);
    let rivals = rungs.chain(asked).chain(watched.holder().map(|it| it.priority)).chain(edges);
    let near: BTreeSet<u8> =
        rivals.flat_map(|Priority(it)| [it.saturating_sub(1), it, it.saturating_add(1)]).collect();
    let mut points: Vec<Priority> =
        near.into_iter().rev().map(Priority).filter(|&it| it != own).collect();
    points.order_by_key(|point| point.0.abs_diff(own.0));
    points
}

/// The first ruling that a change can affect. What a bot has already decided is heard unchanged.
fn next_ruling(
    before: &Simulation,
    change: &EventAction,
    bot: UnitId,
    source: SourceId,
    lever: &Lever,
) -> Option<Ruling<UnitId>> {
    let first_ms =
        before.state.world.now_ms + if matches!(lever, Lever::Order(_)) { 0 } else { TICK_MS };
    watch_for(before.what_if(change), HEARING_TICKS, |run| {
        rulings(run, bot, source)
            .filter(|it| it.at_ms >= first_ms)
            .min_by_key(|it| it.verdict != Verdict::Accepted)
    })
}

/// The tick on which the source is accepted, if it is by `until_ms`.
fn acceptance(
    before: &Simulation,
    change: &EventAction,
    bot: UnitId,
    source: SourceId,
    until_ms: u32,
) -> Option<u32> {
    watch_for(before.what_if(change), until_ms / TICK_MS + 1 - before.tick(), |run| {
        rulings(run, bot, source)
            .find(|it| it.verdict == Verdict::Accepted)
            .map(|it| it.at_ms / TICK_MS)
    })
}

fn rulings(
    run: &Simulation,
    bot: UnitId,
    source: SourceId,
) -> impl Iterator<Item = Ruling<UnitId>> {
    run.journal.movement.iter().filter_map(move |&(id, record)| match record {
        Record::Ruled(ruling) if id == bot && ruling.request.source == source => Some(ruling),
        _ => None,
    })
}
