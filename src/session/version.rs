//! One step of the undo history.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::scenario::{Comparison, Link, Pane, Scenario};

/// All that undo brings back.
#[derive(Clone, PartialEq)]
pub struct Version {
    pub(super) scenario: Arc<Scenario>,
    pub(super) rival: Option<Arc<Scenario>>,
    /// Where `scenario` stands.
    pub(super) pane: Pane,
    /// The panes that have had an edit which the other has not.
    pub(super) edited: BTreeSet<Pane>,
}

impl Version {
    pub fn to_link(&self) -> Link {
        let mut link = Link::new(Scenario::clone(&self.scenario));
        link.comparison = self.rival.as_ref().map(|rival| Comparison {
            edited: self.edited.clone(),
            ..Comparison::new(Scenario::clone(rival), self.pane)
        });
        link
    }

    /// The scenario in a pane, or the only one.
    pub(super) fn in_pane(&self, pane: Pane) -> &Arc<Scenario> {
        self.rival.as_ref().filter(|_| pane != self.pane).unwrap_or(&self.scenario)
    }
}

impl From<Link> for Version {
    fn from(link: Link) -> Self {
        let scenario = link.scenario.into();
        match link.comparison {
            Some(Comparison { rival, pane, edited, .. }) => {
                Self { scenario, rival: Some(rival.into()), pane, edited }
            }
            None => Self { scenario, rival: None, pane: Pane::default(), edited: BTreeSet::new() },
        }
    }
}
