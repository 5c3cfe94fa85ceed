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
#[doc(hidden)]
mod editing;
mod history;
mod scripts;
mod timeline;
#[doc(hidden)]
mod version;

#[doc(hidden)]
pub use editing::{Session, Since};
#[doc(hidden)]
pub use scripts::Recording;
pub use timeline::Timeline;
#[doc(hidden)]
pub use version::Version;

#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;
