//! Selecting, and bringing the page up to date.

use arbiter_arena::analysis::Finding;
use arbiter_arena::sim::Simulation;
use arbiter_arena::teaching::Control;
use arbiter_arena::world::Name;
use leptos::prelude::*;

use crate::browser;
use crate::browser::input::typing;
use crate::browser::storage::Key;
use crate::browser::storage::Store;
use crate::drawing::selection::Selection;
use crate::state::{App, Tab};
use crate::widgets::words;

impl App {
    /// Brings the panels and the canvas up to date with the run.
    pub fn refresh(self) {
        let is_still = !self.is_running();
        self.playback.tick.set(self.runs.with_run(Simulation::tick));
        self.canvas.write_value().needs_drawing = true;
        self.runs.refresh(|moment| {
            (is_still && moment.run.is_watching() && self.playback.has_ticks_to_spare(&moment.run))
                .then(|| self.playback.timing_tick(|| moment.next()))
        });
    }

    pub fn select(self, selection: Option<Selection>) {
        typing::finish();
        let bot = match &selection {
            Some(Selection::Thing(name)) if self.runs.is_bot(name) => Some(name.clone()),
            _ => None,
        };
        let (tab, is_building) = (self.layout.tab.get_untracked(), untrack(|| self.is_building()));
        let next_tab = match (tab, &bot) {
            _ if selection.is_none() => tab,
            (Tab::Placement, _) => tab,
            (Tab::Scene | Tab::Events, _) | (_, None) if is_building => Tab::Edit,
            // An enemy has no other tab.
            (_, None) => Tab::Decisions,
            (_, Some(_)) => tab,
        };
        self.layout.tab.set(next_tab);
        self.selected.item.set(selection);
        if bot.is_some() {
            self.watch(bot);
        }
        self.settle();
    }

    pub fn watch(self, bot: Option<Name>) {
        self.runs.session.write_value().watch(bot.as_deref());
        self.selected.bot.set(bot);
    }

    /// Goes to a finding's bot and tick, and names its cause.
    pub fn show_finding(self, finding: &Finding) {
        self.go_to(finding.tick, finding.bot[..].into());
        if untrack(|| self.shows(Control::Findings)) {
            self.open_tab(Tab::Findings);
            request_animation_frame(|| _ = browser::reveal(".findings .current"));
        } else {
            self.notices.inform(format!(
                "{}: {}",
                words::sentence_case(finding.kind),
                finding.text
            ));
        }
    }

    pub fn toggle_large_text(self) {
        self.layout.is_large.update(|is_large| *is_large = !*is_large);
        Store::Browser.write(Key::LargeText, &self.layout.is_large.get_untracked());
        self.refresh();
    }
}
