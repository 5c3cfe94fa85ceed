//! How often a bot is updated.

/// Below this share of its health, a bot is updated every tick.
const LOW_HEALTH: f32 = 0.2;

/// How often a bot is updated, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Tier {
    /// Every 50th tick.
    Idle,
    /// Every 10th tick.
    Active,
    /// Every tick.
    Urgent,
}

/// The facts that decide a bot's tier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Activity {
    /// A fraction of its maximum; 0 when dead.
    pub health: f32,
    /// Whether it is fighting.
    pub in_combat: bool,
    /// Whether it stands in a hazard, or where one is about to be.
    pub in_hazard: bool,
    /// Whether it is on its way somewhere.
    pub moving: bool,
    /// Whether its group has other members.
    pub grouped: bool,
}

impl From<Activity> for Tier {
    fn from(bot: Activity) -> Self {
        if bot.health < LOW_HEALTH || bot.in_combat || bot.in_hazard {
            Self::Urgent
        } else if bot.moving || bot.grouped {
            Self::Active
        } else {
            Self::Idle
        }
    }
}

impl Tier {
    /// Ticks from one update to the next.
    pub const fn interval(self) -> u32 {
        match self {
            Self::Urgent => 1,
            Self::Active => 10,
            Self::Idle => 50,
        }
    }

    /// Whether it is a bot's turn. `bot_number` spreads a tier's bots over its interval.
    pub const fn is_due(self, tick: u32, bot_number: u32) -> bool {
        matches!(self, Self::Urgent) || tick % self.interval() == bot_number % self.interval()
    }
}
