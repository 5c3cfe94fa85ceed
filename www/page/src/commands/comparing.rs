//! The commands of a comparison.

use std::sync::Arc;

use arbiter_arena::analysis::Divergence;
use arbiter_arena::scenario::{Document, Pane, Scenario};
use arbiter_arena::session::Session;
use arbiter_arena::world::{Name, TICK_MS};
use leptos::prelude::*;

use crate::drawing::selection::Selection;
use crate::state::{App, Tab};
use crate::widgets::words;

impl App {
    /// Sets the same fight beside this one, with something changed, and plays both from the start.
    pub fn compare_variant(self, change: impl FnOnce(&mut Document)) {
        let mut rival = self.runs.with_run(|run| run.scenario().document().clone());
        change(&mut rival);
        if let Ok(rival) = rival.into_scenario() {
            self.compare_with(Some(Arc::new(rival)), true);
            self.replay();
        }
    }

    /// With `None`, only the run in focus stays.
    pub fn compare_with(self, rival: Option<Arc<Scenario>>, edits_both: bool) {
        self.runs.session.write_value().edits_both = edits_both;
        self.runs.is_seeking_difference.set_value(false);
        self.look(|session| session.compare_with(rival));
    }

    pub fn compare_with_old_future(self) {
        self.look(Session::compare_with_old_future);
    }

    pub fn focus_pane(self, pane: Pane) {
        if self.runs.is_comparing() && self.runs.session.read_value().pane() != pane {
            self.runs.session.write_value().focus(pane);
            // An event is selected by its place in one scenario's list.
            self.selected.item.update(|it| _ = it.take_if(|it| matches!(it, Selection::Event(_))));
            self.refresh();
        }
    }

    /// Pauses on a tick, with a bot selected.
    pub fn go_to(self, tick: u32, bot: Name) {
        self.playback.is_playing.set(false);
        self.seek(tick);
        self.select(Some(Selection::Thing(bot)));
    }

    pub fn jump_to_first_difference(self) {
        let found = self.runs.session.read_value().first_difference();
        let is_searching = found.is_none() && self.runs.is_comparing() && self.is_foreseeing();
        self.runs.is_seeking_difference.set_value(is_searching);
        let Some(Divergence { tick, unit, does: [left, right] }) = found else {
            let ends = Pane::BOTH
                .map(|pane| Some(self.runs.session.read_value().in_pane(pane)?.chronicle().end()));
            let time = words::seconds(ends.into_iter().flatten().min().unwrap_or(0) * TICK_MS);
            let next = if is_searching {
                "The search is still going."
            } else {
                "Play on to compare more."
            };
            return self.notices.inform(format!("Nothing differs in the first {time}. {next}"));
        };
        self.go_to(tick, unit.clone());
        // The panels explain a run that has the unit.
        if self.runs.with_run(|run| run.world().find(&unit).is_none()) {
            self.focus_pane(self.runs.session.with_value(Session::pane).other());
        }
        if self.runs.is_bot(&unit) {
            self.layout.tab.set(Tab::Decisions);
        }
        let time = words::seconds(tick * TICK_MS);
        self.notices
            .inform(format!("At {time}, {unit} {left} on the left, and {right} on the right."));
    }

    /// Called once playing ahead has got somewhere.
    pub fn go_on_seeking_difference(self) {
        if self.runs.is_seeking_difference.get_value() && self.runs.is_comparing() {
            self.jump_to_first_difference();
        }
    }
}
