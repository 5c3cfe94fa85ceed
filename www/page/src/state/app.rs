//! All parts of the state together.

use arbiter_arena::teaching::Control;
use leptos::prelude::*;

use super::brain::BrainEditor;
use super::lab::Lab;
use super::layout::{Layer, Layout, Mode, Tab};
use super::playback::Playback;
use super::runs::Runs;
use super::scripts::Scripts;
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
    pub brain: BrainEditor,
    pub scripts: Scripts,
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
            brain: BrainEditor::new(),
            scripts: Scripts::new(),
        }
    }

    pub fn shows(self, control: Control) -> bool {
        let hidden = self.layout.framing.hidden;
        // An embedded arena that has hidden its tools is not meant to be edited.
        let is_locked =
            control == Control::Brain && hidden[Control::Tools] && self.study.task.read().is_none();
        let is_hidden = hidden[control] && !self.study.needs(control);
        !is_hidden && !is_locked && self.study.shows(control)
    }

    pub fn is_editing_brain(self) -> bool {
        self.layout.tab.get() == Tab::Brain
            && self.layout.is_on(Layer::SidePanel)
            && self.shows(Control::Brain)
    }

    /// Whether the tools are out. An embedded arena and a task have no modes, and show those that they allow.
    pub fn is_building(self) -> bool {
        let has_modes = !self.layout.framing.is_embedded && self.study.task.read().is_none();
        self.shows(Control::Tools) && (!has_modes || self.layout.mode.get() == Mode::Scene)
    }

    /// A part of the page that is there only while `is_wanted` says so. It is not built again in between.
    pub fn only_if(self, is_wanted: fn(Self) -> bool, part: fn(Self) -> AnyView) -> AnyView {
        self.part_while(Memo::new(move |_| is_wanted(self)), part)
    }

    /// A part of the page that is there only while its control is.
    pub fn if_shown(self, control: Control, part: fn(Self) -> AnyView) -> AnyView {
        self.part_while(Memo::new(move |_| self.shows(control)), part)
    }

    fn part_while(self, is_shown: Memo<bool>, part: fn(Self) -> AnyView) -> AnyView {
        (move || is_shown.get().then(|| untrack(|| part(self)))).into_any()
    }
}
