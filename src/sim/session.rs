//! A scenario that is being edited while it runs.

use std::sync::Arc;

use super::timeline::Timeline;
use crate::scenario::{Action, Document, InputError, Scenario};
use crate::world::TICK_MS;

/// How many edits can be undone.
const UNDO_DEPTH: usize = 200;

/// Every edit makes a new scenario, so undo is a stack of scenarios and needs no inverses.
pub struct Session {
    pub timeline: Timeline,
    undo: Vec<Arc<Scenario>>,
    redo: Vec<Arc<Scenario>>,
    gesture: Gesture,
}

/// When an edit takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Since {
    Now,
    Start,
}

/// The edits of one drag are one step to undo.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    None,
    Begun,
    HasEdited,
}

impl Session {
    pub fn new(scenario: Scenario) -> Self {
        let timeline = Timeline::new(Arc::new(scenario));
        Self { timeline, undo: Vec::new(), redo: Vec::new(), gesture: Gesture::None }
    }

    pub fn document(&self) -> &Document {
        &self.timeline.run().scenario.0
    }

    /// The time at which an edit would take effect.
    pub fn edit_time_ms(&self, since: Since) -> u32 {
        if since == Since::Now { self.timeline.goal() * TICK_MS } else { 0 }
    }

    /// Makes some actions happen, as one edit.
    pub fn act(
        &mut self,
        actions: impl IntoIterator<Item = Action>,
        since: Since,
    ) -> Result<(), InputError> {
        let now_ms = self.edit_time_ms(Since::Now);
        self.edit(|document| {
            for action in actions {
                match since {
                    Since::Now => document.record(action, now_ms),
                    Since::Start => document.record_from_start(action, now_ms),
                }
            }
        })
    }

    /// Changes the scenario. If the result is not valid, nothing changes.
    pub fn edit(&mut self, change: impl FnOnce(&mut Document)) -> Result<(), InputError> {
        let mut document = self.document().clone();
        change(&mut document);
        let edited = document.into_scenario()?;
        if edited.0 == *self.document() {
            return Ok(());
        }
        let before = self.switch_to(Arc::new(edited));
        if self.gesture != Gesture::HasEdited {
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
        }
        if self.gesture == Gesture::Begun {
            self.gesture = Gesture::HasEdited;
        }
        self.redo.clear();
        Ok(())
    }

    pub fn begin_gesture(&mut self) {
        self.gesture = Gesture::Begun;
    }

    pub fn end_gesture(&mut self) {
        self.gesture = Gesture::None;
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture != Gesture::None
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop() {
            let undone = self.switch_to(earlier);
            self.redo.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            let before = self.switch_to(later);
            self.undo.push(before);
        }
    }

    fn switch_to(&mut self, scenario: Arc<Scenario>) -> Arc<Scenario> {
        let before = Arc::clone(&self.timeline.run().scenario);
        self.timeline.replace(scenario);
        before
    }
}

#[cfg(test)]
#[cfg(not(target_arch = "wasm32"))]
mod tests;
