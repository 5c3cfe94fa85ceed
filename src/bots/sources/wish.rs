//! What a source has to say in one update.

use serde::Serialize;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
pub enum Reason {
    #[strum(to_string = "leave the hazard")]
    LeaveHazard,
    #[strum(to_string = "cross the hazard, since there is no way round")]
    Cross,
    #[strum(to_string = "lead its enemy out of the hazard")]
    DrawClear,
    #[strum(to_string = "turn its enemy away from the group")]
    TurnAway,
    #[strum(to_string = "stand where a knockback is safe")]
    MindItsBack,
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
    #[strum(to_string = "take stock")]
    TakeStock,
    #[strum(to_string = "draw the caster out")]
    DrawOut,
    #[strum(to_string = "run back to its corpse")]
    RunBack,
    #[strum(to_string = "get out of a wall")]
    LeaveWall,
    #[strum(to_string = "run for its life")]
    Flee,
    #[strum(to_string = "take the flag")]
    TakeFlag,
    #[strum(to_string = "carry the flag home")]
    CarryFlag,
    #[strum(to_string = "pull the lever")]
    PullLever,
    #[strum(to_string = "stack on the mark")]
    Stack,
    #[strum(to_string = "keep its mark off the others")]
    CarryAway,
    #[strum(to_string = "attack its target")]
    Attack,
    #[strum(to_string = "stay at heel")]
    Heel,
    #[strum(to_string = "find the other team")]
    Advance,
    #[strum(to_string = "go to the quest")]
    Quest,
    #[strum(to_string = "pick up loot")]
    Loot,
    #[strum(to_string = "have a look round")]
    Explore,
    #[strum(to_string = "stand about")]
    Idle,
    #[strum(to_string = "do as its rule says")]
    Obey,
    #[strum(to_string = "stay there")]
    Stay,

    /// The rule's condition at this index does not hold.
    #[strum(to_string = "its conditions do not hold")]
    Unmet(u8),
    #[strum(to_string = "it scores 0")]
    ScoresNothing,
    #[strum(to_string = "another rule of its priority is ahead")]
    Outscored,
    #[strum(to_string = "the brain leaves this source out")]
    LeftOut,
    #[strum(to_string = "what its goal names is not there")]
    NoGoal,
    #[strum(to_string = "its script gives no goal")]
    NoAnswer,
    #[strum(to_string = "every spot scores 0")]
    NoSpot,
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
    #[strum(to_string = "it could not get through")]
    Stuck,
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
    #[strum(to_string = "it leads its group, by name or as the first in rank")]
    Leads,
    #[strum(to_string = "beside the leader")]
    BesideLeader,
    #[strum(to_string = "alive")]
    Alive,
    #[strum(to_string = "dead")]
    Dead,
    #[strum(to_string = "lying where it fell")]
    NotReleased,
    #[strum(to_string = "rising here")]
    Rising,
    #[strum(to_string = "clear of walls")]
    Clear,
    #[strum(to_string = "health is over 10%")]
    Healthy,
    #[strum(to_string = "it stands its ground")]
    StandsItsGround,
    #[strum(to_string = "no flag to take")]
    NoFlag,
    #[strum(
        to_string = "those first in rank run for the flag: tanks, then melee, the toughest first"
    )]
    NotRunner,
    #[strum(to_string = "no other team that fights")]
    NoRivals,
    #[strum(to_string = "no mark to act on")]
    NoMark,
    #[strum(to_string = "it is not a pet")]
    NotPet,
    #[strum(to_string = "not for pets")]
    Pet,
    #[strum(to_string = "its owner is dead")]
    NoOwner,
    #[strum(to_string = "no lever in sight")]
    NoLever,
    #[strum(to_string = "no quest")]
    NoQuest,
    #[strum(to_string = "no loot in sight")]
    NoLoot,
    #[strum(to_string = "left to the leader")]
    LeadersJob,
    #[strum(to_string = "taking a rest")]
    Pausing,
    #[strum(to_string = "it cannot get there, and has given up")]
    GivenUp,
    #[strum(to_string = "it is not an explorer")]
    StaysPut,
    #[strum(to_string = "it has something better to do")]
    Wanted,
}

impl Reason {
    pub(super) fn is_escape(self) -> bool {
        matches!(self, Self::LeaveHazard | Self::Outrun | Self::Flee)
    }

    /// Whether the bot should fight from wherever this move leaves it.
    pub(super) fn is_relocation(self) -> bool {
        matches!(
            self,
            Self::Obey
                | Self::Stay
                | Self::ReachCaster
                | Self::ReachForAbility
                | Self::Outrun
                | Self::Spread
                | Self::Flee
                | Self::Stack
                | Self::CarryAway
                | Self::TakeFlag
                | Self::CarryFlag
        )
    }
}
