//! A run's whole input: the scene, the events and the settings, as a file or as a link.
//!
//! A [`Scenario`] can only be had by reading one, so every one in existence is valid.
//!
//! ```
//! use arbiter_arena::scenario::Scenario;
//!
//! let text = r#"{"version": 1, "bots": [{"name": "Ada", "class": "mgae", "at": [0, 0]}]}"#;
//! let error = Scenario::from_json(text).unwrap_err();
//! assert_eq!(error.place, "bots[0].class");
//! assert!(error.cause.contains(r#"did you mean "mage"?"#));
//! ```

mod assignment;
mod brains;
mod builtin;
mod check;
mod conf;
#[cfg(feature = "unstable")]
mod edit;
mod encoding;
mod error;
mod event;
mod facets;
mod file;
mod format;
mod json;
#[cfg(feature = "unstable")]
mod layer;
pub mod limits;
mod link;
mod measure;
mod names;
mod packing;
mod patch;
mod permissions;
mod profile;
mod ranges;
mod rewriting;
mod scene;
mod settings;
mod settings_table;
mod thing;
#[cfg(feature = "unstable")]
mod versions;

#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use assignment::{Assignment, Threshold, covers};
pub use brains::BrainFile;
#[cfg(feature = "unstable")]
pub use brains::{Bots, Draft, ScriptSpec, TextKind, Vocabulary};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use brains::{BrainChoice, BrainKey, BrainSpec};
pub use conf::{Caveats, Conf, Fate, Note};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use encoding::decode;
pub use error::InputError;
pub(crate) use error::nearest;
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use event::{Action, Event, Goal, Order, PrioritySpec};
#[cfg(feature = "unstable")]
pub use facets::{Facet, Part};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use file::{FileKind, check_size};
pub use format::Scenario;
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use format::{Document, Point, narrow};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use json::is_object;
pub(crate) use json::object_length;
#[cfg(feature = "unstable")]
pub use layer::{Layer, SettingHistories};
pub use link::Link;
#[cfg(feature = "unstable")]
pub use link::{Attempt, Comparison, Pane};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use measure::Measure;
#[cfg(feature = "unstable")]
pub use packing::{pack, unpack};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use patch::Patch;
pub use profile::Profile;
#[cfg(feature = "unstable")]
pub use profile::term;
pub(crate) use rewriting::as_written;
pub use settings::{SettingValue, Settings};
pub use settings_table::{Setting, SettingKind};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use thing::{BotSpec, EnemySpec, HazardSpec, MarkerSpec, Thing, WallSpec};
