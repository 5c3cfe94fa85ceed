//! How two scenarios differ: in which respects, and from which tick on.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use strum::{Display, EnumString, VariantArray};

use super::format::Document;
use super::{BrainKey, EntitySpec, EventAction};
use crate::movement::NamedPriority;
use crate::world::Name;
use crate::world::TICK_MS;

/// One respect in which scenarios can differ. It covers the scene and the events alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Facet {
    /// A setting, by its key. One bot's own priority counts under the key of the shared one.
    Setting(String),
    Part(FacetPart),
    /// The brains or the classes of the bots that are not a student's.
    Opposition(FacetPart),
    /// The scene's, which no task lets an answer change.
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum FacetPart {
    Bots,
    Enemies,
    Hazards,
    Walls,
    Markers,
    Orders,
    /// The faults of bots and of workers.
    Faults,
    /// Which are loaded.
    Cells,
    Context,
    /// The arena's size, and the tiling of the scene.
    Arena,
    /// The brains, and which bot has which.
    Brains,
    /// The scenario's own classes, and which bot has which class.
    Classes,
}

impl Document {
    /// The seed and the texts are left out: they say which run this is, not what the bots face.
    pub fn differences(&self, other: &Self) -> BTreeSet<Facet> {
        let (ours, theirs) = (self.facets(), other.facets());
        let all = ours.keys().chain(theirs.keys());
        all.filter(|facet| ours.get(facet) != theirs.get(facet)).cloned().collect()
    }

    /// The first tick whose state can differ between runs of the two.
    pub fn first_tick_apart(&self, other: &Self) -> Option<u32> {
        let scene = |document: &Self| Self {
            title: String::new(),
            description: String::new(),
            events: Vec::new(),
            assignment: None,
            ..document.clone()
        };
        if scene(self) != scene(other) {
            return Some(0);
        }
        let shared = self.events.iter().zip(&other.events).take_while(|(a, b)| a == b).count();
        let next = [self, other].into_iter().filter_map(|it| it.events.get(shared));
        next.map(|event| event.at_ms.div_ceil(TICK_MS)).min()
    }

    /// Everything that the scenario says, sorted by facet.
    fn facets(&self) -> BTreeMap<Facet, Vec<Value>> {
        let mut facets = BTreeMap::<Facet, Vec<Value>>::new();
        let mut file = |facet, value| facets.entry(facet).or_default().push(value);
        file(Facet::Part(FacetPart::Arena), json!([self.arena, self.repeat]));
        file(Facet::Goal, json!(self.goal));
        file(Facet::Part(FacetPart::Brains), json!(self.brains));
        file(Facet::Part(FacetPart::Classes), json!(self.classes));
        file(Facet::Part(FacetPart::Context), json!(self.context));
        self.settings
            .iter()
            .for_each(|(key, value)| file(Facet::Setting(key.clone()), json!(value)));

        let mut file_entity = |at_ms: Option<u32>, mut entity: EntitySpec| {
            if let EntitySpec::Bot(bot) = &mut entity {
                for (source, number) in std::mem::take(&mut bot.priorities) {
                    file(Facet::priority(source), json!([at_ms, bot.name, number]));
                }
            }
            file(Facet::Part(FacetPart::of(&entity)), json!([at_ms, entity]));
        };
        self.entries().for_each(|entry| file_entity(None, entry));
        for event in &self.events {
            if let EventAction::Place(entity) = &event.action {
                file_entity(Some(event.at_ms), entity.clone());
            }
        }

        let parts = self.parts();
        for alias in &self.aliases {
            file(
                Facet::Part(parts.get(&alias.name).copied().unwrap_or(FacetPart::Bots)),
                json!(alias),
            );
        }
        for event in self.events.iter().filter(|it| !matches!(it.action, EventAction::Place(_))) {
            file(Facet::of(&event.action, &parts), json!(event));
        }
        facets
    }

    /// What each event is a change to, in order.
    pub fn event_facets(&self) -> impl Iterator<Item = Facet> {
        let parts = self.parts();
        self.events.iter().map(move |event| Facet::of(&event.action, &parts))
    }

    fn parts(&self) -> BTreeMap<Name, FacetPart> {
        self.entities().map(|(_, it)| (it.name().clone(), FacetPart::of(&it))).collect()
    }
}

impl Facet {
    fn of(action: &EventAction, parts: &BTreeMap<Name, FacetPart>) -> Self {
        match action {
            EventAction::Place(entity) => Self::Part(FacetPart::of(entity)),
            EventAction::Set { key, .. } => Self::of_key(key),
            EventAction::SetPriority { source, .. } => Self::priority(*source),
            EventAction::Order(_) | EventAction::Cancel { .. } | EventAction::Answer { .. } => {
                Self::Part(FacetPart::Orders)
            }
            EventAction::Fault { .. }
            | EventAction::Cure { .. }
            | EventAction::HangWorker { .. } => Self::Part(FacetPart::Faults),
            EventAction::UnloadCell { .. } | EventAction::LoadCell { .. } => {
                Self::Part(FacetPart::Cells)
            }
            // Only a pet is named without being placed.
            other => Self::Part(
                other.subject().and_then(|it| parts.get(it).copied()).unwrap_or(FacetPart::Bots),
            ),
        }
    }

    pub fn of_key(key: &str) -> Self {
        if BrainKey::is_meant(key) {
            Self::Part(FacetPart::Brains)
        } else {
            Self::Setting(key.into())
        }
    }

    pub fn priority(source: NamedPriority) -> Self {
        Self::Setting(format!("movement.priority.{source}"))
    }
}

impl FacetPart {
    pub fn of(entity: &EntitySpec) -> Self {
        match entity {
            EntitySpec::Bot(_) => Self::Bots,
            EntitySpec::Enemy(_) => Self::Enemies,
            EntitySpec::Hazard(_) => Self::Hazards,
            EntitySpec::Wall(_) => Self::Walls,
            EntitySpec::Marker(_) => Self::Markers,
        }
    }
}

impl std::fmt::Display for Facet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Setting(key) => formatter.write_str(key),
            Self::Part(part) => write!(formatter, "the {part}"),
            Self::Goal => formatter.write_str("the scene's goal"),
            Self::Opposition(part) => write!(formatter, "the opposition's {part}"),
        }
    }
}
