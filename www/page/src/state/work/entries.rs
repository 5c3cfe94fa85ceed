//! A stored list of work. An entry that cannot be read costs no other, and is written back as it was.

use std::collections::BTreeSet;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::Work;

/// Every piece that we write begins so.
const START_OF_WORK: &str = r#"{"title":"#;

#[derive(Clone, Default)]
pub struct Entries {
    pub work: Vec<Work>,
    pub damaged: Vec<Box<RawValue>>,
}

impl Entries {
    /// Of a text that is no list, the whole is kept as damaged, beside the pieces that are in it.
    pub fn parse(text: &str) -> Self {
        if let Ok(list) = serde_json::from_str(text) {
            return Self::sort_out(list);
        }
        let value_at = |(at, _)| {
            let mut values = serde_json::Deserializer::from_str(&text[at..]).into_iter();
            values.next()?.ok()
        };
        let found =
            Self::sort_out(text.match_indices(START_OF_WORK).filter_map(value_at).collect());
        Self { work: found.work, damaged: vec![as_damaged(text)] }
    }

    pub fn sort_out(list: Vec<Box<RawValue>>) -> Self {
        let mut entries = Self::default();
        for entry in list {
            match serde_json::from_str::<Work>(entry.get()) {
                Ok(work) => entries.work.push(Work { is_own: true, ..work.with_id() }),
                Err(_) => entries.damaged.push(entry),
            }
        }
        entries
    }

    /// Leaves out those that are there already.
    pub fn add_damaged(&mut self, more: &[Box<RawValue>]) {
        let mut known: BTreeSet<String> = self.damaged.iter().map(|it| it.get().into()).collect();
        self.damaged.extend(more.iter().filter(|it| known.insert(it.get().into())).cloned());
    }
}

impl Serialize for Entries {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut list = output.serialize_seq(None)?;
        self.work.iter().try_for_each(|work| list.serialize_element(work))?;
        self.damaged.iter().try_for_each(|entry| list.serialize_element(entry))?;
        list.end()
    }
}

/// Any text as an entry.
pub fn as_damaged(text: &str) -> Box<RawValue> {
    to_raw_value(text).expect("a string is JSON")
}
