//! What can be selected, in the arena or in a list.

use arbiter_arena::world::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Thing(Name),
    /// An index into the scenario's events.
    Event(usize),
}
