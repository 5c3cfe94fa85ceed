//! The console's lines: what was typed, the answers, and what the `log.` settings ask for.

use std::collections::{BTreeSet, VecDeque};

use crate::analysis::words;
use crate::movement::Verdict;
use crate::sim::{Simulation, Trace, TraceEvent};
use crate::sorting::Sort;
use crate::world::Name;

const MOST_LINES: usize = 300;

#[derive(Default)]
pub struct Log {
    /// The log's lines. Those that the run wrote have their tick.
    lines: VecDeque<(Option<u32>, String)>,
    debugged: BTreeSet<Name>,
}

impl Log {
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(_, line)| &line[..])
    }

    pub fn write(&mut self, text: &str) {
        text.lines().for_each(|line| self.push(None, line.into()));
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Says whether it is now on.
    pub fn toggle_debug(&mut self, bot: Name) -> bool {
        !self.debugged.remove(&bot) && self.debugged.insert(bot)
    }

    /// Logs the tick that has just been played, in place of any earlier playing of it and its future.
    pub fn observe(&mut self, run: &Simulation) {
        let (options, tick) = (run.state.settings.tuning.log, run.tick());
        self.lines.retain(|(at, _)| at.is_none_or(|at| at < tick));
        let wants_requests =
            options.accepted_requests || options.rejected_requests || !self.debugged.is_empty();
        let traces = [(wants_requests, Trace::Requests), (options.scoring, Trace::Decisions)];
        let traces: Vec<_> = traces.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if traces.is_empty() {
            return;
        }
        run.trace_tick(&traces, &mut |event| match event {
            TraceEvent::Request { t_ms, bot, source, priority, verdict } => {
                let is_logged = if verdict == Verdict::Accepted {
                    options.accepted_requests
                } else {
                    options.rejected_requests
                };
                if is_logged || self.debugged.contains(bot) {
                    self.push(
                        Some(tick),
                        format!("{}  {bot}: {source} ({priority}) {verdict}", words::seconds(t_ms)),
                    );
                }
            }
            TraceEvent::Decision { t_ms, bot, action, mut candidates, .. } => {
                candidates.order_by(|a, b| b.total.total_cmp(&a.total));
                let top = candidates
                    .iter()
                    .take(options.top_actions as usize)
                    .map(|it| format!("{} {:.0}", it.action, it.total));
                self.push(
                    Some(tick),
                    format!(
                        "{}  {bot} uses {action}: {}",
                        words::seconds(t_ms),
                        top.collect::<Vec<_>>().join(", ")
                    ),
                );
            }
            _ => {}
        });
    }

    fn push(&mut self, tick: Option<u32>, line: String) {
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES - 1));
        self.lines.push_back((tick, line));
    }
}
