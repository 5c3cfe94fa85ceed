//! Which parts of the page show, and how large. An address, a lesson or an assignment may leave
//! some out; see `docs/teaching.md`.

use arbiter_arena::teaching::Control;
use enum_map::{Enum, EnumMap};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::browser;
use crate::browser::storage::Key;
use crate::browser::storage::Store;

#[derive(Clone, Copy)]
pub struct Layout {
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub mode: RwSignal<Mode>,
    /// What the Show menu has turned off.
    pub is_off: RwSignal<EnumMap<Layer, bool>>,
    /// The ladder shows its quiet sources too.
    pub is_ladder_unfolded: RwSignal<bool>,
    pub are_scores_unfolded: RwSignal<bool>,
    pub plotted: RwSignal<Plotted>,
    /// The timeline shows only the stretch round the present.
    pub is_timeline_zoomed: RwSignal<bool>,
    /// What the Settings dialog is searched for as it opens.
    pub settings_search: RwSignal<String>,
    pub framing: Framing,
    pub is_large: RwSignal<bool>,
}

impl Layout {
    pub fn new() -> Self {
        let framing = Framing::from_address();
        let is_large = framing.is_large || Store::Browser.read(Key::LargeText).unwrap_or(false);
        Self {
            tab: RwSignal::new(Tab::Decisions),
            dialog: RwSignal::new(None),
            mode: RwSignal::new(Store::Tab.read(Key::Mode).unwrap_or(Mode::Watch)),
            is_off: RwSignal::default(),
            is_ladder_unfolded: RwSignal::new(false),
            are_scores_unfolded: RwSignal::new(false),
            plotted: RwSignal::new(Plotted::Scores),
            is_timeline_zoomed: RwSignal::new(false),
            settings_search: RwSignal::default(),
            framing,
            is_large: RwSignal::new(is_large),
        }
    }

    pub fn is_on(self, layer: Layer) -> bool {
        !self.is_off.read()[layer]
    }

    /// What the canvas multiplies its pixels by.
    pub fn scale(self) -> f32 {
        if self.is_large.get_untracked() { LARGE_SCALE } else { 1.0 }
    }
}

/// How much larger everything is for a projector. `layout.css` has the same number.
const LARGE_SCALE: f32 = 1.3;

/// What the address asks for, before its `#`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Framing {
    /// The page is inside someone else's page, so it has no header, and leaves saved work alone.
    pub is_embedded: bool,
    pub is_large: bool,
    pub plays: bool,
    pub hidden: EnumMap<Control, bool>,
}

impl Framing {
    pub fn from_address() -> Self {
        let hide = browser::parameter("hide").unwrap_or_default();
        let is_set = |name| browser::parameter(name).is_some();
        Self {
            is_embedded: is_set("embed"),
            is_large: is_set("large"),
            plays: is_set("play"),
            hidden: EnumMap::from_fn(|it: Control| {
                hide.split(',').any(|name| name.trim().parse() == Ok(it))
            }),
        }
    }

    /// The address from `?` to `#`.
    pub fn query(self) -> String {
        let hidden: Vec<_> =
            self.hidden.iter().filter(|it| *it.1).map(|it| it.0.to_string()).collect();
        let flags = [(self.is_embedded, "embed"), (self.is_large, "large"), (self.plays, "play")];
        let flags = flags.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
        let hide = (!hidden.is_empty()).then(|| format!("hide={}", hidden.join(",")));
        format!("?{}", flags.chain(hide).collect::<Vec<_>>().join("&"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Tab {
    Decisions,
    Brain,
    Why,
    Targets,
    History,
    Edit,
    Findings,
    Death,
    Server,
    Placement,
    Scene,
    Events,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Lessons,
    Lab,
    Share,
    OpenLink,
    SavedWork,
    Settings,
    Strategies,
    Help,
    Gallery,
    Glossary,
    Manual,
}

/// What the page is being used for. It is stored, so the names do not change.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Watch,
    Scene,
    Brain,
}

/// A part of the view that can be turned off.
#[derive(Clone, Copy, PartialEq, Enum, VariantArray)]
pub enum Layer {
    Frames,
    Feed,
    Blows,
    Spots,
    Plot,
    SidePanel,
    /// The camera frames the action, and not the whole arena.
    Following,
}

/// What the plot under the timeline shows of the watched bot.
#[derive(Clone, Copy, PartialEq)]
pub enum Plotted {
    Scores,
    Health,
    /// An index into `Input::plain`.
    Input(usize),
}

impl Mode {
    /// The tab that it opens on.
    pub fn tab(self) -> Tab {
        match self {
            Self::Watch => Tab::Decisions,
            Self::Scene => Tab::Scene,
            Self::Brain => Tab::Brain,
        }
    }
}

impl Tab {
    /// The tab shows if any of these does.
    pub fn controls(self) -> &'static [Control] {
        match self {
            Self::Decisions => &[Control::Ladder, Control::Scores],
            Self::Brain => &[Control::Brain],
            Self::Why => &[Control::Why],
            Self::Targets => &[Control::Targets],
            Self::History => &[Control::History],
            Self::Findings | Self::Death => &[Control::Findings],
            Self::Server => &[Control::Server],
            Self::Placement => &[Control::Placement],
            Self::Edit | Self::Scene | Self::Events => &[Control::Tools],
        }
    }

    pub fn with(control: Control) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|tab| tab.controls().contains(&control))
    }
}
