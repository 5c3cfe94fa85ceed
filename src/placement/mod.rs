//! Sealed placement: putting a unit somewhere, when the facts may change before the ground is ready.
//!
//! An operation is [accepted](Placer::accept), [prepared](Placer::prepare), [sealed](Placer::seal)
//! and [committed](Placer::commit). Only the last step has an effect, and only with a command that
//! was sealed after the last change to anything that it was made from.
//!
//! ```
//! use arbiter_arena::glam::Vec2;
//! use arbiter_arena::placement::{
//!     Authority, Block, Change, Frame, OpenGround, Placer, Position, Refusal, Resolution,
//! };
//!
//! let mut placer = Placer::new(Block::MIDDLE);
//! let place = Position::from_world(Vec2::new(40.0, 30.0), Block::MIDDLE).expect("it is on the map");
//! placer.accept("Mage", Frame::new(place));
//! let stale = placer.seal(placer.prepare(&"Mage", Resolution::Absent)?)?;
//!
//! placer.note_change(&"Mage", Change::Velocity([1.0, 0.0, 0.0].into()));
//! let refusal = placer.commit(&"Mage", &stale, &mut OpenGround);
//! assert_eq!(refusal, Err(Refusal::Stale(Authority::Velocity)));
//!
//! let fresh = placer.seal(placer.prepare(&"Mage", Resolution::Absent)?)?;
//! assert!(placer.commit(&"Mage", &fresh, &mut OpenGround).is_ok());
//! # Ok::<(), Refusal>(())
//! ```
//!
//! # The contract
//!
//! Each rule has its test, named in brackets, in `tests/native/placement/`.
//!
//! - The accepted frame is captured whole, and a host cannot put another position in its place
//!   (`the_accepted_position_is_the_one_that_is_committed`).
//! - World coordinates are offsets from the live centre; cell, height and rotation pass through
//!   (`world_coordinates_follow_the_live_centre`).
//! - Cells are 24 yd, and 8 × 8 make a block (`cells_are_numbered_by_column_and_row`).
//! - A resolution is bound to the unit's own setup; an unavailable one can be retried; absent needs
//!   no setup (`a_resolution_has_to_be_of_the_units_own_setup`).
//! - An empty setup is not an absent one: its step heights are scaled
//!   (`an_empty_setup_keeps_its_scaled_steps`).
//! - All spheres are kept, in order, and two are used; without any, the dummy is
//!   (`all_spheres_are_kept_and_two_are_used`).
//! - Scale is physics, else spawn, else 1; zero and negatives stay; an absent setup ignores it
//!   (`scale_has_its_precedence`).
//! - Flags are the classifications alone; ethereal and step-down are apart
//!   (`only_classifications_become_flags`).
//! - Hand-made, stale, replaced and equal-valued commands fail
//!   (`only_the_sealed_command_commits_and_only_once`).
//! - Five kinds of change send a wait back to preparation; the others end it
//!   (`each_change_during_a_wait_has_its_effect`).
//! - Preparing changes nothing (`preparing_changes_nothing`).
//! - A legacy operation needs no seal until it gains authority, and then always does
//!   (`a_legacy_operation_is_promoted_for_good`).
//! - An authority entry dies with its operation, in each of six ways
//!   (`an_authority_entry_dies_with_its_operation`).
//! - Preparation checks the frame, the spheres in use, the steps and the search; the legacy check
//!   is laxer (`preparation_checks_what_will_be_used`).
//! - A blocked spot slides, then scatters, then fails with its reason
//!   (`a_blocked_spot_slides_then_scatters_then_fails`).
//! - No sequence of changes commits a stale command, or leaves an entry behind
//!   (`no_sequence_commits_a_stale_command`).

mod command;
mod frame;
mod mover;
mod placer;
mod position;
mod search;

pub use command::{Command, OperationId, Prepared, Refusal};
pub use frame::{Authority, Change, Description, Frame, PhysicsState, SetupId};
pub use mover::{Flags, Mover, Resolution, Setup, Sphere};
pub use placer::{Commit, Placer, Stage};
pub use position::{Block, CELL_SIZE, CellId, Position};
pub use search::{Landing, Obstacle, OpenGround, Search, Terrain, Way};
