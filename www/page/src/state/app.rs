//! All parts of the state together.

use arbiter_arena::teaching::Control;
use leptos::prelude::*;

use super::lab::Lab;
use super::layout::Layout;
use super::playback::Playback;
use super::runs::Runs;
use super::selected::Selected;
use super::study::Study;
use super::tools::Tools;
use crate::drawing::CanvasState;
use crate::state::work::saved::SavedWork;
use crate::widgets::notices::Notices;

/// A component that only reads takes the one part that it uses. One that gives commands takes this.
#[derive(Clone, Copy)]
pub struct App {
    pub runs: Runs,
    pub playback: Playback,
    pub selected: Selected,
    pub tools: Tools,
    pub canvas: StoredValue<CanvasState>,
    pub layout: Layout,
    pub notices: Notices,
    pub saved: SavedWork,
    pub study: Study,
    pub lab: Lab,
}

impl App {
    pub fn new() -> Self {
        Self {
            runs: Runs::new(),
            playback: Playback::new(),
            selected: Selected::new(),
            tools: Tools::new(),
            canvas: StoredValue::default(),
            layout: Layout::new(),
            notices: Notices::new(),
            saved: SavedWork::new(),
            study: Study::new(),
            lab: Lab::new(),
        }
    }

    pub fn shows(self, control: Control) -> bool {
        !self.layout.framing.hidden[control] && self.study.shows(control)
    }

    /// A part of the page that is there only while its control is. It is not built again in between.
    pub fn if_shown(self, control: Control, part: fn(Self) -> AnyView) -> AnyView {
        let is_shown = Memo::new(move |_| self.shows(control));
        (move || is_shown.get().then(|| untrack(|| part(self)))).into_any()
    }
}
