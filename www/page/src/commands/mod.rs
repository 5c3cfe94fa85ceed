//! All that changes the state. Commands are methods of `App`, since most touch several parts.

pub mod backup;
pub mod brains;
pub mod comparing;
pub mod drafts;
pub mod editing;
pub mod files;
pub mod lab;
pub mod navigating;
pub mod opening;
pub mod playback;
pub mod saving;
pub mod scripts;
pub mod selecting;
pub mod tasks;
pub mod viewing;
