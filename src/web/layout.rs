//! Which parts of the page show, and how large. An address, a lesson or an assignment may leave
//! some out; see `docs/teaching.md`.

use enum_map::EnumMap;
use leptos::prelude::*;

use super::app::App;
use super::browser;
use super::work::storage;
use crate::teaching::Control;

/// How much larger everything is for a projector. `layout.css` has the same number.
const LARGE_SCALE: f32 = 1.3;

/// What the address asks for, before its `#`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Framing {
    /// It is inside someone else's page, so it has no header, and leaves saved work alone.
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

impl App {
    pub fn shows(self, control: Control) -> bool {
        !self.framing.hidden[control] && self.study.shows(control)
    }

    /// A part of the page that is there only while its control is. It is not built again in between.
    pub fn if_shown(self, control: Control, part: fn(Self) -> AnyView) -> AnyView {
        let is_shown = Memo::new(move |_| self.shows(control));
        (move || is_shown.get().then(|| untrack(|| part(self)))).into_any()
    }

    /// What the canvas multiplies its pixels by.
    pub fn scale(self) -> f32 {
        if self.is_large.get_untracked() { LARGE_SCALE } else { 1.0 }
    }

    pub fn toggle_large_text(self) {
        self.is_large.update(|is_large| *is_large = !*is_large);
        storage::save_large_text(self.is_large.get_untracked());
        self.refresh();
    }
}
