//! Working on a run: going back and forth in it, editing it, and holding another beside it.
//!
//! ```
//! use arbiter_arena::scenario::Scenario;
//! use arbiter_arena::session::Timeline;
//!
//! let mut timeline = Timeline::new(Scenario::builtin("void-zone")?);
//! let early = timeline.seek(50).checksum();
//! timeline.seek(600);
//! assert_eq!(timeline.seek(50).checksum(), early);
//! # Ok::<(), arbiter_arena::scenario::InputError>(())
//! ```

mod checkpoints;
mod editing;
mod history;
mod timeline;
mod version;

pub(crate) use editing::{Session, Since};
pub use timeline::Timeline;
pub(crate) use version::Version;

#[cfg(test)]
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod tests;
