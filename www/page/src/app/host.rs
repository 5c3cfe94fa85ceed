//! The browser's answers to what the workspace asks: the time, and the two stores.

use std::sync::Arc;

use arbiter_arena::scenario::{Pane, Scenario};
use arbiter_arena::sim::Simulation;
use arena_workspace::host::{Host, Store};
use leptos::prelude::*;

use super::crash;
use crate::browser;
use crate::drawing::CanvasState;

pub struct BrowserHost {
    pub canvas: StoredValue<CanvasState>,
}

impl Host for BrowserHost {
    fn now_ms(&self) -> f64 {
        browser::now_ms()
    }

    fn unix_time_ms(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn date_and_time(&self) -> String {
        let now = js_sys::Date::new_0();
        let (year, month, day) = (now.get_full_year(), now.get_month() + 1, now.get_date());
        format!("{year}-{month:02}-{day:02} {:02}:{:02}", now.get_hours(), now.get_minutes())
    }

    fn unique_id(&self) -> String {
        format!("{:x}-{:x}", self.unix_time_ms(), (js_sys::Math::random() * 1e9) as u64)
    }

    fn read(&self, store: Store, key: &str) -> Option<String> {
        storage(store)?.get_item(key).ok()?
    }

    fn write(&self, store: Store, key: &str, text: &str) -> bool {
        storage(store).is_some_and(|storage| storage.set_item(key, text).is_ok())
    }

    fn remove(&self, store: Store, key: &str) {
        if let Some(storage) = storage(store) {
            // A store that cannot forget has not been able to keep either.
            storage.remove_item(key).ok();
        }
    }

    fn on_open(&self, scenario: &Arc<Scenario>) {
        crash::remember(Arc::clone(scenario));
        self.canvas.set_value(CanvasState::default());
    }

    fn on_tick(&self, pane: Pane, run: &Simulation) {
        let mut canvas = self.canvas.write_value();
        canvas.afterimages[pane].observe(run);
        canvas.blows[pane].observe(run);
    }
}

fn storage(store: Store) -> Option<web_sys::Storage> {
    match store {
        Store::Tab => window().session_storage().ok()?,
        Store::Browser => window().local_storage().ok()?,
    }
}
