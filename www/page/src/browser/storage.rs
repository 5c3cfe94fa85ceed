//! The browser's two stores, and the keys in them. An embedded arena has neither, so that it cannot
//! disturb its reader's own work.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::parameter;

#[derive(Clone, Copy)]
pub enum Store {
    /// The value outlasts a reload.
    Tab,
    /// All tabs share it, and it outlasts them.
    Browser,
}

/// The names are a released format.
#[derive(Clone, Copy, strum::Display)]
#[strum(prefix = "arbiter-arena.v1.", serialize_all = "kebab-case")]
pub enum Key {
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
    LabForm,
    LabFile,
    LabResults,
    Mode,
}

impl Store {
    pub const BOTH: [Self; 2] = [Self::Tab, Self::Browser];

    pub fn read<T: DeserializeOwned>(self, key: Key) -> Option<T> {
        serde_json::from_str(&self.text(key)?).ok()
    }

    pub fn text(self, key: Key) -> Option<String> {
        self.storage()?.get_item(&key.to_string()).ok()?
    }

    /// Says whether it was stored.
    pub fn write(self, key: Key, value: &impl Serialize) -> bool {
        let both = self.storage().zip(serde_json::to_string(value).ok());
        both.is_some_and(|(storage, json)| storage.set_item(&key.to_string(), &json).is_ok())
    }

    pub fn remove(self, key: Key) {
        if let Some(storage) = self.storage() {
            // A store that cannot forget has not been able to keep either.
            let _ = storage.remove_item(&key.to_string());
        }
    }

    fn storage(self) -> Option<web_sys::Storage> {
        let storage = match self {
            Self::Tab => window().session_storage(),
            Self::Browser => window().local_storage(),
        };
        storage.ok()?.filter(|_| parameter("embed").is_none())
    }
}
