//! What the ladder says about each source.

use arbiter_arena::analysis::{Inspected, SourceLog};
use arbiter_arena::bots::{CallOrder, MovementMode, Tuning, Wish};
use arbiter_arena::movement::{
    Mapping, NamedPriority, Priority, Progress, SourceId, Verdict, path_length,
};
use arbiter_arena::sorting::Sort;
use arena_workspace::state::relevance::Relevance;
use arena_workspace::words;
use strum::VariantArray;

/// A verdict or an ending stays in its row this long, so that it can be read.
const LINGER_MS: u32 = 800;

/// A source that has not asked for this long folds away.
const QUIET_MS: u32 = 4000;
/// An order's source keeps its row this long after its last request.
const ORDER_LINGER_MS: u32 = 10_000;

/// These always have a row. The others get one when they first ask for something.
const USUAL: [NamedPriority; 6] = [
    NamedPriority::BossMechanic,
    NamedPriority::InterruptPositioning,
    NamedPriority::Kiting,
    NamedPriority::RolePositioning,
    NamedPriority::CombatMovementStrategy,
    NamedPriority::Follow,
];

const USUAL_FOR_PETS: [NamedPriority; 2] =
    [NamedPriority::BossMechanic, NamedPriority::PetPositioning];

#[derive(Clone, PartialEq)]
pub struct Rung {
    pub source: SourceId,
    pub priority: Priority,
    pub name: String,
    pub status: String,
    pub is_holder: bool,
    /// It has not asked for anything lately, and has not been changed.
    pub is_quiet: bool,
    /// Its usual number, if it has another.
    pub default: Option<Priority>,
    /// It makes direct calls, while the others ask the arbiter.
    pub bypasses: bool,
    pub is_rule: bool,
    /// A rule's, against the others of its priority.
    pub score: Option<f32>,
    /// Under shuffled direct calls, its place among the rows on show, from 1.
    pub turn: Option<usize>,
}

/// Highest first. Unless `shows_all`, only the usual sources and those that have been heard from.
pub fn rungs(watched: &Inspected<'_>, relevance: &Relevance, shows_all: bool) -> Vec<Rung> {
    let logs = watched.sources;
    let holder = watched.holder();
    let is_holder = |source| holder.is_some_and(|request| request.source == source);
    let is_recent = |source| {
        is_holder(source)
            || logs
                .get(source)
                .is_some_and(|log| watched.now_ms() - log.last.at_ms <= ORDER_LINGER_MS)
    };
    let default = |source| match source {
        SourceId::Named(name) => {
            Some(name.priority()).filter(|&usual| usual != watched.priority(name))
        }
        _ => None,
    };
    let tuning = watched.tuning();
    let bypasses = |source| tuning.mode_for(source) != tuning.movement_mode;
    let usual = if watched.unit.owner.is_some() { &USUAL_FOR_PETS[..] } else { &USUAL };
    let is_usual = |name| {
        let may_ask = relevance.has_source(name) && (watched.keeps(name) || !watched.has_brain());
        may_ask && (shows_all || watched.has_brain() && usual.contains(&name))
            || logs.get(name.into()).is_some()
            || default(name.into()).is_some()
            || bypasses(name.into())
    };
    let named = NamedPriority::VARIANTS.iter().filter(|&&name| is_usual(name));
    let named = named.map(|&name| {
        // An order may use a rung's name with a number of its own.
        let ordered =
            logs.get(name.into()).filter(|_| !watched.has_brain() && is_recent(name.into()));
        let own = watched.priority(name);
        (SourceId::from(name), ordered.map_or(own, |log| log.last.request.priority))
    });
    let custom = logs
        .all()
        .map(|log| log.last.request)
        .filter(|it| matches!(it.source, SourceId::Custom(_)) && is_recent(it.source))
        .filter(|it| watched.rule(it.source).is_none());
    let rules = watched.rules().map(|(source, priority, _)| (source, priority));
    let mut rungs: Vec<Rung> = (named
        .chain(rules)
        .chain(custom.map(|request| (request.source, request.priority))))
    .map(|(source, priority)| Rung {
        source,
        priority,
        name: words::source(source, watched.run),
        status: match holder.filter(|_| is_holder(source)) {
            Some(request) if request.priority == priority => holding(watched),
            // A pause asks with less than its source's number, and a change counts from the next request.
            Some(request) => {
                format!("{} · this request has {}", holding(watched), request.priority)
            }
            None => waiting(watched, source, priority),
        },
        is_holder: is_holder(source),
        is_quiet: !is_holder(source)
            && logs.get(source).is_none_or(|log| watched.now_ms() - log.last.at_ms > QUIET_MS)
            && watched.rule(source).is_none()
            && default(source).is_none()
            && !bypasses(source),
        default: default(source),
        bypasses: bypasses(source),
        is_rule: watched.rule(source).is_some(),
        score: watched.rule_score(source).map(|it| it.score),
        turn: None,
    })
    .collect();
    mark_turns(&mut rungs, watched);
    rungs.order_by_key(|rung| (std::cmp::Reverse(rung.priority), rung.source));
    rungs
}

