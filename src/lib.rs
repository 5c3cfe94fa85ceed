//! Arbiter Arena's engine: a deterministic fight that shows how game bots decide.
//!
//! [`movement`], [`scoring`], [`perception`], [`scheduling`] and [`placement`] are one design each.
//! They know nothing of the game or of each other, so each can be read, or used, alone. [`scenario`] and
//! [`sim`] run the whole sandbox without a browser; [`analysis`] finds what went wrong in a run,
//! [`teaching`] marks one against a goal, [`session`] rewinds it, and [`lab`] runs hundreds.
//! `docs/architecture.md` is the map.
//!
//! The designs' types implement `Serialize` so that a game can checksum them. What they write is
//! not a format, and may change.

// The page is the only reader of some records, so it is the wasm build that finds dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

// Their types are in our signatures, so a caller needs these very versions.
pub use {enum_map, glam};

pub mod movement;
pub mod perception;
pub mod placement;
pub mod scheduling;
pub mod scoring;

#[cfg(feature = "engine")]
mod world;

#[cfg(feature = "engine")]
mod bots;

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

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod web;
