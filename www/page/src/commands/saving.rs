//! Saving after every edit. Own work is on the shelf from its first edit on, so nothing has to be
//! rescued when something else is opened, and two tabs never write over each other.

use std::sync::Arc;

use arbiter_arena::scenario::Link;
use arbiter_arena::session::Version;
use arbiter_arena::sim::Simulation;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::browser;
use crate::browser::input::typing;
use crate::browser::storage::{Key, Store};
use crate::state::App;
use crate::state::work::shelf::Kept;
use crate::state::work::{Notes, Work, crash, hash, shelf};
use crate::widgets::notices::Notice;
use crate::widgets::words;

/// Real time that a reload may spend on writing, and again on reading, the steps to undo.
const UNDO_BUDGET_MS: f64 = 400.0;

/// Their links together, so that they leave room in the tab's store for the work itself.
const UNDO_BYTES: usize = 1 << 20;

const NOT_KEEPING: &str =
    "This browser is not keeping your work. Use Save file or Share to keep it.";

/// The steps to undo and to redo, as links, the nearest first.
#[derive(Serialize, Deserialize)]
struct Steps {
    edition: String,
    stacks: [Vec<String>; 2],
}

impl App {
    pub fn save(self) {
        let is_at_stake = self.saved.is_own.get_untracked() && !self.layout.framing.is_embedded;
        let warning = Some(Notice::Error(NOT_KEEPING.into()));
        if self.keep() < Kept::InBrowser && is_at_stake {
            // The reason for a refusal, or for a pause, is the more urgent.
            if !matches!(
                self.notices.current.get_untracked(),
                Some(Notice::Refusal(_) | Notice::Error(_))
            ) {
                self.notices.current.set(warning);
            }
        } else if self.notices.current.get_untracked() == warning {
            self.notices.current.set(None);
        }
    }

    /// Stores the work on screen.
    pub fn keep(self) -> Kept {
        crash::remember(self.runs.with_run(|run| Arc::clone(run.scenario())));
        if self.saved.viewing.is_on() {
            if !self.saved.is_own.get_untracked() {
                return Kept::InBrowser;
            }
            if self.saved.viewing.is_in_task() {
                self.notices.inform("This is a replay, and changes to it are not kept. Back to my work returns to the task.");
                return Kept::InBrowser;
            }
            self.saved.viewing.end();
            self.notices.inform("With this edit, the run has become a piece of work of its own.");
        }
        let (mut work, base) = (self.work(), self.saved.base.get_value());
        let stored = self.saved.find(&work.id);
        let is_overtaken = |it: &Work| it.edition != base && it.edition != work.edition;
        let is_behind = stored.as_ref().is_some_and(is_overtaken);
        if is_behind && work.edition == base {
            // Another tab has gone on with it, and this one has nothing to add.
            Store::Tab.write(Key::Work, &work);
            return Kept::InBrowser;
        }
        if is_behind {
            work.id = browser::unique_name();
        }
        if !work.is_own && stored.is_some() && !is_behind {
            shelf::remove(&work.id);
        }
        self.saved.continue_with(&work);
        let shelved = if work.is_own { shelf::put(&work) } else { Kept::UntilReload };
        Store::Tab.write(Key::Work, &work);
        let is_next = shelf::show_next_time(&work);
        self.saved.refresh_shelf();
        if is_next { Kept::InBrowser } else { shelved }
    }

    pub fn work(self) -> Work {
        let mut link = self.bare_link();
        link.student = self.study.student();
        let rival = link.comparison().as_ref().map(|it| it.rival.to_json()).unwrap_or_default();
        let task = self.study.task.get_untracked();
        let kind = task.as_ref().map_or(String::new(), |task| match task.lesson {
            Some(lesson) => words::lesson(lesson) + ": ",
            None => "Answer to ".into(),
        });
        let notes = self.saved.notes.get_untracked();
        let own_notes = notes.own_part();
        // A lesson can be had again at any time.
        let is_bare_lesson = own_notes.is_empty()
            && task.is_some_and(|it| it.lesson.is_some() && *it.start == link.scenario);
        Work {
            title: format!("{kind}{}, {}", words::title(&link.scenario), browser::date_and_time()),
            fragment: link.fragment(),
            is_playing: self.playback.is_playing.get_untracked(),
            is_own: self.saved.is_own.get_untracked() && !is_bare_lesson,
            id: self.saved.id.get_untracked(),
            edition: hash(&(link.scenario.to_json() + &rival + &own_notes)),
            saved_at: js_sys::Date::now() as u64,
            bookmark: self.study.bookmark(),
            notes,
        }
    }

