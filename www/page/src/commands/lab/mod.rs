//! The lab's commands.

pub mod batches;
pub mod files;
