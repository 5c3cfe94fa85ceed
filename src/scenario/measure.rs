//! The figures by which a run can be judged.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::InputError;

/// A figure of a run: one of its metrics, or the number of its findings of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    Deaths,
    SecondsDead,
    HazardDeaths,
    HazardDamage,
    AvoidableDamage,
    Kills,
    Interrupts,
    InterruptsMissed,
    DamageDealt,
    ManaDamage,
    ManaSpent,
    Healing,
    Overhealing,
    Objectives,
    Captures,
    Requests,
    MoveCommands,
    Jitter,
    BotUpdates,
    UpdatesObserved,
    Errors,
    ErrorsSeen,
    BotsRemoved,
    WorkersLost,
    CleanupDelayMs,
    MainBlockedMs,
    LongestBlockMs,
    ReactionMs,
    Won,
    DodgesUndone,
    CastsLanded,
    Deadlocks,
    PriorityInversion,
    Starvation,
    RequestSpam,
    StaleTarget,
    StandingInFire,
    Outscored,
    OutOfMana,
}

impl Measure {
    /// All but the counts of findings.
    pub fn of_metrics() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().take_while(|&it| it != Self::PriorityInversion)
    }

    pub fn metric_named(name: &str) -> Result<Self, InputError> {
        let found = Self::of_metrics().find(|it| it.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            InputError::unknown(
                "metric",
                "metric",
                name,
                Self::of_metrics().map(|it| it.to_string()),
            )
        })
    }

    pub fn is_better_high(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Won | Kills
                | Interrupts
                | DamageDealt
                | ManaDamage
                | Healing
                | Objectives
                | Captures
                | BotUpdates
                | UpdatesObserved
                | ErrorsSeen
        )
    }

    /// Whether neither more nor less of it is good in itself.
    pub fn is_neutral(self) -> bool {
        use Measure::*;
        matches!(self, ManaSpent | Healing | Requests | BotUpdates | UpdatesObserved | BotsRemoved)
    }

    /// A value, turned so that less is better.
    pub fn badness(self, value: f64) -> f64 {
        if self.is_better_high() { -value } else { value }
    }
}
