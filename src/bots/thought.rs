//! The workings of one update, written down as it runs for a bot that is being watched.

use super::actions::Stance;
use super::{Candidate, FormulaInputs, Ineligible, Input, RankedTarget, Survey, Wish};
use crate::movement::{Pose, SourceId};
use crate::perception::Filter;
use crate::scoring::{Context, Scorer, Values};
use crate::world::{Slot, UnitId, Unseen};

/// Nothing reads this while deciding, so watching cannot change a result.
#[derive(Clone, Debug, Default)]
pub struct Thought {
    /// When the last update ran.
    pub at_ms: u32,
    pub stance: Stance,
    /// The context of the last update, and the scorer that followed from it.
    pub scoring: Option<(Context, Scorer)>,
    /// The last scan, which may be older than the rest.
    pub scan: Option<ScanRecord>,
    pub wishes: Vec<(SourceId, Wish)>,
    /// One for each rule that was scored against the others of its priority.
    pub rule_scores: Vec<RuleScore>,
    /// The last choice of a spot by each source that still goes by it.
    pub surveys: Vec<Survey>,
    /// One for each ability and target that was considered.
    pub appraisals: Vec<Appraisal>,
    /// The action that was started or continued.
    pub chosen: Option<Candidate>,
    /// If they are wanted: the readings of [`Input::plain`](super::Input::plain), for the chosen
    /// action, or else for the bot's first ability on its enemy.
    pub inputs: Option<Vec<f32>>,
    pub probe: Option<Probe>,
}

#[derive(Clone, Debug)]
pub struct RuleScore {
    pub source: SourceId,
    pub score: f32,
    /// The input of each of the rule's considerations. Empty if one needs a target that is not there.
    pub readings: Vec<f32>,
}

/// What an input is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Probed {
    /// Each of its targets, whether it can be used or not.
    Ability(Slot),
    Rule,
}

#[derive(Clone, Debug)]
pub struct Probe {
    pub subject: Probed,
    pub input: Input,
    pub readings: Vec<(UnitId, f32)>,
}

#[derive(Clone, Debug)]
pub struct ScanRecord {
    pub at_ms: u32,
    /// The best first.
    pub ranked: Vec<RankedTarget>,
    pub filtered: Vec<(UnitId, Filter)>,
    /// The enemies that its sight hid from it, and from where it looked.
    pub unseen: Vec<(UnitId, Unseen)>,
    pub eye: Pose,
}

#[derive(Clone, Debug)]
pub struct Appraisal {
    pub slot: Slot,
    pub target: Option<UnitId>,
    pub outcome: Result<(FormulaInputs, Values), Ineligible>,
    /// If it was scored: the input of each of [`Tactic::considerations`](super::kit::Tactic::considerations).
    pub readings: Vec<f32>,
    /// The global cooldown keeps it out of this choice, whatever its score.
    pub is_waiting: bool,
}
