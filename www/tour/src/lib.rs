//! The tour's figures. Its prose and its controls are in `site/index.html`.
//!
//! Each figure runs the toy world of one of the library's examples, and describes every frame as
//! plain data. Only `browser` knows the DOM.

#![cfg(any(test, target_arch = "wasm32"))]

#[cfg(target_arch = "wasm32")]
mod browser;
mod chapters;
mod figure;
mod picture;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
