//! The causes that detectors name, and the words for each.

use std::fmt;

use strum::IntoStaticStr;

use super::FindingKind;
use super::lag::Lag;
use crate::analysis::source::{Claim, Source};
use crate::movement::Priority;
use crate::world::{Name, Slot, Unit};

/// A cause holds nothing that changes from tick to tick, because equal causes are what folds.
/// Of two claims, the first is the one that lost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FindingCause {
    TugOfWar([Source; 2]),
    TakingTurns([Source; 2]),
    Indecision(Source),
    /// A rule, and the source that has the bot while that is off.
    Flickers([Source; 2]),

    ModeFirst(Claim, Claim),
    LastCall(Claim, Claim),
    Uninterruptible(Claim, Claim),

    NeverReleased(Claim, Claim),
    Outranked(Claim, Claim),

    DirectRepeats(Source),
    NearRepeats(Source),
    ClearedRepeats(Source),
    MissedDuplicate(Source),
    FullQueue(Source),

    /// The snapshot was old, with this many milliseconds between snapshots.
    OldSnapshot(u32),
    LateUpdate(Lag),
    DeadQuarry(Source),

    DodgeRefused(Priority, Claim),
    DodgeOverwritten(Source),
    DodgeCleared,
    DodgeDeduplicated,
    DodgeLate(Delay),
    NoDodge,
    Stunned,
    Trapped,
    WalkedBackIn(Source),
    WalkedIn(Source),

    HealOutscored(AbilityContest),
    DefensiveOutscored(AbilityContest),
    InterruptOutscored(AbilityContest),
    ManaDry,

    UpdateHangs,
    UpdateThrows,
    ConnectionClosed,
    UpdateTooLong(Option<Lag>),
    WorkersHoarded,

    /// With the elite's name.
    CappedElite(Name),
    CutOff(AbilityContest),
    FalseDuplicate(Source),
    StaleOrder,
}

/// Two abilities of which the needed one lost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AbilityContest {
    pub loser: Name,
    pub winner: Name,
}

impl AbilityContest {
    pub fn of(unit: &Unit, loser: Slot, winner: Slot) -> Self {
        let [loser, winner] = [loser, winner].map(|slot| unit.spell(slot).name.text[..].into());
        Self { loser, winner }
    }
}

/// Why a dodge was late. The numbers are settings, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Delay {
    Snapshot(u32),
    Throttle(u32),
    Cast(Priority),
    ShortWarning,
    LateUpdate(Lag),
    Unexplained,
}

impl FindingCause {
    pub fn kind(&self) -> FindingKind {
        match self {
            Self::TugOfWar(_) | Self::TakingTurns(_) | Self::Indecision(_) | Self::Flickers(_) => {
                FindingKind::Jitter
            }
            Self::ModeFirst(..) | Self::LastCall(..) | Self::Uninterruptible(..) => {
                FindingKind::PriorityInversion
            }
            Self::NeverReleased(..) | Self::Outranked(..) => FindingKind::Starvation,
            Self::DirectRepeats(_)
            | Self::NearRepeats(_)
            | Self::ClearedRepeats(_)
            | Self::MissedDuplicate(_)
            | Self::FullQueue(_) => FindingKind::RequestSpam,
            Self::OldSnapshot(_) | Self::LateUpdate(_) | Self::DeadQuarry(_) => {
                FindingKind::StaleTarget
            }
            Self::DodgeRefused(..)
            | Self::DodgeOverwritten(_)
            | Self::DodgeCleared
            | Self::DodgeDeduplicated
            | Self::DodgeLate(_)
            | Self::NoDodge
            | Self::Stunned
            | Self::Trapped
            | Self::WalkedBackIn(_)
            | Self::WalkedIn(_) => FindingKind::StandingInFire,
            Self::HealOutscored(_) | Self::DefensiveOutscored(_) | Self::InterruptOutscored(_) => {
                FindingKind::Outscored
            }
            Self::ManaDry => FindingKind::OutOfMana,
            Self::UpdateHangs
            | Self::UpdateThrows
            | Self::ConnectionClosed
            | Self::UpdateTooLong(_)
            | Self::WorkersHoarded => FindingKind::FailedUpdate,
            Self::CappedElite(_) | Self::CutOff(_) | Self::FalseDuplicate(_) => {
                FindingKind::SpoiltChoice
            }
            Self::StaleOrder => FindingKind::StalePlacement,
        }
    }
}

