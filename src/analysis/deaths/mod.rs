//! Why each bot died, and what would have saved it; see `docs/why.md`.

mod chances;
mod recorder;
mod search;

use std::sync::Arc;

use serde::Serialize;

use super::what_if::{Inquiry, TriedRemedy, at_once};
use super::{AnalysedRun, Chronicle, Rescue};
use crate::scenario::{Scenario, limits};

pub use recorder::DeathRecorder;
pub use search::RescueSearch;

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
    /// What killed it, and how a search for its rescue ended, in a few sentences. The wording may change.
    pub text: String,
    /// What killed it, alone.
    pub cause: String,
    /// Its share of health at each time at which that changed, the earliest first.
    pub health: Vec<(u32, f32)>,
    /// What hurt it, the worst first.
    pub hits: Vec<Blow>,
    /// What healed it, the most first.
    pub heals: Vec<Blow>,
    /// The help that it did not get, the most telling first.
    pub chances: Vec<MissedChance>,
    /// A change under which it lives, if [one was looked for](Self::look_for_rescue) and found.
    pub rescue: Option<TriedRemedy>,
}

impl DeathRecap {
    /// Plays the scenario in which the bot died again, with one change at a time. A rescue leaves it
    /// alive five seconds after its death, and costs its side nobody else.
    pub fn look_for_rescue(&mut self, scenario: impl Into<Arc<Scenario>>) {
        let result = match at_once(Inquiry::here(scenario.into()).rescue(&self.bot, self.t_ms)) {
            RescueSearch::Found(rescue) => self.rescue.insert(rescue).text.clone(),
            RescueSearch::Failed(tried) => tried,
        };
        self.text = format!("{} {result}", self.cause);
        let key = self.rescue.as_ref().and_then(|it| Some(it.remedy.setting()?.key()));
        for chance in &mut self.chances {
            chance.setting =
                key.filter(|key| key.starts_with("scoring.") != (chance.kind == Rescue::Dodge));
        }
    }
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

/// Help that somebody could have given, and did not. It may not have been enough.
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
    /// The key of the setting that the recap's rescue changes, if that bears on this kind of help.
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
