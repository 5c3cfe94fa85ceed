//! The parts of the bots in which each cause may lie.

use super::FindingCause;
use super::cause::Delay;
use crate::analysis::what_if::{FAULTS, PRIORITIES};

const DIRECT_CALLS: &[&str] = &["movement.mode", "movement.bypass"];
const LATE_UPDATES: &[&str] = &["scheduler", "pitfall.no_inflight_guard", "perception.mode"];

impl FindingCause {
    /// Keys of settings, or their starts. Only a change under one of them is ever named as the cause.
    pub fn subjects(&self) -> &'static [&'static str] {
        match self {
            Self::TugOfWar(_)
            | Self::LastCall(..)
            | Self::DirectRepeats(_)
            | Self::DodgeOverwritten(_) => DIRECT_CALLS,
            Self::TakingTurns(_) => &[PRIORITIES, "movement.keep_out"],
            Self::Flickers(_)
            | Self::Uninterruptible(..)
            | Self::Outranked(..)
            | Self::DodgeLate(Delay::Cast(_)) => &[PRIORITIES],
            Self::DodgeRefused(..) => &[PRIORITIES, "pitfall.mode_first", "pitfall.no_release"],
            Self::DodgeLate(Delay::Throttle(_)) => &["movement.throttle_ms"],
            Self::ModeFirst(..) => &["pitfall.mode_first"],
            Self::NeverReleased(..) | Self::DeadQuarry(_) => &["pitfall.no_release"],
            Self::NearRepeats(_) | Self::DodgeDeduplicated => {
                &["movement.dedup_distance", "movement.dedup_window_ms", "pitfall.grid_dedup"]
            }
            Self::ClearedRepeats(_) | Self::DodgeCleared => &["pitfall.clear"],
            Self::FullQueue(_) => &["movement.queue_limit"],
            Self::OldSnapshot(_) | Self::DodgeLate(Delay::Snapshot(_)) => {
                &["perception.snapshot_ms"]
            }
            Self::LateUpdate(_)
            | Self::DodgeLate(Delay::LateUpdate(_))
            | Self::UpdateTooLong(_) => LATE_UPDATES,
            Self::UpdateHangs | Self::UpdateThrows | Self::ConnectionClosed => &[FAULTS],
            Self::WorkersHoarded => &["pitfall.no_inflight_guard"],
            Self::WalkedBackIn(_) | Self::WalkedIn(_) => &[
                "movement.keep_out",
                "movement.mode",
                "movement.bypass",
                "perception.snapshot_ms",
                PRIORITIES,
            ],
            Self::HealOutscored(_)
            | Self::DefensiveOutscored(_)
            | Self::InterruptOutscored(_)
            | Self::ManaDry => &["scoring"],
            Self::CappedElite(_) => &["pitfall.elite_cap"],
            Self::FalseDuplicate(_) | Self::MissedDuplicate(_) => &["pitfall.grid_dedup"],
            Self::CutOff(_) => &["pitfall.early_cutoff"],
            Self::StaleOrder => &["pitfall.no_seal"],
            Self::Indecision(_)
            | Self::DodgeLate(Delay::ShortWarning | Delay::Unexplained)
            | Self::NoDodge
            | Self::Stunned
            | Self::Trapped => &[],
        }
    }
}