impl fmt::Display for FindingCause {
    #[rustfmt::skip]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TugOfWar([a, b]) => write!(out,
                "{a} and {b} overwrite each other with direct calls."),
            Self::TakingTurns([a, b]) => write!(out,
                "{a} and {b} take turns, and each undoes the other's move."),
            Self::Indecision(source) => write!(out,
                "{source} keeps changing its own destination."),
            Self::Flickers([rule, other]) => write!(out,
                "{rule} flickers at its threshold: its own move turns it off, and {other} then turns it on \
                 again. An “until” would keep it on."),
            Self::ModeFirst(loser, holder) => write!(out,
                "{loser} loses to {holder}, because modes are compared before priorities."),
            Self::LastCall(loser, holder) => write!(out,
                "{loser} loses to {holder}, which bypasses the arbiter and calls later."),
            Self::Uninterruptible(loser, holder) => write!(out,
                "{loser} waits for {holder}, which may not be interrupted."),
            Self::NeverReleased(loser, holder) => write!(out,
                "{loser} gets no turn: {holder} has no use for the movement any more, and does not let go."),
            Self::Outranked(loser, holder) => write!(out,
                "{loser} has been refused for over 5 s, while {holder} keeps the bot standing idle."),
            Self::DirectRepeats(source) => write!(out,
                "{source} restarts the move 10 or more times a second: nothing drops the duplicates of a direct call."),
            Self::NearRepeats(source) => write!(out,
                "{source} restarts the move 10 or more times a second: its requests just miss counting as duplicates."),
            Self::ClearedRepeats(source) => write!(out,
                "{source} restarts the move 10 or more times a second: a call that clears all \
                 movement keeps cancelling it."),
            Self::MissedDuplicate(source) => write!(out,
                "{source} restarts its own move: the grid does not take the repeat for a duplicate."),
            Self::FullQueue(source) => write!(out,
                "More requests came than the queue holds, and those of {source} were dropped."),
            Self::OldSnapshot(every_ms) => write!(out,
                "It goes for a unit that is already dead or gone: snapshots are {every_ms} ms apart."),
            Self::LateUpdate(lag) => write!(out,
                "It goes for a unit that is already dead or gone: {lag}."),
            Self::DeadQuarry(source) => write!(out,
                "{source} is still after a unit that is dead or gone: its request is never released."),
            Self::DodgeRefused(priority, holder) => write!(out,
                "The dodge ({priority}) was refused: {holder} had the movement."),
            Self::DodgeOverwritten(source) => write!(out,
                "The dodge was overwritten by a direct call from {source}."),
            Self::DodgeCleared => write!(out,
                "The leap out of the hazard was cut short: Combat positioning called Clear()."),
            Self::DodgeDeduplicated => write!(out,
                "The dodge was dropped as a duplicate of a move to another place."),
            Self::DodgeLate(Delay::Snapshot(every_ms)) => write!(out,
                "The dodge was late: the bot did not see the hazard, since snapshots are {every_ms} ms apart."),
            Self::DodgeLate(Delay::Throttle(every_ms)) => write!(out,
                "The dodge was late: it is throttled to one request in {every_ms} ms."),
            Self::DodgeLate(Delay::Cast(priority)) => write!(out,
                "The dodge was late: at {priority} it waits for the cast, which only {} or more breaks.",
                Priority::BREAKS_CASTS),
            Self::DodgeLate(Delay::ShortWarning) => write!(out,
                "The dodge was late: the bot set off at once, but the warning was too short for the way out."),
            Self::DodgeLate(Delay::LateUpdate(lag)) => write!(out,
                "The dodge was late: {lag}."),
            Self::DodgeLate(Delay::Unexplained) => write!(out,
                "The dodge was late, and no one cause stands out."),
            Self::NoDodge => write!(out,
                "Nothing asked for a dodge: a puppet moves only on orders."),
            Self::Stunned => write!(out,
                "The bot was stunned, rooted or otherwise out of control, and could not leave."),
            Self::Trapped => write!(out,
                "The bot was trapped: no safe ground was in reach."),
            Self::WalkedBackIn(source) => write!(out,
                "It dodged, and then {source} walked it back in."),
            Self::WalkedIn(source) => write!(out,
                "{source} walked it into a hazard that was already there."),

            Self::HealOutscored(AbilityContest { loser, winner }) => write!(out,
                "{loser} was ready for an ally under half health, and {winner} outscored it."),
            Self::DefensiveOutscored(AbilityContest { loser, winner }) => write!(out,
                "{loser} was ready to protect a bot under half health, and {winner} outscored it."),
            Self::InterruptOutscored(AbilityContest { loser, winner }) => write!(out,
                "A cast landed that {loser} was ready to stop, but {winner} had outscored it."),
            Self::ManaDry => write!(out,
                "Its mana ran dry: for over 3 s it could not pay for an everyday spell, and an ally needed healing."),

            Self::UpdateHangs => write!(out,
                "Its update hangs, so it decides nothing more."),
            Self::UpdateThrows => write!(out,
                "Its updates throw errors, so it decides nothing more."),
            Self::ConnectionClosed => write!(out,
                "Its connection is closed, so it decides nothing more."),
            Self::UpdateTooLong(Some(lag)) => write!(out,
                "The watchdog removed it: {lag}."),
            Self::UpdateTooLong(None) => write!(out,
                "The watchdog removed it, since its update ran for too long."),
            Self::WorkersHoarded => write!(out,
                "Its hung update is submitted again and again, and each copy takes another worker."),

            Self::CappedElite(elite) => write!(out,
                "It goes for another enemy, although {elite} would rank first without the elite cap."),
            Self::CutOff(AbilityContest { loser, winner }) => write!(out,
                "{loser} scored more than {winner}, but the early cutoff never looked at it."),
            Self::FalseDuplicate(source) => write!(out,
                "{source} asked for another place, which counted as a duplicate since it lies in the same cell."),
            Self::StaleOrder => write!(out,
                "An outdated order put it somewhere, since nothing checked the order's seal."),
        }
    }
}
