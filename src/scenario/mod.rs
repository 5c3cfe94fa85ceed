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

#[doc(hidden)]
mod assignment;
mod brains;
mod builtin;
mod check;
mod conf;
mod edit;
mod encoding;
#[doc(hidden)]
mod entity;
mod error;
#[doc(hidden)]
mod event;
#[doc(hidden)]
mod facets;
#[doc(hidden)]
mod file;
mod format;
mod goal;
mod json;
#[doc(hidden)]
mod layer;
pub mod limits;
mod link;
#[doc(hidden)]
mod measure;
mod names;
mod packing;
#[doc(hidden)]
mod patch;
#[doc(hidden)]
mod permissions;
mod profile;
mod ranges;
mod references;
mod rewriting;
mod scene;
mod schema;
mod settings;
mod settings_table;
mod versions;
mod vocabulary;

#[doc(hidden)]
pub use assignment::{Assignment, Threshold, covers};
pub use brains::BrainFile;
#[doc(hidden)]
pub use brains::{Bots, Draft, ScriptSpec, TacticsHome, TextKind};
#[doc(hidden)]
pub use brains::{BrainChoice, BrainKey, BrainSpec};
pub use conf::{Caveats, Conf, Fate, Note};
#[doc(hidden)]
pub use encoding::decode;
#[doc(hidden)]
pub use entity::{BotSpec, EnemySpec, EntityKind, EntitySpec, HazardSpec, MarkerSpec, WallSpec};
pub use error::InputError;
pub(crate) use error::nearest;
#[doc(hidden)]
pub use event::{Event, EventAction, Order, OrderGoal, PrioritySpec};
#[doc(hidden)]
pub use facets::{Facet, FacetPart};
#[doc(hidden)]
pub use file::{FileKind, check_size};
pub use format::Scenario;
#[doc(hidden)]
pub use format::{Document, Point, narrow};
#[doc(hidden)]
pub use goal::SceneGoal;
#[doc(hidden)]
pub use json::is_object;
pub(crate) use json::object_length;
#[doc(hidden)]
pub use layer::{Layer, SettingHistories};
pub use link::Link;
#[doc(hidden)]
pub use link::{Attempt, Comparison, Pane};
#[doc(hidden)]
pub use measure::Measure;
#[doc(hidden)]
pub use names::EntityId;
#[doc(hidden)]
pub use packing::{pack, unpack};
#[doc(hidden)]
pub use patch::Patch;
pub use profile::Profile;
#[doc(hidden)]
pub use profile::term;
pub(crate) use rewriting::as_written;
#[doc(hidden)]
pub use schema::json_schema;
pub use settings::{SettingValue, Settings};
pub use settings_table::{Setting, SettingKind};
