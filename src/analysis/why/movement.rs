//! Why a bot moves there or stands still, and why another source does not move it.

use super::WhyNot;
use super::priority_search::contest;
use crate::analysis::source::{Claim, Source};
use crate::analysis::source_log::is_defeat;
use crate::analysis::{Inspected, words};
use crate::bots::Wish;
use crate::movement::{Priority, Progress, Request, SourceId, path_length};
use crate::sim::Simulation;
use crate::world::UnitId;

/// A source that lost this recently is still a contender. One that holds a place asks twice a second.
const CONTENDING_MS: u32 = 600;

pub fn why_movement(watched: &Inspected<'_>) -> String {
    let overdue = watched.run.state.server.overdue(watched.id);
    let caveat = overdue.map(|it| {
        format!(
            " It has been waiting {:.0} ms for an update, so it is going by old decisions.",
            it.ms()
        )
    });
    what_moves_it(watched, " No other source is competing.") + &caveat.unwrap_or_default()
}

pub(super) fn in_brief(watched: &Inspected<'_>) -> String {
    what_moves_it(watched, "")
}

/// `unrivalled` is added if the holder has no rival.
fn what_moves_it(watched: &Inspected<'_>, unrivalled: &str) -> String {
    let (unit, arbiter, name) = (watched.unit, &watched.bot.arbiter, &watched.unit.name);
    if !unit.is_alive() && !unit.is_ghost() {
        return format!("{name} does not move: it is dead.");
    }
    if arbiter.forced().is_some() {
        return format!(
            "{name} is moved against its will, by a fear, a confusion or a knockback. Every \
             request is refused until that ends."
        );
    }
    if unit.auras.is_controlled() {
        let state = match unit.still_ms {
            0 => "has lost control of itself in mid-stride",
            _ => "stands still because it is stunned",
        };
        return format!("{name} {state}. Every request is refused until that ends.");
    }
    if unit.still_ms == 0 && arbiter.progress() != Progress::Moving {
        return format!("{name} takes the last step of its move.");
    }
    let Some(request) = watched.holder() else {
        return format!("{name} stands still because no request holds its movement.");
    };
    let claim = Claim::of(request, &watched.run.state);
    let purpose = watched.purpose(request);
    let Some(running) = arbiter.running() else {
        return format!(
            "{name} stands still because {claim} has nothing left to do, and does not let go.{}",
            rivalry(watched, request).as_deref().unwrap_or(unrivalled)
        );
    };
    let doing = match (arbiter.progress(), running.waypoints().last()) {
        (Progress::Moving, Some(to)) => format!(
            "moves to ({:.0}, {:.0}), {:.1} yd away, because {claim} wants it to {purpose}",
            to.x + 0.0,
            to.y + 0.0,
            path_length(unit.at, running.waypoints())
        ),
        (Progress::WaitingForCast, _) => format!(
            "stands still to finish its cast. {claim} wants it to {purpose}, but only {} or more breaks a cast",
            Priority::BREAKS_CASTS
        ),
        (Progress::KeptOut, _) => format!(
            "stands still because a keep-out zone bars the way. {claim} wants it to {purpose}"
        ),
        (Progress::Held, _) => {
            format!("stands still because it is rooted. {claim} wants it to {purpose}")
        }
        (Progress::NoPath, _) => {
            format!("stands still because it finds no path. {claim} wants it to {purpose}")
        }
        _ => format!("stands still because {claim} wants it to {purpose}, which needs no step"),
    };
    format!("{name} {doing}.{}", rivalry(watched, request).as_deref().unwrap_or(unrivalled))
}

/// `before` is the run one tick before `watched`'s, which is where a change would be made.
pub fn why_not_source(before: &Simulation, watched: &Inspected<'_>, source: SourceId) -> WhyNot {
    let holder = watched.holder();
    if holder.is_some_and(|request| request.source == source) {
        return "It is the one that holds the movement.".to_owned().into();
    }
    if !watched.unit.is_alive() && !watched.unit.is_ghost() {
        return "The bot is dead.".to_owned().into();
    }
    contest(before, watched, source).unwrap_or_else(|| {
        let name = Source::of(source, &watched.run.state);
        match watched.wish(source) {
            Some(Wish::Rest(why) | Wish::Withdraw(why)) => {
                let why = watched.reason(source, why);
                format!("{name} is not asking to move: {why}. No priority changes that.")
            }
            Some(_) => format!("{name} stops asking before it is next heard."),
            None => format!("{name} is not asking to move."),
        }
        .into()
    })
}

/// The strongest source that has just lost to the holder.
fn rivalry(watched: &Inspected<'_>, holder: &Request<UnitId>) -> Option<String> {
    let rulings = watched.sources.all().map(|log| log.last).filter(|ruling| {
        ruling.request.source != holder.source
            && watched.now_ms() - ruling.at_ms <= CONTENDING_MS
            && (is_defeat(ruling.verdict)
                || watched.sources.is_direct(holder.source)
                || ruling.direct)
    });
    let ruling = rulings.max_by_key(|ruling| ruling.request.priority)?;
    let rival = Claim::of(&ruling.request, &watched.run.state);
    Some(if is_defeat(ruling.verdict) {
        format!(" {rival} was refused: {}.", words::grounds(&ruling))
    } else {
        format!(" {rival} called too, but earlier, and the last call wins.")
    })
}
