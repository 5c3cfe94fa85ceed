//! Which parts of the page show, and how large. An address, a lesson or an assignment may leave
//! some out; see `docs/teaching.md`.

use arbiter_arena::teaching::Control;
use enum_map::EnumMap;
use leptos::prelude::*;
use strum::{Display, VariantArray};

use crate::browser;
use crate::browser::storage::Key;
use crate::browser::storage::Store;

#[derive(Clone, Copy)]
pub struct Layout {
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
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
            framing,
            is_large: RwSignal::new(is_large),
        }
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
    Why,
    Targets,
    History,
    Edit,
    Findings,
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
}

impl Tab {
    /// The tab shows if any of these does.
    pub fn controls(self) -> &'static [Control] {
        match self {
            Self::Decisions => &[Control::Ladder, Control::Scores],
            Self::Why => &[Control::Why],
            Self::Targets => &[Control::Targets],
            Self::History => &[Control::History],
            Self::Findings => &[Control::Findings],
            Self::Server => &[Control::Server],
            Self::Placement => &[Control::Placement],
            Self::Edit | Self::Scene | Self::Events => &[Control::Tools],
        }
    }

    pub fn with(control: Control) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|tab| tab.controls().contains(&control))
    }
}
