//! The journal with names in place of ids, for people and their scripts.

use std::borrow::Cow;

use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

use super::report::widen;
use super::{Simulation, UnitReport};
use crate::bots::Candidate;
use crate::movement::{Ending, Record, Verdict};
use crate::placement::OperationId;
use crate::scheduling::RemovalCause;
use crate::scoring::Context;
use crate::world::Unit;

/// A kind of event to listen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Trace {
    /// Each movement request, with its verdict.
    Requests,
    /// The end of each accepted request.
    Endings,
    /// Each action that a bot starts.
    Decisions,
    /// Each unit, after each tick.
    Units,
    /// The main thread's part in each tick, and each bot that it removes.
    Server,
    /// Each step of each placement.
    Placements,
}

/// One line of a trace. `t_ms` is game time, and units go by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the columns in docs/command-line.md")]
pub enum TraceEvent<'a> {
    /// A movement request got its verdict.
    #[non_exhaustive]
    Request { t_ms: u32, bot: &'a str, source: Cow<'a, str>, priority: u8, verdict: Verdict },
    /// An accepted request ended.
    #[non_exhaustive]
    Ending { t_ms: u32, bot: &'a str, source: Cow<'a, str>, priority: u8, ending: Ending },
    /// A bot started an action.
    #[non_exhaustive]
    Decision {
        t_ms: u32,
        bot: &'a str,
        action: &'a str,
        target: Option<&'a str>,
        candidates: Vec<TraceCandidate<'a>>,
        context: Context,
    },
    /// A unit as a tick left it.
    #[non_exhaustive]
    Unit {
        t_ms: u32,
        #[serde(flatten)]
        unit: UnitReport,
    },
    /// A tick began at this server time.
    #[non_exhaustive]
    Tick { t_ms: u32, server_ms: f64, blocked_ms: f64, queued: usize },
    /// The scheduler gave a bot up.
    #[non_exhaustive]
    Removal { t_ms: u32, bot: &'a str, cause: RemovalCause },
    /// A placement took a step.
    #[non_exhaustive]
    Placement { t_ms: u32, unit: &'a str, operation: OperationId, step: &'static str, text: String },
}

/// An action that a bot could have started.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TraceCandidate<'a> {
    /// The ability.
    pub action: &'a str,
    /// Whom it was scored for; `None` if that unit has since been removed.
    pub target: Option<&'a str>,
    /// The action's score.
    pub total: f64,
}

impl Simulation {
    /// Called after the tick, it leaves out the units that have been removed at its end.
    pub(crate) fn trace_tick(&self, traces: &[Trace], listen: &mut impl FnMut(TraceEvent<'_>)) {
        let (world, orders) = (&self.state.world, &self.state.orders);
        for (id, record) in &self.journal.movement {
            let Some(Unit { name: bot, .. }) = world.units.get(*id) else { continue };
            match *record {
                Record::Ruled(ruling) if traces.contains(&Trace::Requests) => {
                    let (t_ms, verdict) = (ruling.at_ms, ruling.verdict);
                    let (source, priority) =
                        (orders.label(ruling.request.source), ruling.request.priority.0);
                    listen(TraceEvent::Request { t_ms, bot, source, priority, verdict });
                }
                Record::Ended { at_ms: t_ms, request, ending }
                    if traces.contains(&Trace::Endings) =>
                {
                    let (source, priority) = (orders.label(request.source), request.priority.0);
                    listen(TraceEvent::Ending { t_ms, bot, source, priority, ending });
                }
                _ => {}
            }
        }
        for decision in self.journal.decisions.iter().filter(|_| traces.contains(&Trace::Decisions))
        {
            let Some(bot) = world.units.get(decision.bot) else { continue };
            let named = |candidate: &Candidate| TraceCandidate {
                // It may since have been placed again, with another kit.
                action: bot
                    .archetype
                    .spells
                    .get(usize::from(candidate.slot.0))
                    .map_or("", |it| &it.name.text),
                target: world.units.get(candidate.target).map(|unit| &*unit.name),
                total: widen(candidate.total),
            };
            let TraceCandidate { action, target, .. } = named(&decision.choice);
            let candidates = self.journal.candidates(decision).iter().map(named).collect();
            listen(TraceEvent::Decision {
                t_ms: decision.at_ms,
                bot: &bot.name,
                action,
                target,
                candidates,
                context: decision.context,
            });
        }
        if traces.contains(&Trace::Server) {
            self.trace_server(listen);
        }
        let steps = world.placing.log.iter().take_while(|_| traces.contains(&Trace::Placements));
        for entry in steps.filter(|it| it.at_ms == world.now_ms) {
            let (t_ms, unit, operation) = (entry.at_ms, &entry.unit, entry.operation);
            listen(TraceEvent::Placement {
                t_ms,
                unit,
                operation,
                step: entry.step.into(),
                text: entry.step.to_string(),
            });
        }
    }

    fn trace_server(&self, listen: &mut impl FnMut(TraceEvent<'_>)) {
        let (world, report) = (&self.state.world, self.state.server.scheduler.last_tick());
        let (t_ms, server_ms, blocked_ms) = (world.now_ms, report.began.ms(), report.blocked.ms());
        listen(TraceEvent::Tick { t_ms, server_ms, blocked_ms, queued: report.queued });
        for removal in &report.removed {
            listen(TraceEvent::Removal {
                t_ms,
                bot: &world.units[removal.bot].name,
                cause: removal.cause,
            });
        }
    }

    pub(super) fn trace_units(&self, listen: &mut impl FnMut(TraceEvent<'_>)) {
        let world = &self.state.world;
        for (_, unit) in world.roster() {
            listen(TraceEvent::Unit { t_ms: world.now_ms, unit: UnitReport::of(unit, world) });
        }
    }
}
