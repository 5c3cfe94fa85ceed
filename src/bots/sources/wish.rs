//! What a source has to say in one update.

use strum::Display;

use crate::movement::Movement;
use crate::world::UnitId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Move(Movement<UnitId>, Reason),
    /// Stay as it is. Holding the movement keeps lower sources from leading the bot away.
    Hold(Movement<UnitId>, Reason),
    /// Nothing new. A move that is under way may finish.
    Rest(Reason),
    /// Stop whatever this source asked for.
    Withdraw(Reason),
}

/// Why a source wants to move, or does not, in the words that the page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Reason {
    #[strum(to_string = "leave the hazard")]
    LeaveHazard,
    #[strum(to_string = "reach the caster")]
    ReachCaster,
    #[strum(to_string = "get in reach for an ability")]
    ReachForAbility,
    #[strum(to_string = "outrun its attacker")]
    Outrun,
    #[strum(to_string = "pick up a loose enemy")]
    PickUp,
    #[strum(to_string = "get behind the target")]
    GetBehind,
    #[strum(to_string = "spread out")]
    Spread,
    #[strum(to_string = "get in range")]
    GetInRange,
    #[strum(to_string = "go to its casting spot")]
    TakePost,
    #[strum(to_string = "keep up with the leader")]
    KeepUp,
    #[strum(to_string = "stay in range")]
    StayInRange,

    #[strum(to_string = "not in a hazard")]
    Safe,
    #[strum(to_string = "no safe ground in reach")]
    Trapped,
    #[strum(to_string = "no cast to stop")]
    NoCast,
    #[strum(to_string = "no interrupt ready")]
    NoInterrupt,
    #[strum(to_string = "an ally has this interrupt")]
    AllyInterrupts,
    #[strum(to_string = "too far to get there in time")]
    TooLate,
    #[strum(to_string = "already in range")]
    InRange,
    #[strum(to_string = "no ability needs a move")]
    NothingToReach,
    #[strum(to_string = "it fights up close")]
    FightsUpClose,
    #[strum(to_string = "no attacker is close")]
    NotChased,
    #[strum(to_string = "it cannot outrun its attacker")]
    CannotOutrun,
    #[strum(to_string = "well placed")]
    WellPlaced,
    #[strum(to_string = "no enemy in its scan")]
    NoTarget,
    #[strum(to_string = "off in combat")]
    InCombat,
    #[strum(to_string = "it leads its group")]
    Leads,
    #[strum(to_string = "beside the leader")]
    BesideLeader,
}

impl Reason {
    pub(super) fn is_escape(self) -> bool {
        matches!(self, Self::LeaveHazard | Self::Outrun)
    }

    /// Whether the bot should fight from wherever this move leaves it.
    pub(super) fn abandons_post(self) -> bool {
        matches!(self, Self::ReachCaster | Self::ReachForAbility | Self::Outrun)
    }
}
