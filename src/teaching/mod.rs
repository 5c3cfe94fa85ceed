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

#[doc(hidden)]
mod control;
mod cue;
#[doc(hidden)]
mod glossary;
mod hand_in;
mod lesson;
mod link_search;
mod mail;
mod markdown;
mod marking;
#[doc(hidden)]
mod script;

#[doc(hidden)]
pub use control::PageControl;
#[doc(hidden)]
pub use glossary::GlossaryTerm;
#[doc(hidden)]
pub use hand_in::{drop_repeated_answers, revision_remark};
pub use hand_in::{read_answers, read_link, read_links};
pub use lesson::Lesson;
#[doc(hidden)]
pub use lesson::LessonTopic;
pub(crate) use link_search::{Linked, links_in};
#[doc(hidden)]
pub use markdown::{manual_to_html, to_html};
#[doc(hidden)]
pub use marking::Marking;
pub use marking::{Mark, Outcome, mark};
#[doc(hidden)]
pub use script::LessonScript;
