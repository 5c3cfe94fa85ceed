//! Lessons and assignments, and the marking of answers to them; see `docs/teaching.md`.
//!
//! ```
//! use arbiter_arena::teaching::{Lesson, mark};
//!
//! let lesson = Lesson::named("last-call-wins")?;
//! let mut answer = lesson.start();
//! assert!(!mark(&lesson.start(), &answer)?.passed);
//! answer.set("movement.mode", "arbiter")?;
//! assert!(mark(&lesson.start(), &answer)?.passed);
//! # Ok::<(), arbiter_arena::scenario::InputError>(())
//! ```

#[cfg(feature = "unstable")]
mod control;
#[cfg(feature = "unstable")]
mod cue;
#[cfg(feature = "unstable")]
mod glossary;
mod hand_in;
mod lesson;
mod link_search;
mod mail;
#[cfg(feature = "unstable")]
mod markdown;
mod marking;
#[cfg(feature = "unstable")]
mod script;

#[cfg(feature = "unstable")]
pub use control::Control;
#[cfg(feature = "unstable")]
pub use glossary::Term;
#[doc(hidden)]
pub use hand_in::{drop_repeated_answers, revision_remark};
pub use hand_in::{read_answers, read_link, read_links};
pub use lesson::Lesson;
pub(crate) use link_search::{Linked, links_in};
#[cfg(feature = "unstable")]
pub use markdown::{manual_to_html, to_html};
#[cfg(feature = "unstable")]
pub use marking::Marking;
pub use marking::{Mark, Outcome, mark};
#[cfg(feature = "unstable")]
pub use script::Script;
