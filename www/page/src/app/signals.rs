//! The parts of the workspace that many views follow. Each is a memo, so it cannot be written, and
//! wakes its readers only when it has changed.

use arbiter_arena::scenario::Facet;
use arbiter_arena::teaching::Lesson;
use arbiter_arena::world::Name;
use arena_workspace::saved::work::LessonStep;
use arena_workspace::state::layout::{Dialog, Framing, PageMode, Tab, Toggle};
use arena_workspace::state::notices::Notice;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::state::study::StudyTask;
use arena_workspace::state::tools::{Brush, Tool};
use enum_map::EnumMap;
use leptos::prelude::*;

use super::runs::RunReader;

/// How much larger everything is for a projector. `layout.css` has the same number.
const LARGE_SCALE: f32 = 1.3;

pub struct PlaybackSignals {
    /// It follows every frame.
    pub tick: Memo<u32>,
    pub is_playing: Memo<bool>,
}

pub struct SelectionSignals {
    pub item: Memo<Option<SelectedItem>>,
    pub bot: Memo<Option<Name>>,
    pub death: Memo<Option<(Name, u32)>>,
    pub tool: Memo<Tool>,
    pub brush: Memo<Brush>,
}

pub struct LayoutSignals {
    pub framing: Framing,
    pub mode: Memo<PageMode>,
    pub tab: Memo<Tab>,
    pub dialog: Memo<Option<Dialog>>,
    pub notice: Memo<Option<Notice>>,
    pub is_overlaid: Memo<bool>,
    pub is_building: Memo<bool>,
    pub is_calm: Memo<bool>,
    toggles: EnumMap<Toggle, Memo<bool>>,
}

/// A task comes and goes only as something is opened, so its readers follow the count of openings.
pub struct StudySignals {
    pub step: Memo<LessonStep>,
    openings: Memo<u32>,
    runs: RunReader,
}

/// Which curve of the brain editor is being worked on. It concerns only that editor, so it is no
/// part of the workspace.
#[derive(Clone, Copy, Default)]
pub struct CurveFocus {
    /// The curve that is drawn large.
    pub open: RwSignal<CurveId>,
    /// The index of its point that was last taken hold of.
    pub point: RwSignal<usize>,
    /// While a point is dragged: the ends of the curve's axis, which stay put meanwhile.
    pub drag: StoredValue<Option<[f32; 2]>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CurveId {
    /// By its place among the open ability's considerations, those of its categories last.
    Ability(usize),
    Rule(usize),
    Spot(usize),
    Target(usize),
}

impl Default for CurveId {
    fn default() -> Self {
        Self::Ability(0)
    }
}

impl PlaybackSignals {
    pub(super) fn new(runs: RunReader) -> Self {
        Self {
            tick: runs.derive_each_frame(|workspace| workspace.runs.run().tick()),
            is_playing: runs.derive_each_frame(|workspace| workspace.playback.is_playing),
        }
    }
}

impl SelectionSignals {
    pub(super) fn new(runs: RunReader) -> Self {
        Self {
            item: runs.derive_from_workspace(|workspace| workspace.selected.item.clone()),
            bot: runs.derive_from_workspace(|workspace| workspace.selected.bot.clone()),
            death: runs.derive_from_workspace(|workspace| workspace.selected.death.clone()),
            tool: runs.derive_from_workspace(|workspace| workspace.tool),
            brush: runs.derive_from_workspace(|workspace| workspace.brush.clone()),
        }
    }

    /// The name of the entity that is selected, if one is.
    pub fn name(&self) -> Option<Name> {
        match self.item.get()? {
            SelectedItem::Entity(name) => Some(name),
            SelectedItem::Event(_) => None,
        }
    }
}

impl LayoutSignals {
    pub(super) fn new(runs: RunReader, framing: Framing) -> Self {
        Self {
            framing,
            mode: runs.derive_from_workspace(|workspace| workspace.layout.mode),
            tab: runs.derive_from_workspace(|workspace| workspace.layout.tab),
            dialog: runs.derive_from_workspace(|workspace| workspace.layout.dialog),
            notice: runs.derive_from_workspace(|workspace| workspace.notices.current.clone()),
            is_overlaid: runs.derive_from_workspace(|workspace| workspace.runs.is_overlaid),
            is_building: runs.derive_from_workspace(|workspace| workspace.is_building()),
            is_calm: runs.derive_from_workspace(|workspace| workspace.layout.is_calm),
            toggles: EnumMap::from_fn(|toggle| {
                runs.derive_from_workspace(move |workspace| workspace.layout.is_on[toggle])
            }),
        }
    }

    pub fn is_on(&self, toggle: Toggle) -> bool {
        self.toggles[toggle].get()
    }

    /// What the canvas multiplies its pixels by.
    pub fn scale(&self) -> f32 {
        if self.toggles[Toggle::LargeText].get_untracked() { LARGE_SCALE } else { 1.0 }
    }
}

impl StudySignals {
    pub(super) fn new(runs: RunReader) -> Self {
        Self {
            step: runs.derive_from_workspace(|workspace| workspace.study.step),
            openings: runs.derive_from_workspace(|workspace| workspace.saved.openings),
            runs,
        }
    }

    pub fn task(&self) -> Option<StudyTask> {
        self.openings.track();
        self.runs.read(|workspace| workspace.study.task.clone())
    }

    pub fn has_task(&self) -> bool {
        self.task().is_some()
    }

    pub fn lesson(&self) -> Option<&'static Lesson> {
        self.task()?.lesson
    }

    pub fn allows(&self, facet: &Facet) -> bool {
        self.track_permissions();
        self.runs.read(|workspace| workspace.study.allows(facet))
    }

    /// Follows all that decides what a task shows and allows.
    pub fn track_permissions(&self) {
        self.openings.track();
        self.step.track();
    }
}
