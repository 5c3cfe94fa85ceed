//! One update of one bot, on its way through the pool.

use strum::{Display, VariantArray};

use super::{Config, Micros, SessionId, Tier};

/// What is wrong with a bot's updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
pub enum Fault {
    /// The bot's updates take [`Config::slow_ms`] longer.
    Slow,
    /// The bot's updates never end, and keep their worker.
    Hang,
    /// The bot's updates end in an error.
    Throw,
    /// The bot's updates find its connection closed.
    Disconnect,
}

/// An update that a game wants done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    pub(super) tier: Tier,
    cost: Micros,
    fault: Option<Fault>,
}

/// How an update ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Outcome {
    /// The task has a result for the world.
    Done,
    /// The task ended in an error.
    Threw,
    /// The task found that its bot has gone offline.
    Disconnected,
    /// The task's session had been closed, so its result is for nobody.
    Orphaned,
    /// The task never ends.
    Hung,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Task {
    /// Tasks are numbered as they are submitted.
    pub number: u64,
    pub session: SessionId,
    pub tier: Tier,
    pub cost: Micros,
    pub outcome: Outcome,
    pub elapsed: Micros,
}

/// An update that a worker has taken.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Run {
    pub(super) task: Task,
    pub(super) worker: u32,
    pub(super) started: Micros,
}

impl Job {
    /// A sound update, which keeps a worker busy for `cost`.
    pub fn new(tier: Tier, cost: Micros) -> Self {
        Self { tier, cost, fault: None }
    }

    /// The same update of a bot with this fault, if any.
    pub fn with_fault(self, fault: Option<Fault>) -> Self {
        Self { fault, ..self }
    }

    pub(super) fn cost_and_outcome(self, config: &Config) -> (Micros, Outcome) {
        match self.fault {
            None => (self.cost, Outcome::Done),
            Some(Fault::Slow) => (self.cost + Micros::from_ms(config.slow_ms), Outcome::Done),
            Some(Fault::Hang) => (Micros::NEVER, Outcome::Hung),
            Some(Fault::Throw) => (self.cost, Outcome::Threw),
            Some(Fault::Disconnect) => (self.cost, Outcome::Disconnected),
        }
    }
}

impl Run {
    /// Whose update it is.
    pub fn session(&self) -> SessionId {
        self.task.session
    }

    /// The tier at which it was submitted.
    pub fn tier(&self) -> Tier {
        self.task.tier
    }

    /// The time that it covers: since the bot's previous update, any skipped turns included.
    pub fn elapsed(&self) -> Micros {
        self.task.elapsed
    }

    /// The task's worker, from 0.
    pub fn worker(&self) -> u32 {
        self.worker
    }

    /// When it began.
    pub fn started(&self) -> Micros {
        self.started
    }

    /// When it ends.
    pub fn ends(&self) -> Micros {
        self.started + self.task.cost
    }

    /// How it ends.
    pub fn outcome(&self) -> Outcome {
        self.task.outcome
    }
}
