//! What the user has selected.

use arbiter_arena::world::Name;

/// What can be selected, in the arena or in a list.
#[derive(Clone, Debug, PartialEq)]
pub enum SelectedItem {
    Entity(Name),
    /// An index into the scenario's events.
    Event(usize),
}

/// Its names follow a renaming.
#[derive(Default)]
pub struct Selected {
    pub item: Option<SelectedItem>,
    /// The bot that the panels explain: the last one to have been selected.
    pub bot: Option<Name>,
    /// The death whose recap is open: its bot, and the tick at which it shows.
    pub death: Option<(Name, u32)>,
    /// The index of the rule that is open in the brain editor.
    pub rule: usize,
    /// The slot of the ability that is open there, once the user has chosen one.
    pub ability: Option<usize>,
}
