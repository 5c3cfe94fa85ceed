//! Update scheduling: a bot with little going on thinks less often.
//!
//! ```
//! use arbiter_arena::scheduling::Tier;
//!
//! let due = (0..100).filter(|&tick| Tier::Active.is_due(tick, 3)).count();
//! assert_eq!(due, 10);
//! ```

mod tier;

pub use tier::{Activity, Tier};
