//! How the scenario describes each thing at this moment, which is what an edit starts from.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::scenario::{EntitySpec, Scenario};
use crate::world::Name;

#[derive(Debug)]
pub(super) struct Placed {
    pub entity: EntitySpec,
    pub at_ms: u32,
}

/// A thing stays here until an event removes it.
#[derive(Clone, Debug)]
pub(super) struct Descriptions {
    scenario: Arc<Scenario>,
    /// Written out when first asked for, since most runs never ask. All copies of a run share it.
    scene: Arc<OnceLock<BTreeMap<Name, Arc<Placed>>>>,
    /// What events have placed, edited or, with `None`, removed.
    changes: BTreeMap<Name, Option<Arc<Placed>>>,
}

impl Descriptions {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self { scenario, scene: Arc::default(), changes: BTreeMap::new() }
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Placed>> {
        let entry =
            |entity: EntitySpec| (entity.name().clone(), Arc::new(Placed { entity, at_ms: 0 }));
        match self.changes.get(name) {
            Some(changed) => changed.as_ref(),
            None => {
                self.scene.get_or_init(|| self.scenario.0.scene().map(entry).collect()).get(name)
            }
        }
    }

    pub fn set(&mut self, entity: EntitySpec, at_ms: u32) {
        self.changes.insert(entity.name().clone(), Some(Arc::new(Placed { entity, at_ms })));
    }

    pub fn remove(&mut self, name: &Name) -> Option<Arc<Placed>> {
        let placed = Arc::clone(self.get(name)?);
        self.changes.insert(name.clone(), None);
        Some(placed)
    }

    /// The entries that a copy does not share.
    pub fn change_count(&self) -> usize {
        self.changes.len()
    }
}
