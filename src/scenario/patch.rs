//! A change to some of a thing's properties, which leaves the others as they are.
//!
//! It is a JSON merge patch (RFC 7396) of the thing as a file writes it, so `null` brings back a
//! default. An enemy's lists are keyed by their entries' ids, so that two patches of one list mix.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::file::drop_zero_fractions;
use super::json::read_value;
use super::{EntitySpec, InputError};
use crate::sorting::Sort;

type Fields = Map<String, Value>;

/// The properties of an enemy that are lists of entries with ids.
const LISTS: [&str; 2] = ["mechanics", "phases"];

/// What an edit cannot set, each with the event that can, if any.
const FIXED: [(&str, Option<&str>); 8] = [
    ("name", None),
    ("id", None),
    ("count", None),
    ("spread", None),
    ("at", Some("teleport")),
    ("health", Some("set_health")),
    ("body", Some("set_body")),
    ("priorities", Some("set_priority")),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Fields")]
pub struct Patch(Fields);

impl From<Fields> for Patch {
    /// Whole numbers get one spelling, so that a patch equals itself once saved and opened.
    fn from(mut fields: Fields) -> Self {
        fields.values_mut().for_each(drop_zero_fractions);
        Self(fields)
    }
}

impl Patch {
    /// The properties that it sets, with their new values.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (&key[..], value))
    }

    /// The names that it gives to mechanics, each with what that one is known as.
    pub(super) fn mechanic_names(&self) -> impl Iterator<Item = (&str, &str)> {
        let entries = self.0.get("mechanics").and_then(Value::as_object);
        entries.into_iter().flat_map(Map::values).filter_map(|entry| {
            let name = entry.get("name").or(entry.get("does"))?.as_str()?;
            Some((name, entry["known_as"].as_str().unwrap_or(name)))
        })
    }

    /// The changed thing, which has yet to be checked. An error's place is within the patch.
    pub fn applied_to(&self, entity: &EntitySpec) -> Result<EntitySpec, InputError> {
        self.check_keys(entity)?;
        let mut fields = fields_of(entity);
        let is_enemy = matches!(entity, EntitySpec::Enemy(_));
        let (lists, plain): (Vec<_>, Vec<_>) = (self.0.iter())
            .partition(|(key, value)| is_enemy && LISTS.contains(&&key[..]) && !value.is_null());
        plain.into_iter().for_each(|(key, value)| merge(&mut fields, key, value));
        for (list, changes) in lists {
            if !fields.contains_key(list) {
                fields.insert(list.clone(), usual_mechanics(&with_fields(entity, fields.clone())?));
            }
            change_entries(&mut fields[list], changes).map_err(|it| InputError::new(list, it))?;
        }
        let mut changed = with_fields(entity, fields)?;
        if let EntitySpec::Enemy(enemy) = &mut changed {
            // With a timed phase, only the list can say which comes first.
            if enemy.phases.iter().all(|phase| phase.after_ms.is_none()) {
                enemy.phases.order_by_key(|it| Reverse(it.below.map(|it| it.abs().to_bits())));
            }
            enemy.drop_usual_ids();
            let usual = &enemy.kind.encounter().mechanics;
            enemy.mechanics.take_if(|own| self.0.contains_key("mechanics") && own == usual);
        }
        Ok(changed)
    }

    fn check_keys(&self, entity: &EntitySpec) -> Result<(), InputError> {
        let is_unit = matches!(entity, EntitySpec::Bot(_) | EntitySpec::Enemy(_));
        let fixed = if is_unit { &FIXED[..] } else { &FIXED[..1] };
        match fixed.iter().find(|(key, _)| self.0.contains_key(*key)) {
            Some((key, Some(event))) => {
                Err(InputError::new(key, format!("an edit cannot change it; use {event:?}")))
            }
            Some((key, None)) => Err(InputError::new(key, "it cannot change during a run")),
            None => Ok(()),
        }
    }

    /// The patch that turns one version of a thing into another.
    pub fn between(before: &EntitySpec, after: &EntitySpec) -> Self {
        let (mut old, mut new) = (fields_of(before), fields_of(after));
        if old.contains_key("mechanics") || new.contains_key("mechanics") {
            for fields in [&mut old, &mut new] {
                fields.entry("mechanics").or_insert_with(|| usual_mechanics(after));
            }
        }
        let mut changes = difference(&old, &new);
        // A role means something only beside its class.
        if changes.contains_key("class") || changes.contains_key("role") {
            changes.extend(["class", "role"].map(|key| (key.into(), json!(new.get(key)))));
        }
        for list in LISTS {
            let Some(entries) = changes.get_mut(list).and_then(Value::as_object_mut) else {
                continue;
            };
            for (id, change) in entries.iter_mut().filter(|(_, change)| !change.is_null()) {
                if is_whole_entry(change) || change.get("does").is_some() {
                    change.clone_from(&new[list][id]);
                }
            }
        }
        changes.into()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the two set any one property.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let mut rest = self.clone();
        remove_shared(&mut rest.0, &other.0);
        rest != *self
    }

    /// Makes way for an earlier patch, whose values are to last beyond this one.
    pub(super) fn yield_to(&mut self, earlier: &Self) {
        remove_shared(&mut self.0, &earlier.0);
    }

    pub(super) fn value_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.0.get_mut(key)
    }

    /// The ids of the entries of one list that it mentions.
    pub(super) fn entry_ids(&self, list: &str) -> impl Iterator<Item = u32> {
        let entries = self.0.get(list).and_then(Value::as_object);
        entries.into_iter().flat_map(Map::keys).filter_map(|id| id.parse().ok())
    }
}

