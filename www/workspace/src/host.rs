//! What a workspace has to ask of its surroundings, and needs the answer to at once. The page
//! answers from the browser, and a test from memory. All that can wait is an effect instead.

use std::sync::Arc;

use arbiter_arena::scenario::{Pane, Scenario};
use arbiter_arena::sim::Simulation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// Its values outlast a reload.
    Tab,
    /// All tabs share it, and it outlasts them.
    Browser,
}

impl Store {
    pub const BOTH: [Self; 2] = [Self::Tab, Self::Browser];
}

pub trait Host {
    /// Real time, from any start. It never goes back.
    fn now_ms(&self) -> f64;

    /// Milliseconds since 1970.
    fn unix_time_ms(&self) -> u64;

    /// Local time, as "2027-01-31 14:05".
    fn date_and_time(&self) -> String;

    /// A text that no other call has given, in any tab.
    fn unique_id(&self) -> String;

    /// Storage is here, and is no effect, because saving has to read what other tabs have written
    /// and write its own entry without another tab coming between.
    fn read(&self, store: Store, key: &str) -> Option<String>;

    /// Says whether there was room.
    fn write(&self, store: Store, key: &str, text: &str) -> bool;

    fn remove(&self, store: Store, key: &str);

    /// Another scenario has been opened, and is about to be played.
    fn on_open(&self, _scenario: &Arc<Scenario>) {}

    /// A run has made a tick on its way to being shown. The page draws trails from these.
    fn on_tick(&self, _pane: Pane, _run: &Simulation) {}
}
