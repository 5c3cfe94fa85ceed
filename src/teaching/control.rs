//! The parts of the page that a lesson or an embedded arena can do without.

use enum_map::Enum;
use serde::Deserialize;
use strum::{Display, EnumString, VariantArray};

use crate::scenario::{Assignment, Facet, FacetPart};

/// The names are used in addresses, so they do not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, EnumString, VariantArray, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PageControl {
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

impl PageControl {
    /// Whether it is the place for a change that an assignment allows. Settings and the context are
    /// changed beside the assignment's text, but for a long list of priorities.
    pub fn is_needed_for(self, assignment: &Assignment) -> bool {
        let allows = |part: &FacetPart| assignment.allows(&Facet::Part(*part));
        let mut parts = FacetPart::VARIANTS.iter().filter(|part| allows(part));
        match self {
            Self::Brain => parts.any(|part| matches!(part, FacetPart::Brains | FacetPart::Classes)),
            Self::Tools => {
                parts.any(|part| !matches!(part, FacetPart::Brains | FacetPart::Classes))
            }
            Self::Server => allows(&FacetPart::Faults),
            Self::Ladder => {
                assignment.allowed_settings().any(|it| it.key().starts_with("movement.priority."))
            }
            _ => false,
        }
    }
}
