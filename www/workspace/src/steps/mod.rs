//! The steps that several commands, or the dispatcher, have in common.

pub mod editing;
pub mod navigating;
pub mod opening;
pub mod refreshing;
pub mod refusing;
pub mod replaying;
pub mod saving;
pub mod showing;

/// An error means that nothing was done, and says why.
pub type Handled = Result<(), arbiter_arena::scenario::InputError>;
