//! What the user has selected.

use arbiter_arena::world::Name;
use leptos::prelude::*;

use crate::drawing::selection::Selection;

#[derive(Clone, Copy)]
pub struct Selected {
    pub item: RwSignal<Option<Selection>>,
    /// The bot that the panels explain: the last one to have been selected.
    pub bot: RwSignal<Option<Name>>,
    /// The death whose recap is open: its bot, and the tick at which it shows.
    pub death: RwSignal<Option<(Name, u32)>>,
}

impl Selected {
    pub fn new() -> Self {
        Self { item: RwSignal::new(None), bot: RwSignal::new(None), death: RwSignal::new(None) }
    }
}
