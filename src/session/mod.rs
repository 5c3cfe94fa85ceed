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
#[cfg(feature = "unstable")]
mod editing;
#[cfg(feature = "unstable")]
mod history;
#[cfg(feature = "unstable")]
mod scripts;
mod timeline;
#[cfg(feature = "unstable")]
mod version;

#[cfg(feature = "unstable")]
pub use editing::{Session, Since};
#[cfg(feature = "unstable")]
pub use scripts::Recording;
pub use timeline::Timeline;
#[cfg(feature = "unstable")]
pub use version::Version;

#[cfg(all(test, feature = "unstable", not(target_arch = "wasm32")))]
pub(crate) mod tests;
