//! The workspace, used as the page uses it, in a browser that is only memory.

#![cfg(not(target_arch = "wasm32"))]
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod browser;
mod edits;
mod first_screen;
mod lab;
mod loading;
mod references;
mod relevance;
mod saved_work;
mod tab;
mod tasks;
mod walk;
mod workbench;