/// An entry that states its id is added, or takes the place of the one with that id.
fn is_whole_entry(change: &Value) -> bool {
    change.get("id").is_some()
}

/// A change to an entry that is not there does nothing, as an event about a missing thing does.
fn change_entries(entries: &mut Value, changes: &Value) -> Result<(), String> {
    let form = r#"give an object whose keys are ids, such as {"1": {…}}"#;
    let (entries, changes) = entries.as_object_mut().zip(changes.as_object()).ok_or(form)?;
    for (id, change) in changes {
        let number = id.parse::<u32>().ok().filter(|it| it.to_string() == *id).ok_or(form)?;
        if !is_whole_entry(change) {
            if entries.contains_key(id) {
                merge(entries, id, change);
            }
        } else if change["id"] == number {
            entries.insert(id.clone(), change.clone());
        } else {
            return Err(format!("the entry under \"{id}\" has another id, {}", change["id"]));
        }
    }
    Ok(())
}

/// The thing's fields as a file writes them, but with its lists keyed by id.
fn fields_of(entity: &EntitySpec) -> Fields {
    let mut fields = match entity {
        EntitySpec::Bot(it) => json!(it),
        EntitySpec::Enemy(it) => json!(it),
        EntitySpec::Hazard(it) => json!(it),
        EntitySpec::Wall(it) => json!(it),
        EntitySpec::Marker(it) => json!(it),
    };
    if let EntitySpec::Enemy(enemy) = entity {
        fields["phases"] = keyed(json!(enemy.phases));
        if let Some(mechanics) = &enemy.mechanics {
            fields["mechanics"] = keyed(json!(mechanics));
        }
    }
    fields.as_object_mut().map(std::mem::take).unwrap_or_default()
}

/// A thing of the same sort as `model`.
fn with_fields(model: &EntitySpec, mut fields: Fields) -> Result<EntitySpec, InputError> {
    for list in LISTS {
        if let Some(Value::Object(entries)) = fields.get_mut(list) {
            fields[list] = std::mem::take(entries).into_values().collect();
        }
    }
    let fields = Value::Object(fields);
    match model {
        EntitySpec::Bot(_) => read_value(fields).map(EntitySpec::Bot),
        EntitySpec::Enemy(_) => read_value(fields).map(EntitySpec::Enemy),
        EntitySpec::Hazard(_) => read_value(fields).map(EntitySpec::Hazard),
        EntitySpec::Wall(_) => read_value(fields).map(EntitySpec::Wall),
        EntitySpec::Marker(_) => read_value(fields).map(EntitySpec::Marker),
    }
}

fn usual_mechanics(entity: &EntitySpec) -> Value {
    let EntitySpec::Enemy(enemy) = entity else { return Value::Null };
    keyed(json!(enemy.kind.encounter().mechanics))
}

/// An entry without an id has its position, from 1.
fn keyed(mut list: Value) -> Value {
    let entries = list.as_array_mut().map(std::mem::take).unwrap_or_default();
    let by_id = (1..).zip(entries).map(|(position, mut entry): (u64, Value)| {
        let id = entry["id"].as_u64().unwrap_or(position);
        entry["id"] = id.into();
        (id.to_string(), entry)
    });
    Value::Object(by_id.collect())
}

fn merge(fields: &mut Fields, key: &str, change: &Value) {
    match change {
        Value::Null => {
            fields.shift_remove(key);
        }
        Value::Object(changes) => {
            let slot = fields.entry(key).or_insert(Value::Null);
            let mut inner = slot.as_object_mut().map(std::mem::take).unwrap_or_default();
            changes.iter().for_each(|(key, change)| merge(&mut inner, key, change));
            *slot = Value::Object(inner);
        }
        value => {
            fields.insert(key.into(), value.clone());
        }
    }
}

fn difference(old: &Fields, new: &Fields) -> Fields {
    let gone = old.iter().filter(|(key, _)| !new.contains_key(*key)).map(|(key, was)| {
        // A table of numbers that has become empty has lost just those numbers.
        let table = was.as_object().filter(|it| it.values().all(Value::is_number));
        let table = table.filter(|_| !is_whole_entry(was));
        (key.clone(), table.map_or(Value::Null, |it| difference(it, &Fields::new()).into()))
    });
    let changed = new.iter().filter(|&(key, value)| old.get(key) != Some(value));
    let changed = changed.map(|(key, value)| match (old.get(key), value) {
        (Some(Value::Object(old)), Value::Object(new)) => {
            (key.clone(), difference(old, new).into())
        }
        _ => (key.clone(), value.clone()),
    });
    changed.chain(gone).collect()
}

/// Takes out of `later` whatever `earlier` sets. An entry that `later` adds gets the values instead.
fn remove_shared(later: &mut Fields, earlier: &Fields) {
    later.retain(|key, own| match (earlier.get(key), own) {
        (None, _) => true,
        (Some(change @ Value::Object(changes)), Value::Object(own)) if !is_whole_entry(change) => {
            if own.contains_key("id") {
                changes.iter().for_each(|(key, change)| merge(own, key, change));
            } else {
                remove_shared(own, changes);
            }
            !own.is_empty()
        }
        _ => false,
    });
}
