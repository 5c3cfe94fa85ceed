//! The lab's work that is under way.

use arbiter_arena::lab::{Batch, Tuner};
use arbiter_arena::scenario::Measure;

use super::experiment::{League, TunerSearch};
use super::form::Bench;
use crate::effects::JobId;

pub struct LabJob {
    pub bench: Bench,
    pub runs_done: usize,
    pub runs_in_all: usize,
    pub(crate) id: JobId,
    /// The id of the work that it is run on.
    pub(crate) work_id: String,
    /// What the workers have now.
    pub(crate) batch: Batch,
    pub(crate) plan: JobPlan,
}

/// What is to become of the batch's results.
pub(crate) enum JobPlan {
    /// They are the bench's result.
    Show,
    Rank(Box<League>),
    /// They are one generation of a search.
    Learn {
        tuner: Box<Tuner>,
        goal: Measure,
        test_seeds: u64,
    },
    /// They are the test of a finished search.
    Test(TunerSearch),
}

impl LabJob {
    /// The tuner's generations so far. `None` before the first.
    pub fn search(&self) -> Option<TunerSearch> {
        match &self.plan {
            JobPlan::Learn { tuner, goal, .. } if !tuner.history().is_empty() => {
                Some(TunerSearch { goal: *goal, history: tuner.history().into() })
            }
            JobPlan::Test(search) => Some(search.clone()),
            _ => None,
        }
    }
}
