//! The workspace and its parts. Their public methods only read; whatever changes them is a command.

mod attempts;
pub mod lab;
pub mod layout;
pub mod mark_sheet;
pub mod notices;
pub(crate) mod opponent;
pub mod playback;
pub mod relevance;
pub mod runs;
pub mod saved_work;
pub mod selection;
pub mod study;
pub mod titles;
pub mod tools;
pub mod trial;
pub mod workbench;
mod workspace;

pub(crate) use workspace::AfterReplay;
pub use workspace::Workspace;
