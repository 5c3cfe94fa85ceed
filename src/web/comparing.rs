//! The commands of a comparison, and the names of its two runs.

use std::sync::Arc;

use enum_map::EnumMap;
use leptos::prelude::*;

use super::app::{App, Selection, Tab};
use super::words;
use crate::analysis::Divergence;
use crate::scenario::{Facet, Pane, Scenario, Setting};
use crate::session::{Session, Timeline};
use crate::world::{Name, TICK_MS};

impl App {
    pub fn is_comparing(self) -> bool {
        self.session.read_value().rival.is_some()
    }

    /// A value from the run in one pane, worked out again on each refresh.
    pub fn derive_from_pane<T>(
        self,
        pane: Pane,
        read: impl Fn(&Timeline) -> T + Send + Sync + 'static,
    ) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        self.derive(move || self.session.read_value().in_pane(pane).map(&read).unwrap_or_default())
    }

    /// Sets the same fight beside this one, with one setting changed, and plays both from the start.
    pub fn compare_setting(self, key: &str, value: &str) {
        let mut rival = self.with_run(|run| run.scenario.0.clone());
        rival.set_for_whole_run(key, value.into());
        if let Ok(rival) = rival.into_scenario() {
            self.compare_with(Some(Arc::new(rival)), true);
            self.replay();
        }
    }

    /// With `None`, only the run in focus stays.
    pub fn compare_with(self, rival: Option<Arc<Scenario>>, edits_both: bool) {
        self.session.write_value().edits_both = edits_both;
        self.is_seeking_difference.set_value(false);
        self.look(|session| session.compare_with(rival));
    }

    pub fn compare_with_old_future(self) {
        self.look(Session::compare_with_old_future);
    }

    pub fn focus_pane(self, pane: Pane) {
        if self.is_comparing() && self.session.read_value().pane() != pane {
            self.session.write_value().focus(pane);
            // An event is selected by its place in one scenario's list.
            self.selection.update(|it| _ = it.take_if(|it| matches!(it, Selection::Event(_))));
            self.refresh();
        }
    }

    /// Pauses on a tick, with a bot selected.
    pub fn go_to(self, tick: u32, bot: Name) {
        self.is_playing.set(false);
        self.seek(tick);
        self.select(Some(Selection::Thing(bot)));
    }

    pub fn jump_to_first_difference(self) {
        let found = self.session.read_value().first_difference();
        let is_searching = found.is_none() && self.is_comparing() && self.is_foreseeing();
        self.is_seeking_difference.set_value(is_searching);
        let Some(Divergence { tick, unit, does: [left, right] }) = found else {
            let ends = Pane::BOTH
                .map(|pane| Some(self.session.read_value().in_pane(pane)?.chronicle().end()));
            let time = words::seconds(ends.into_iter().flatten().min().unwrap_or(0) * TICK_MS);
            let next = if is_searching {
                "The search is still going."
            } else {
                "Play on to compare more."
            };
            return self.inform(format!("Nothing differs in the first {time}. {next}"));
        };
        self.go_to(tick, unit.clone());
        // The panels explain a run that has the unit.
        if self.with_run(|run| run.state.world.find(&unit).is_none()) {
            self.focus_pane(self.session.with_value(Session::pane).other());
        }
        if self.is_bot(&unit) {
            self.tab.set(Tab::Decisions);
        }
        let time = words::seconds(tick * TICK_MS);
        self.inform(format!("At {time}, {unit} {left} on the left, and {right} on the right."));
    }

    /// Called once playing ahead has got somewhere.
    pub fn go_on_seeking_difference(self) {
        if self.is_seeking_difference.get_value() && self.is_comparing() {
            self.jump_to_first_difference();
        }
    }
}

/// What the two runs of a comparison differ in.
pub fn differences(session: &Session) -> Vec<Facet> {
    let rival = session.rival.as_ref().map(|rival| &rival.run().scenario.0);
    rival
        .map(|rival| session.document().differences(rival).into_iter().collect())
        .unwrap_or_default()
}

/// Each run is named by what sets it apart.
pub fn titles(session: &Session) -> EnumMap<Pane, String> {
    let scenario = |pane| session.in_pane(pane).map(|timeline| &timeline.run().scenario);
    let differences = differences(session);
    let title = |pane: Pane| {
        let (own, other) = (scenario(pane)?, scenario(pane.other())?);
        let side = words::sentence_case(pane);
        let Some(first) = differences.first() else {
            return Some(format!("{side}: not yet different"));
        };
        let more = (differences.len() > 1).then(|| format!(" and {} more", differences.len() - 1));
        let more = more.unwrap_or_default();
        let what = match first {
            Facet::Setting(key) if own.0.settings.get(key) != other.0.settings.get(key) => {
                let setting = Setting::find(key).ok()?;
                return Some(words::setting_value(setting, &own.settings().get(setting)) + &more);
            }
            Facet::Setting(key) => words::setting(key).to_lowercase(),
            Facet::Part(part) => part.to_string(),
        };
        let since = words::seconds(own.0.first_tick_apart(&other.0)? * TICK_MS);
        Some(match [pane, pane.other()].map(|it| session.is_edited(it)) {
            [false, true] => "Without the edit".into(),
            [true, false] => format!("Edited at {since}: {what}{more}"),
            _ => format!("{side}: its own {what}{more}"),
        })
    };
    EnumMap::from_fn(|pane| title(pane).unwrap_or_default())
}
