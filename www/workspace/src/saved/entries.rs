//! A stored list of work. An entry that cannot be read costs no other, and is written back as it was.

use std::collections::BTreeSet;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::work::Work;

/// Every piece that we write begins so.
const START_OF_WORK: &str = r#"{"title":"#;

#[derive(Clone, Default)]
pub struct ShelfEntries {
    pub work: Vec<Work>,
    pub damaged: Vec<Box<RawValue>>,
}

impl ShelfEntries {
    /// From a text that is no list, the pieces that are whole are taken, and the rest is kept as damaged.
    pub fn parse(text: &str) -> Self {
        if let Ok(list) = serde_json::from_str(text) {
            return Self::sort_out(list);
        }
        let (mut pieces, mut rest, mut taken_to) = (Vec::new(), String::new(), 0);
        for (at, _) in text.match_indices(START_OF_WORK) {
            let mut values = serde_json::Deserializer::from_str(&text[at..]).into_iter();
            if let Some(Ok(piece)) = values.next().filter(|_| at >= taken_to) {
                pieces.push(piece);
                rest += &text[taken_to..at];
                taken_to = at + values.byte_offset();
            }
        }
        let mut entries = Self::sort_out(pieces);
        entries.damaged.push(as_damaged(&(rest + &text[taken_to..])));
        entries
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

impl Serialize for ShelfEntries {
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