    /// Corrections and drafts make work the user's own, although they change no scenario.
    pub fn amend_notes(self, change: impl FnOnce(&mut Notes)) {
        self.saved.notes.update(change);
        if !self.saved.notes.read_untracked().own_part().is_empty() {
            self.saved.is_own.set(true);
        }
        self.save();
    }

    /// Returns what it has deleted. Work that is on screen stays there, until something else is opened.
    pub fn delete_work(self, id: &str) -> Option<Work> {
        let work = self.saved.find(id)?;
        shelf::remove(id);
        if *self.saved.id.read_untracked() == id {
            self.saved.is_own.set(false);
        }
        self.save();
        Some(work)
    }

    pub fn restore_work(self, work: Work) {
        shelf::put(&work);
        if *self.saved.id.read_untracked() == work.id {
            self.saved.is_own.set(true);
        }
        self.save();
    }

    /// For when the page goes away.
    pub fn save_with_undo_steps(self) {
        typing::finish();
        self.return_to_work();
        self.save();
        let (deadline_ms, mut bytes) = (browser::now_ms() + UNDO_BUDGET_MS, 0);
        let stacks = self.runs.session.read_value().history.stacks().map(|stack| {
            let links = stack.iter().rev().take_while(|_| browser::now_ms() < deadline_ms);
            let fits = |link: &String| {
                bytes += link.len();
                bytes <= UNDO_BYTES
            };
            links.map(|version| version.to_link().fragment()).take_while(fits).collect()
        });
        if !Store::Tab.write(Key::Undo, &Steps { edition: self.work().edition, stacks }) {
            Store::Tab.remove(Key::Undo);
        }
    }

    pub fn restore_undo_steps(self, work: &Work) {
        let steps = Store::Tab.read::<Steps>(Key::Undo).filter(|it| it.edition == work.edition);
        Store::Tab.remove(Key::Undo);
        let Some(Steps { stacks, .. }) = steps else { return };
        let deadline_ms = browser::now_ms() + UNDO_BUDGET_MS;
        self.runs.session.write_value().history.set_stacks(stacks.map(|links| {
            let links = links.iter().take_while(|_| browser::now_ms() < deadline_ms);
            let mut stack: Vec<_> =
                links.map_while(|it| Link::parse(it).ok().map(Version::from)).collect();
            stack.reverse();
            stack
        }));
    }

    pub fn save_file(self) {
        typing::finish();
        let (title, json) =
            self.runs.with_run(|run| (words::title(run.scenario()), run.scenario().to_json()));
        let words: Vec<_> =
            title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let stem =
            if words.is_empty() { "scenario".into() } else { words.join("-").to_lowercase() };
        self.download(&format!("{stem}.json"), &json);
    }

    pub fn download(self, name: &str, text: &str) {
        if browser::download(name, text.as_bytes()).is_none() {
            self.notices.warn("The browser refused the download.");
        }
    }

    /// The whole address of this moment.
    pub fn share_address(self) -> String {
        browser::public_address() + &self.share_link().fragment()
    }

    /// During a long replay it goes without a checksum, which would mean waiting for the end.
    pub fn share_link(self) -> Link {
        self.settle();
        let mut link = self.bare_link();
        let is_caught_up = self.runs.session.read_value().is_caught_up();
        link.checksum = is_caught_up.then(|| self.runs.with_run(Simulation::checksum));
        link
    }

    /// All that is open, without the checksum, which would have to be worked out, and without a
    /// student's name, which belongs in an answer alone.
    fn bare_link(self) -> Link {
        let mut link = self.runs.session.read_value().version().to_link();
        link.tick = self.runs.goal();
        link.selected = self.selected.bot.get_untracked().map(|name| name.to_string());
        if let Some(comparison) = link.comparison_mut() {
            comparison.ghosts = self.runs.is_overlaid.get_untracked();
            comparison.edits_one = !self.runs.session.read_value().edits_both;
        }
        *link.attempt_mut() = self.study.attempt();
        link
    }
}
