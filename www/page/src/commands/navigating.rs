//! Going from one part of the page to another: modes, dialogs, and the links between explanations.

use arbiter_arena::analysis::{FeedKind, FeedLine};
use arbiter_arena::teaching::Control;
use arbiter_arena::world::Name;
use leptos::prelude::*;

use crate::browser::storage::{Key, Store};
use crate::drawing::selection::Selection;
use crate::drawing::tool::Tool;
use crate::state::{App, Dialog, Layer, Mode, Tab};
use crate::widgets::notices::Notice;

impl App {
    /// A task has no modes, so there it only opens the mode's tab. The student stays with their work.
    pub fn enter_mode(self, mode: Mode) {
        if self.study.task.read_untracked().is_none() {
            if self.layout.mode.get_untracked() != mode || mode == Mode::Brain {
                self.open_tab(mode.tab());
            }
            self.set_mode(mode);
        } else if mode.tab().controls().iter().any(|&it| untrack(|| self.shows(it))) {
            self.open_tab(mode.tab());
        } else {
            self.notices.inform("This task has no use for that just now. “Leave”, above its title, goes back to what you had open.");
        }
    }

    pub fn set_mode(self, mode: Mode) {
        if mode != Mode::Scene {
            self.tools.tool.set(Tool::Select);
        }
        if self.layout.mode.get_untracked() != mode {
            self.layout.mode.set(mode);
            Store::Tab.write(Key::Mode, &mode);
            self.canvas.write_value().camera.is_fitting = true;
            self.refresh();
        }
    }

    pub fn open_dialog(self, dialog: Dialog) {
        // News about the page behind would only cover the dialog.
        self.notices
            .current
            .update(|it| _ = it.take_if(|it| matches!(it, Notice::Info(_) | Notice::Refusal(_))));
        if matches!(dialog, Dialog::Lab | Dialog::Lessons | Dialog::Gallery) {
            self.return_to_work();
        }
        self.layout.dialog.set(Some(dialog));
    }

    pub fn open_setting(self, key: &str) {
        self.layout.settings_search.set(key.into());
        self.open_dialog(Dialog::Settings);
    }

    pub fn open_tab(self, tab: Tab) {
        self.layout.tab.set(tab);
        self.layout.is_off.write()[Layer::SidePanel] = false;
    }

    /// Pauses on a death, and opens its recap if the page has findings.
    pub fn show_death(self, bot: Name, tick: u32) {
        self.go_to(tick, bot.clone());
        if untrack(|| self.shows(Control::Findings)) {
            self.selected.death.set(Some((bot, tick)));
            self.open_tab(Tab::Death);
        }
    }

    /// Pauses on the moment of one of the feed's lines.
    pub fn show_line(self, FeedLine { tick, kind, unit, .. }: FeedLine) {
        match unit {
            Some(bot) if kind == FeedKind::Death => self.show_death(bot, tick),
            unit => {
                self.playback.is_playing.set(false);
                self.seek(tick);
                self.select(unit.map(Selection::Thing).or(self.selected.item.get_untracked()));
            }
        }
    }
}
