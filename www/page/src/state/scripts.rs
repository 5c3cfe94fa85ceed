//! The functions that `arena.addSource` has been given.

use std::collections::BTreeMap;

use arbiter_arena::world::Name;
use js_sys::Function;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Scripts {
    /// By their rules' names. The session knows which of them are running.
    pub functions: StoredValue<BTreeMap<Name, Function>, LocalStorage>,
    /// One of them is being called.
    pub is_asking: StoredValue<bool>,
}

impl Scripts {
    pub fn new() -> Self {
        Self {
            functions: StoredValue::new_local(BTreeMap::new()),
            is_asking: StoredValue::new(false),
        }
    }
}
