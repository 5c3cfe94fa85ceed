//! Which parts of the page show. An address, a lesson or an assignment may leave some out; see
//! `docs/teaching.md`.

use arbiter_arena::teaching::PageControl;
use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::host::Store;
use crate::saved::storage::{Storage, StorageKey};

pub struct PageLayout {
    pub framing: Framing,
    pub mode: PageMode,
    pub tab: Tab,
    pub dialog: Option<Dialog>,
    pub is_on: EnumMap<Toggle, bool>,
    /// The first screen leaves out the [`DETAILS`], until any tab or other work is opened.
    pub is_calm: bool,
    pub plotted: Plotted,
    /// What the Settings dialog is searched for as it opens.
    pub settings_search: String,
    /// The page of `docs/` that the manual opens on, without its `.md`. `None` is its contents.
    pub manual_page: Option<String>,
}

const DETAILS: [Toggle; 5] =
    [Toggle::SidePanel, Toggle::Plot, Toggle::Frames, Toggle::Feed, Toggle::Spots];

/// A part of the view that is turned on and off.
#[derive(Clone, Copy, Debug, PartialEq, Enum, VariantArray)]
pub enum Toggle {
    Frames,
    Feed,
    Blows,
    Spots,
    Plot,
    SidePanel,
    /// The camera frames the action, and not the whole arena.
    Following,
    /// The timeline shows only the stretch round the present.
    ZoomedTimeline,
    Console,
    /// The ladder shows its quiet sources too.
    QuietSources,
    AllScores,
    BehaviourTree,
    BrainAsText,
    LargeText,
}

impl PageLayout {
    pub(crate) fn load(storage: &Storage, framing: Framing) -> Self {
        use Toggle::*;
        let is_large = storage.read(Store::Browser, StorageKey::LargeText).unwrap_or(false);
        let is_on = EnumMap::from_fn(|toggle| match toggle {
            Frames | Feed | Blows | Spots | Plot | SidePanel | Following => true,
            ZoomedTimeline | Console | QuietSources | AllScores | BehaviourTree | BrainAsText => {
                false
            }
            LargeText => framing.is_large || is_large,
        });
        Self {
            framing,
            mode: storage.read(Store::Tab, StorageKey::Mode).unwrap_or(PageMode::Watch),
            tab: Tab::Decisions,
            dialog: None,
            is_on,
            is_calm: false,
            plotted: Plotted::Scores,
            settings_search: String::new(),
            manual_page: None,
        }
    }

    pub(crate) fn open_tab(&mut self, tab: Tab) {
        self.set_calm(false);
        self.tab = tab;
        self.is_on[Toggle::SidePanel] = true;
    }

    pub(crate) fn set_calm(&mut self, is_calm: bool) {
        if std::mem::replace(&mut self.is_calm, is_calm) != is_calm {
            DETAILS.into_iter().for_each(|toggle| self.is_on[toggle] = !is_calm);
        }
    }
}

/// What the address asks for, before its `#`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Framing {
    /// The page is inside someone else's page, so it has no header, and leaves saved work alone.
    pub is_embedded: bool,
    pub is_large: bool,
    pub plays: bool,
    pub hidden: EnumMap<PageControl, bool>,
}

impl Framing {
    /// `parameter` gives the value that the address has under a name.
    pub fn from_address(parameter: impl Fn(&str) -> Option<String>) -> Self {
        let hide = parameter("hide").unwrap_or_default();
        let is_set = |name| parameter(name).is_some();
        Self {
            is_embedded: is_set("embed"),
            is_large: is_set("large"),
            plays: is_set("play"),
            hidden: EnumMap::from_fn(|it: PageControl| {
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageMode {
    Watch,
    Scene,
    Brain,
}

/// What the plot under the timeline shows of the watched bot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plotted {
    Scores,
    Health,
    /// An index into `Input::plain`.
    Input(usize),
}

impl PageMode {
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
    pub fn controls(self) -> &'static [PageControl] {
        match self {
            Self::Decisions => &[PageControl::Ladder, PageControl::Scores],
            Self::Brain => &[PageControl::Brain],
            Self::Why => &[PageControl::Why],
            Self::Targets => &[PageControl::Targets],
            Self::History => &[PageControl::History],
            Self::Findings | Self::Death => &[PageControl::Findings],
            Self::Server => &[PageControl::Server],
            Self::Placement => &[PageControl::Placement],
            Self::Edit | Self::Scene | Self::Events => &[PageControl::Tools],
        }
    }

    pub fn with(control: PageControl) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|tab| tab.controls().contains(&control))
    }
}
