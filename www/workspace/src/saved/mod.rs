//! The formats in which work is stored, and the shelf that holds it; see `docs/page.md`.
//! Every name that is written to storage is a released format, and does not change.

pub mod backup;
pub mod entries;
pub mod progress;
pub mod shelf;
pub mod storage;
pub mod work;
