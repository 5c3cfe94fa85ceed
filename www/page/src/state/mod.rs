//! The page's state, split by subject. Each part is a set of handles, and is cheap to copy.

pub mod app;
pub mod brain;
pub mod lab;
pub mod layout;
pub mod playback;
pub mod runs;
pub mod scripts;
pub mod selected;
pub mod study;
pub mod titles;
pub mod tools;
pub mod work;

pub use app::App;
pub use layout::{Dialog, Framing, Layer, Mode, Plotted, Tab};
pub use playback::SPEEDS;
pub use runs::Runs;
pub use selected::Selected;
pub use tools::{Brush, Gait};
