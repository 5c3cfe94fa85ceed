//! The keys in the browser's two stores, and their values as JSON.

use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::host::{Host, Store};

/// The names are a released format.
#[derive(Clone, Copy, strum::Display)]
#[strum(prefix = "arbiter-arena.v1.", serialize_all = "kebab-case")]
pub enum StorageKey {
    Work,
    Shelf,
    Lessons,
    LargeText,
    /// The id of the work that is being opened, until the page has shown that it can.
    Opening,
    /// The id of the work that was on screen at a crash, until the next start.
    Crashed,
    /// What was open before a task.
    Sandbox,
    Undo,
    Workbench,
    LabForm,
    LabFile,
    LabResults,
    Mode,
}

#[derive(Clone)]
pub struct Storage {
    /// `None` in an embedded arena, so that it cannot disturb its reader's own work.
    host: Option<Rc<dyn Host>>,
}

impl Storage {
    pub fn new(host: &Rc<dyn Host>, is_embedded: bool) -> Self {
        Self { host: if is_embedded { None } else { Some(Rc::clone(host)) } }
    }

    pub fn read<T: DeserializeOwned>(&self, store: Store, key: StorageKey) -> Option<T> {
        serde_json::from_str(&self.text(store, key)?).ok()
    }

    pub fn text(&self, store: Store, key: StorageKey) -> Option<String> {
        self.host.as_ref()?.read(store, &key.to_string())
    }

    /// Says whether it was stored.
    pub fn write(&self, store: Store, key: StorageKey, value: &impl Serialize) -> bool {
        match (&self.host, serde_json::to_string(value)) {
            (Some(host), Ok(json)) => host.write(store, &key.to_string(), &json),
            _ => false,
        }
    }

    pub fn remove(&self, store: Store, key: StorageKey) {
        if let Some(host) = &self.host {
            host.remove(store, &key.to_string());
        }
    }
}
