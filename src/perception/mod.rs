//! Snapshot target scanning: bots look at a recent copy of the world, never at the world itself.
//!
//! The game publishes copies of its units to a [`SnapshotGrid`]. A [`Scanner`] filters and ranks
//! them and returns ids, which the game must resolve again: the unit may have died since.
//!
//! ```
//! use arbiter_arena::perception::{Contact, Scanner, SnapshotGrid, Team};
//! use glam::Vec2;
//!
//! let bot = Contact::new(0, Vec2::ZERO, Team(0));
//! let wolf = Contact::new(1, Vec2::X * 5.0, Team(1));
//! let mut ogre = Contact::new(2, Vec2::X * 20.0, Team(1));
//! ogre.elite = true;
//!
//! let mut snapshots = SnapshotGrid::default();
//! snapshots.write([bot, wolf, ogre]);
//! snapshots.swap();
//!
//! let scanner = Scanner::new(bot, 30.0);
//! assert_eq!(scanner.nearest(snapshots.published()), Some(1));
//! assert_eq!(scanner.best(snapshots.published()), Some(2));
//! ```

mod blacklist;
mod contact;
mod grid;
mod scanner;
mod snapshot;

pub use blacklist::Blacklist;
pub use contact::{Contact, GroupId, Team, Victim};
pub use grid::{Grid, Located};
pub use scanner::{Filter, Scanner, Sighting, TargetPriority};
pub use snapshot::SnapshotGrid;