fn mark_turns(rungs: &mut [Rung], watched: &Inspected<'_>) {
    let Tuning {
        movement_mode: MovementMode::Direct, call_order: order @ CallOrder::Shuffled, ..
    } = watched.tuning()
    else {
        return;
    };
    let seed = watched.run.scenario().document().seed;
    let key = |source| match source {
        SourceId::Named(name) if watched.has_brain() => Some(order.turn(name.priority(), seed)),
        _ => Some(order.turn(watched.rule(source)?.0, seed)),
    };
    let keys: Vec<_> = rungs.iter().filter_map(|rung| key(rung.source)).collect();
    for rung in rungs {
        rung.turn = key(rung.source).map(|own| keys.iter().filter(|&&it| it <= own).count());
    }
}

/// What the mapper makes of the winning priority.
pub fn mapping(rungs: &[Rung]) -> String {
    let Some(holder) = rungs.iter().find(|rung| rung.is_holder) else {
        return "No request holds the movement.".into();
    };
    let Mapping { band, priority, mode, slot } = holder.priority.into();
    let (band, number) = (words::spaced(band), holder.priority);
    format!(
        "A server's motion code knows only a few priorities. To it, {number} is in the {band} \
         band: “{priority}”, in {mode} mode, in the {slot} slot."
    )
}

fn holding(watched: &Inspected<'_>) -> String {
    let arbiter = &watched.arbiter();
    let Some(running) = arbiter.running() else {
        return "Holding on, with nothing left to do".into();
    };
    if arbiter.forced().is_some() {
        return "Suspended: the bot is not in control".into();
    }
    let purpose = watched.purpose(running.request());
    match arbiter.progress() {
        Progress::Moving => {
            let yards = path_length(watched.unit.at, running.waypoints());
            format!("Moving: {purpose} · {:.1} s to go", yards / watched.unit.speed().max(0.1))
        }
        Progress::WaitingForCast => format!("After this cast: {purpose}"),
        Progress::KeptOut => format!("Kept out by a hazard: {purpose}"),
        Progress::Held => "Holding, but the bot cannot move".into(),
        Progress::NoPath => "Holding, but there is no path".into(),
        _ => format!("Holding: {purpose}"),
    }
}

fn waiting(watched: &Inspected<'_>, source: SourceId, priority: Priority) -> String {
    let wish = watched.wish(source);
    // An order is said once, so its fate has to stay up for longer.
    let linger_ms = if wish.is_some() { LINGER_MS } else { ORDER_LINGER_MS };
    let is_fresh = |at_ms: u32| watched.now_ms() - at_ms <= linger_ms;
    let news =
        watched.sources.get(source).and_then(|&SourceLog { last, streak, ending, .. }| {
            let ending = ending
                .filter(|&(_, at_ms)| at_ms >= last.at_ms || last.verdict == Verdict::Duplicate);
            let grounds = match last.request.priority {
                asked if asked == priority => words::grounds(&last),
                asked => format!("{} · this request had {asked}", words::grounds(&last)),
            };
            match (last.verdict, ending) {
                (Verdict::Accepted | Verdict::Duplicate, Some((ending, at_ms))) => {
                    is_fresh(at_ms).then(|| words::ending(ending).into())
                }
                _ if !is_fresh(last.at_ms) => None,
                (Verdict::Accepted, _) if watched.arbiter().running().is_none() => {
                    Some("Done".into())
                }
                (Verdict::Accepted, _) => Some("Overwritten by a later call".into()),
                (Verdict::Duplicate, _) => Some("Ignored as a duplicate".into()),
                _ if last.holder != watched.holder().map(|it| it.priority) => {
                    let ago = words::seconds(watched.now_ms() - last.at_ms);
                    Some(format!("Was refused {ago} ago: {grounds}"))
                }
                _ if streak > 1 => Some(format!("Refused {streak} times: {grounds}")),
                _ => Some(format!("Refused: {grounds}")),
            }
        });
    news.unwrap_or_else(|| match wish {
        _ if !watched.unit.is_alive() && !watched.unit.is_ghost() => "The bot is dead".into(),
        Some(Wish::Move(_, reason) | Wish::Hold(_, reason)) => {
            format!("About to ask: {}", watched.reason(source, reason))
        }
        Some(Wish::Rest(reason) | Wish::Withdraw(reason)) => {
            format!("Quiet: {}", watched.reason(source, reason))
        }
        None => "Quiet".into(),
    })
}
