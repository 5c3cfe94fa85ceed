//! What the user is working on, and all that changes it, without a browser.
//!
//! The page reads a [`Workspace`], and changes it only through [`Workspace::apply`], which takes a
//! [`Command`] and gives back [`Effects`]. To follow an edit, begin at `dispatch.rs`.
//!
//! A module uses only those that are declared before it.

#![allow(missing_docs, reason = "only the page uses this crate")]

pub mod host;

pub mod effects;

pub mod words;

pub mod saved;

pub mod state;

mod steps;

pub mod commands;

mod dispatch;

pub use commands::Command;
pub use effects::Effects;
pub use state::Workspace;
