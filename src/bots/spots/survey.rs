//! One choice of a spot, written down for a bot that is being watched.

use std::cell::RefCell;

use glam::Vec2;

use super::{Spot, SpotInput, SpotScorer};
use crate::bots::view::View;
use crate::bots::{Reason, Wish};
use crate::movement::SourceId;
use crate::scoring::Consideration;

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// `None` until the source that made it has answered.
    pub source: Option<SourceId>,
    pub at_ms: u32,
    pub considerations: Vec<Consideration<SpotInput>>,
    pub spots: Vec<WeighedSpot>,
    pub chosen: Option<Vec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WeighedSpot {
    pub at: Vec2,
    pub score: f32,
    /// The input of each consideration.
    pub readings: Vec<f32>,
}

impl SpotScorer<'_> {
    /// Notes a choice, if the bot is watched, and hands it on.
    pub(super) fn conclude(self, scored: &[(f32, Spot)], chosen: Option<Vec2>) -> Option<Vec2> {
        if let Some(surveys) = self.view.surveys {
            let weighed = |&(score, spot): &(f32, Spot)| {
                let read =
                    |it: &Consideration<SpotInput>| it.input.read(self.view, self.caster, spot);
                WeighedSpot {
                    at: spot.at,
                    score,
                    readings: self.considerations.iter().map(read).collect(),
                }
            };
            surveys.borrow_mut().push(Survey {
                source: None,
                at_ms: self.view.now_ms,
                considerations: self.considerations.to_vec(),
                spots: scored.iter().map(weighed).collect(),
                chosen,
            });
        }
        chosen
    }
}

impl View<'_> {
    /// Whether the bot is watched, and none of this source's choices has been written down.
    pub(in crate::bots) fn lacks_survey(&self, source: SourceId) -> bool {
        self.surveys.is_some_and(|all| all.borrow().iter().all(|it| it.source != Some(source)))
    }

    /// Files what a source has just weighed. Its last choice is kept for as long as it wants to move.
    pub(in crate::bots) fn file_survey(&self, source: SourceId, wish: Wish) {
        let Some(mut all) = self.surveys.map(RefCell::borrow_mut) else { return };
        let newest = all.extract_if(.., |it| it.source.is_none()).last();
        let is_current =
            matches!(wish, Wish::Move(..) | Wish::Withdraw(Reason::NoSpot) | Wish::Rest(_));
        all.retain(|it| it.source != Some(source) || is_current && newest.is_none());
        all.extend(newest.filter(|_| is_current).map(|it| Survey { source: Some(source), ..it }));
    }
}
