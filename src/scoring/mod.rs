//! Utility scoring: give every action a number, and take the highest.
//!
//! The [`formulas`] turn a situation into a value from 0 to 1 in each [`Category`]. An action's
//! [`Evaluator`]s say how much of each it can claim, and its [`Consideration`]s how much it is
//! wanted just now. A [`Scorer`] multiplies those values by
//! weight, role and context, and a behaviour tree ([`Node`]) picks among the totals.
//!
//! ```
//! use arbiter_arena::scoring::{Category, Context, Curve, Role, Values, Weights};
//!
//! let scorer = Weights::default().scorer(Role::Healer, Context::DungeonBoss, Curve::Linear);
//! let mut heal = Values::default();
//! heal[Category::GroupProtection] = 0.7;
//! heal[Category::Resource] = 0.6;
//! assert_eq!(scorer.total(&heal).round(), 477.0);
//! ```

mod consideration;
mod evaluator;
pub mod formulas;
mod response;
#[cfg(feature = "serde")]
mod response_format;
mod scorer;
mod tree;
mod weights;

pub use consideration::{Consideration, combine};
pub use evaluator::Evaluator;
pub use response::{CurveError, MOST_POINTS, ResponseCurve, ResponseShape};
pub use scorer::{Curve, Scorer, Term, Values};
pub use tree::{Agent, Node, Selection, Status};
pub use weights::{Category, Context, Role, Weights};
