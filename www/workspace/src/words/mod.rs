//! The scenario's terms in plain words, beside the engine's.

mod measures;
mod scene;
mod server;
mod settings;

pub use arbiter_arena::analysis::words::*;
pub use measures::*;
pub use scene::*;
pub use server::*;
pub use settings::*;
