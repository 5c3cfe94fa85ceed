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

mod control;
mod hand_in;
mod lesson;
mod mail;
mod markdown;
mod marking;
mod script;

pub(crate) use control::Control;
pub use hand_in::{read_answers, read_link, read_links};
pub use lesson::Lesson;
pub(crate) use markdown::to_html;
pub(crate) use marking::Marking;
pub use marking::{Mark, Outcome, mark};
pub(crate) use script::Script;
