//! The parts of the page that a lesson or an embedded arena can do without.

use enum_map::Enum;
use serde::Deserialize;
use strum::{Display, EnumString, VariantArray};

/// The names are used in addresses, so they do not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, EnumString, VariantArray, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    /// The scenario's title and description.
    Banner,
    /// Building a scene: the toolbar, dragging in the arena, and the Edit, Scene and Events tabs.
    Tools,
    Settings,
    /// The mode switch, and starting or ending a comparison.
    Compare,
    Clock,
    Lanes,
    Ladder,
    Scores,
    Why,
    Targets,
    History,
    Findings,
    Server,
    Placement,
    Lab,
    Console,
    /// The boss's, the party's and the teams' frames, over the arena.
    Frames,
    Feed,
    /// The brain editor.
    Brain,
}
