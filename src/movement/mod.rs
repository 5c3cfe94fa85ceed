//! The movement arbiter: many systems want to move one bot, and one of them may.
//!
//! Sources submit [`Request`]s. Once a tick the [`Arbiter`] gives each a [`Verdict`] and hands the
//! winner to the [`MotionMaster`], which does the walking. The game supplies the ground through
//! [`Terrain`]; `T` is always the game's own id for a unit. Lengths are in yards, unless
//! [`Rules::scale`] says otherwise.
//!
//! ```
//! use arbiter_arena::movement::{Arbiter, Body, Movement, NamedPriority, OpenGround, Request};
//! use glam::Vec2;
//!
//! let (ground, body) = (OpenGround, Body::new(Vec2::ZERO, 7.0));
//! let mut arbiter = Arbiter::<u32>::default();
//! arbiter.request(Request::named(NamedPriority::BossMechanic, Movement::point(Vec2::X * 9.0)), 0);
//! arbiter.request(Request::named(NamedPriority::Follow, Movement::point(Vec2::Y * 9.0)), 0);
//! arbiter.arbitrate(body, &ground, 0);
//!
//! // Follow asked last, but the dodge outranks it.
//! assert_eq!(arbiter.active().map(|request| request.priority.0), Some(250));
//! assert!(arbiter.advance(body, &ground, 0, 50).to.x > 0.0);
//! ```

mod arbiter;
mod flight;
#[doc(hidden)]
mod geometry;
mod keep_out;
mod ledger;
mod mapper;
mod motion;
mod priority;
mod queue;
mod reach;
mod request;
mod room;
mod rules;
mod scale;
mod shape;
mod source_names;
mod steering;
mod terrain;
mod verdict;

pub use arbiter::Arbiter;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub use geometry::angle_of;
#[doc(hidden)]
pub use geometry::{compass, direction, path_length};
pub(crate) use geometry::{distance_to_segment, tilt};
pub use keep_out::KeepOut;
pub use ledger::{HISTORY_LENGTH, MOST_UNREAD, Statistics};
pub use mapper::{Band, Mapping, MotionMode, MotionPriority, MotionSlot};
pub use motion::{Change, Generator, MotionMaster};
pub use priority::{NamedPriority, Priority, SourceId};
pub use request::{Movement, PathId, Request};
#[cfg(feature = "engine")]
pub(crate) use room::make_room;
pub use rules::Rules;
pub use scale::Scale;
pub use shape::Shape;
pub use source_names::SourceNames;
pub use steering::{Progress, Step};
pub use terrain::{Body, OpenGround, Pose, Restraint, Terrain};
pub use verdict::{Ending, Record, Ruling, Verdict};
