//! Why each bot died, and what might have saved it; see `docs/why.md`.

mod chances;
mod recorder;

use std::sync::Arc;

use serde::Serialize;

use super::{AnalysedRun, Chronicle, Rescue};
use crate::scenario::{Scenario, limits};

pub use recorder::DeathRecorder;

/// How far back a recap looks.
pub const RECAP_MS: u32 = 10_000;

/// The last ten seconds of a bot's life.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeathRecap {
    /// The bot's name.
    pub bot: String,
    /// The game time at which it died.
    pub t_ms: u32,
    /// What killed it and the likeliest rescue, in a few sentences. The wording may change.
    pub text: String,
    /// What killed it, alone.
    pub cause: String,
    /// Its share of health at each time at which that changed, the earliest first.
    pub health: Vec<(u32, f32)>,
    /// What hurt it, the worst first.
    pub hits: Vec<Blow>,
    /// What healed it, the most first.
    pub heals: Vec<Blow>,
    /// What might have saved it, the likeliest first.
    pub chances: Vec<MissedChance>,
}

/// All that one source took from a bot, or gave to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blow {
    /// The spell, hazard or attacker.
    pub from: String,
    /// Health points.
    pub points: f32,
    /// The same, as a share of the bot's full health.
    pub share: f32,
}

/// A rescue that somebody did not make. Nothing has played it out, so it may not have been enough.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MissedChance {
    /// The kind of rescue.
    pub kind: Rescue,
    /// Whose chance it was.
    pub by: String,
    /// The game time of that choice.
    pub t_ms: u32,
    /// The ability; `None` for a dodge.
    pub ability: Option<String>,
    /// The ability's score, if it was ready to be used.
    pub score: Option<f32>,
    /// What was chosen instead.
    pub chosen: Option<String>,
    /// The score of that.
    pub chosen_score: Option<f32>,
    /// The key of the setting that most likely decided it.
    pub setting: Option<&'static str>,
    /// The same in a sentence or two. The wording may change.
    pub text: String,
}

/// Plays a scenario for `ticks`, and explains the death of each bot but pets, the earliest first.
pub fn deaths(scenario: impl Into<Arc<Scenario>>, ticks: u32) -> Vec<DeathRecap> {
    let (mut recorder, mut chronicle) =
        (DeathRecorder::new(AnalysedRun::new(scenario.into())), Chronicle::default());
    (0..ticks.min(limits::TICKS)).flat_map(|_| recorder.step(&mut chronicle)).collect()
}
