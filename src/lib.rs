//! Arbiter Arena's engine: a deterministic fight that shows how game bots decide.
//!
//! [`movement`], [`scoring`], [`perception`], [`scheduling`] and [`placement`] are one design each.
//! They know nothing of the game or of each other, so each can be read, or used, alone. [`scenario`] and
//! [`sim`] run the whole sandbox without a browser; [`analysis`] finds what went wrong in a run,
//! [`teaching`] marks one against a goal, [`session`] rewinds it, and [`lab`] runs hundreds.
//! `docs/architecture.md` is the map.
//!
//! Without its default features, the crate is the five designs alone; see `docs/library.md`. With
//! `serde`, their types implement `Serialize` so that a game can checksum them. What they write is
//! not a format, and may change.
//!
//! What these pages do not show is public only for this project's own page. Any release may change it.

// Their types are in our signatures, so a caller needs these very versions.
pub use {enum_map, glam};

pub mod movement;
pub mod perception;
pub mod placement;
pub mod scheduling;
pub mod scoring;

#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod sorting;

#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod world;

#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod bots;

#[cfg(feature = "engine")]
pub mod scenario;

#[cfg(feature = "engine")]
pub mod sim;

#[cfg(feature = "engine")]
pub mod analysis;

#[cfg(feature = "engine")]
pub mod teaching;

#[cfg(feature = "engine")]
pub mod session;

#[cfg(feature = "engine")]
pub mod lab;

/// Has `cargo test` run the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;
