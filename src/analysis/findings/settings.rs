//! The settings that bear on each cause, so that a finding can lead to its control.

use super::FindingCause;
use super::cause::Delay;
use super::lag::Lag;
use crate::analysis::source::Source;
use crate::movement::NamedPriority;
use crate::scenario::Setting;

const DODGE: &Source = &Source::Named(NamedPriority::BossMechanic);

impl FindingCause {
    /// Keys, the likeliest first.
    pub fn settings(&self) -> Vec<&'static str> {
        let of = |table: &str, source: &Source| match source {
            Source::Named(name) => {
                Some(Setting::find(&format!("movement.{table}.{name}")).ok()?.key())
            }
            // An order's priority belongs to its event, and a rule's to its brain.
            Source::Custom(_) | Source::Forced => None,
        };
        let priorities = |a, b| vec![of("priority", a), of("priority", b)];
        let direct = |a, b| vec![Some("movement.mode"), of("bypass", a), of("bypass", b)];
        let keys = |keys: &[&'static str]| keys.iter().copied().map(Some).collect();
        let mut found: Vec<_> = match self {
            Self::TugOfWar([a, b]) => direct(a, b),
            Self::LastCall(_, holder) => direct(&holder.source, &holder.source),
            Self::DirectRepeats(source) | Self::DodgeOverwritten(source) => direct(source, source),
            Self::TakingTurns([a, b]) => [priorities(a, b), keys(&["movement.keep_out"])].concat(),
            Self::Uninterruptible(loser, holder) | Self::Outranked(loser, holder) => {
                priorities(&loser.source, &holder.source)
            }
            Self::DodgeRefused(_, holder) => priorities(DODGE, &holder.source),
            Self::DodgeLate(Delay::Cast(_)) => vec![of("priority", DODGE)],
            Self::DodgeLate(Delay::Throttle(_)) => vec![of("throttle_ms", DODGE)],
            Self::ModeFirst(..) => keys(&["pitfall.mode_first"]),
            Self::NeverReleased(..) | Self::DeadQuarry(_) => keys(&["pitfall.no_release"]),
            Self::NearRepeats(_) => keys(&["movement.dedup_distance", "movement.dedup_window_ms"]),
            Self::DodgeDeduplicated => keys(&["movement.dedup_distance", "pitfall.grid_dedup"]),
            Self::ClearedRepeats(_) | Self::DodgeCleared => keys(&["pitfall.clear"]),
            Self::FullQueue(_) => keys(&["movement.queue_limit"]),
            Self::OldSnapshot(_) | Self::DodgeLate(Delay::Snapshot(_)) => {
                keys(&["perception.snapshot_ms"])
            }
            Self::LateUpdate(lag) | Self::DodgeLate(Delay::LateUpdate(lag)) => keys(lag.settings()),
            Self::WalkedBackIn(_) | Self::WalkedIn(_) => {
                keys(&["movement.keep_out", "movement.mode"])
            }
            Self::HealOutscored(it)
            | Self::DefensiveOutscored(it)
            | Self::InterruptOutscored(it) => vec![it.setting],
            Self::ManaDry(role) => {
                let own = Setting::find(&format!("scoring.role.{role}.resource")).ok();
                vec![own.map(Setting::key), Some("scoring.weight.resource")]
            }
            Self::Indecision(_)
            | Self::DodgeLate(Delay::ShortWarning | Delay::Unexplained)
            | Self::NoDodge
            | Self::Stunned
            | Self::Trapped => Vec::new(),
        };
        found.dedup();
        found.into_iter().flatten().collect()
    }
}

impl Lag {
    fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Slow(_) => &["scheduler.slow_ms"],
            Self::LongTasks(_) => &["scheduler.task_ms"],
            Self::FewWorkers(_) => &["scheduler.workers", "scheduler.priority_by_tier"],
            Self::OthersFaults => &["scheduler.strategy", "pitfall.no_inflight_guard"],
            Self::Throws | Self::Hangs | Self::Disconnected => &[],
        }
    }
}
