//! Picks one of the scored candidates, by running the kit's behaviour tree over them.

use enum_map::EnumMap;

use crate::bots::view::View;
use crate::bots::{Candidate, Kit, ScoringMode, Thought, Tuning};
use crate::scoring::{Agent, Category, Context, Scorer, Status};
use crate::world::Slot;

/// A leaf of a kit's behaviour tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::bots) enum Leaf {
    CanAct,
    Use(Slot),
}

/// All that a choice depends on, beside the candidates and the settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub can_act: bool,
    pub casting: Option<Slot>,
    /// The base weights that a boss's phase replaces.
    pub phase_weights: EnumMap<Category, Option<f32>>,
}

impl Stance {
    pub(super) fn of(view: &View<'_>) -> Self {
        Self {
            can_act: view.me.is_alive() && !view.me.auras.is_controlled(),
            casting: view.me.cast.map(|cast| cast.slot),
            phase_weights: view.party.boss_state.map(|stage| stage.weights).unwrap_or_default(),
        }
    }

    pub(super) fn scorer(&self, kit: &Kit, tuning: &Tuning, context: Context) -> Scorer {
        tuning.scorer(kit.role, context, &self.phase_weights)
    }

    /// The candidate that is started or continued; the status says which.
    pub(super) fn pick(
        &self,
        kit: &Kit,
        tuning: &Tuning,
        candidates: &[Candidate],
    ) -> (Option<Candidate>, Status) {
        if candidates.is_empty() {
            return (None, Status::Failure);
        }
        let mut chooser = Chooser::new(self, tuning.scoring_mode, candidates);
        let status = kit.tree(tuning.scoring_mode).tick(&mut chooser, &tuning.selection);
        (chooser.chosen, status)
    }
}

impl Thought {
    pub fn scorer_under(&self, kit: &Kit, tuning: &Tuning) -> Option<Scorer> {
        Some(self.stance.scorer(kit, tuning, self.scoring?.0))
    }

    /// What this very update would have chosen under other weights. It goes through the same
    /// scorer and the same tree as the real choice.
    pub fn choice_under(&self, kit: &Kit, tuning: &Tuning) -> Option<Candidate> {
        let scorer = self.scorer_under(kit, tuning)?;
        let ready = self.appraisals.iter().filter(|appraisal| !appraisal.is_waiting);
        let candidates = ready.filter_map(|appraisal| {
            let (slot, (inputs, mut values)) = (appraisal.slot, appraisal.outcome.ok()?);
            if inputs.heals_tank {
                let tactic = &kit.tactics[usize::from(slot.0)];
                values = inputs.with_tank_urgency(tuning.tank_heal_urgency).values(tactic);
            }
            Some(Candidate { slot, target: appraisal.target?, total: scorer.total(&values) })
        });
        self.stance.pick(kit, tuning, &candidates.collect::<Vec<_>>()).0
    }
}

pub(super) struct Chooser<'a> {
    stance: &'a Stance,
    mode: ScoringMode,
    candidates: &'a [Candidate],
    chosen: Option<Candidate>,
}

impl<'a> Chooser<'a> {
    pub fn new(stance: &'a Stance, mode: ScoringMode, candidates: &'a [Candidate]) -> Self {
        Self { stance, mode, candidates, chosen: None }
    }

    /// Without scores to go by, the first target is the neediest.
    pub fn best_use(&self, slot: Slot) -> Option<Candidate> {
        let by_score = self.mode == ScoringMode::Utility;
        let uses = self.candidates.iter().copied().filter(|candidate| candidate.slot == slot);
        uses.reduce(|best, next| if by_score && next.total > best.total { next } else { best })
    }
}

impl Agent<Leaf> for Chooser<'_> {
    fn run(&mut self, leaf: &Leaf) -> Status {
        match *leaf {
            Leaf::CanAct if self.stance.can_act => Status::Success,
            Leaf::CanAct => Status::Failure,
            Leaf::Use(slot) => {
                self.chosen = self.best_use(slot);
                match self.chosen {
                    None => Status::Failure,
                    Some(_) if self.is_running(leaf) => Status::Running,
                    Some(_) => Status::Success,
                }
            }
        }
    }

    fn score(&self, leaf: &Leaf) -> f32 {
        match *leaf {
            Leaf::Use(slot) => self.best_use(slot).map_or(0.0, |candidate| candidate.total),
            Leaf::CanAct => 0.0,
        }
    }

    fn is_running(&self, leaf: &Leaf) -> bool {
        self.stance.casting.is_some_and(|slot| *leaf == Leaf::Use(slot))
    }
}
