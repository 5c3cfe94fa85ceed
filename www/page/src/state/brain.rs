//! Where the user is in the brain editor. The brains themselves are in the scenario.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct BrainEditor {
    /// The index of the rule that is open.
    pub rule: RwSignal<Option<usize>>,
    /// The slot of the ability that is open, once the user has chosen one.
    pub ability: RwSignal<Option<usize>>,
    /// The curve that is drawn large.
    pub curve: RwSignal<CurveId>,
    /// The index of the curve's point that was last taken hold of.
    pub point: RwSignal<usize>,
    /// While a point is dragged: the ends of the curve's axis, which stay put meanwhile.
    pub drag: StoredValue<Option<[f32; 2]>>,
    pub is_text: RwSignal<bool>,
    /// Texts that have been typed and do not yet fit, each with what it is the text of.
    pub drafts: RwSignal<Vec<(String, String)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CurveId {
    /// By its place among the open ability's considerations, those of its categories last.
    Ability(usize),
    Rule(usize),
}

impl BrainEditor {
    pub fn new() -> Self {
        Self {
            rule: RwSignal::new(Some(0)),
            ability: RwSignal::new(None),
            curve: RwSignal::new(CurveId::Ability(0)),
            point: RwSignal::new(0),
            drag: StoredValue::new(None),
            is_text: RwSignal::new(false),
            drafts: RwSignal::default(),
        }
    }

    /// For another scenario.
    pub fn reset(self) {
        self.rule.set(Some(0));
        self.ability.set(None);
        self.curve.set(CurveId::Ability(0));
        self.drafts.set(Vec::new());
    }
}
