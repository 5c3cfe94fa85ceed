//! Getting scenarios into the page. Nothing here touches the present work until the new scenario
//! has been read whole.

use std::sync::Arc;

use arbiter_arena::scenario::{
    Attempt, BrainFile, Comparison, InputError, Link, Pane, Scenario, Thing,
};
use arbiter_arena::session::Session;
use arbiter_arena::teaching::Lesson;
use arbiter_arena::world::Name;
use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;

use crate::browser;
use crate::browser::input::typing;
use crate::browser::storage::{Key, Store};
use crate::drawing::CanvasState;
use crate::drawing::selection::Selection;
use crate::drawing::tool::Tool;
use crate::state::App;
use crate::state::study::{Bookmark, Progress, Step};
use crate::state::work::shelf::Kept;
use crate::state::work::{Work, crash, shelf};

/// A tab in the background draws no frames, and counts as having opened its work after this long.
const OPENING_MS: u32 = 1000;

impl App {
    /// Restores the saved work, then opens the link in the address if there is one.
    pub fn open_at_start(self) {
        let is_calm = browser::prefers_calm();
        let damage = Store::BOTH.map(|store| shelf::keep_if_damaged::<Work>(store, Key::Work));
        if shelf::keep_if_damaged::<Progress>(Store::Browser, Key::Lessons) {
            // Stores those standings again that could be read.
            self.study.add_progress(Progress::new());
        }
        // This tab's own copy comes first, so that two tabs each reload what they had.
        let work = shelf::on_screen(Store::Tab).or_else(|| shelf::on_screen(Store::Browser));
        let restored =
            work.map(|work| self.restore(&work, is_calm).inspect_err(|_| shelf::set_aside(&work)));
        if restored != Some(Ok(())) {
            self.show(first_visit(), &Work::new(), !is_calm);
        }
        if let Some(Err(error)) = restored {
            self.notices
                .complain("Your saved work was set aside, and is under File, Saved work.", &error);
        } else if restored.is_none() && damage.contains(&true) {
            self.notices.warn("What was last on screen is damaged. See File, Saved work.");
        }
        self.open_fragment();
        self.settle();
        self.save();
    }

    fn restore(self, work: &Work, is_calm: bool) -> Result<(), InputError> {
        if crash::take_mark(work) {
            return Err(InputError::new("Last time", "the page crashed."));
        }
        if Store::Browser.read(Key::Opening).as_ref() == Some(&work.id) {
            return Err(InputError::new("Last time", "opening it never finished."));
        }
        note_opening(&work.id);
        self.show(Link::parse(&work.fragment)?, work, work.is_playing && !is_calm);
        self.restore_undo_steps(work);
        Ok(())
    }

    pub fn listen_to_window(self) {
        window_event_listener(ev::hashchange, move |_| self.open_fragment());
        window_event_listener(ev::pagehide, move |_| {
            self.save_with_undo_steps();
            self.lab.store_form();
            note_opened(&self.saved.id.get_untracked());
        });
        window_event_listener(ev::resize, move |_| self.refresh());
        window_event_listener_untyped("storage", move |_| self.saved.refresh_shelf());
        window_event_listener(ev::dragover, |event| event.prevent_default());
        window_event_listener(ev::drop, move |event| {
            let files = event.data_transfer().and_then(|data| data.files());
            if let Some(files) = files.filter(|files| files.length() > 0) {
                event.prevent_default();
                self.open_dropped_files(&files);
            }
        });
        // A drag may end anywhere, also outside the control where it began.
        window_event_listener(ev::pointerup, move |_| self.end_gesture());
        window_event_listener(ev::pointercancel, move |_| self.end_gesture());
    }

    /// Opens a link at its tick. One with an assignment opens as a task, with the repairs that have
    /// been made to it here.
    pub fn open(self, link: Link, is_playing: bool) {
        typing::finish();
        match self.earlier_answer(&link) {
            Some(repairs) => {
                self.note_way_back();
                self.resume_task(repairs, "assignment");
            }
            None => self.open_afresh(link, is_playing),
        }
    }

    /// As [`open`](Self::open), without any earlier repairs.
    pub fn open_afresh(self, mut link: Link, is_playing: bool) {
        let is_repaired = match link.attempt() {
            Some(Attempt::Assignment(start)) => *start != link.scenario,
            Some(Attempt::Lesson(name)) => {
                Lesson::named(name).is_ok_and(|lesson| lesson.start() != link.scenario)
            }
            None => false,
        };
        // An embedded arena is there for its reader to solve.
        let is_handed_in =
            link.student.is_some() || is_repaired && !self.layout.framing.is_embedded;
        if link.attempt().is_none() && link.scenario.document().assignment.is_some() {
            *link.attempt_mut() = Some(Attempt::Assignment(link.scenario.clone()));
        }
        if link.attempt().is_some() {
            self.note_way_back();
        }
        let bookmark = is_handed_in.then(Bookmark::handed_in);
        self.open_as(link, &Work { bookmark, ..Work::new() }, is_playing);
    }

    /// Opens a link just as it is, and goes on with it as `work`.
    pub fn open_as(self, link: Link, work: &Work, is_playing: bool) {
        typing::finish();
        self.return_to_work();
        let is_left =
            self.saved.is_own.get_untracked() && *self.saved.id.read_untracked() != work.id;
        let kept = (is_left && !self.layout.framing.is_embedded).then(|| self.keep());
        let is_foreign = link.revision != Link::current_revision();
        self.notices.current.set(None);
        let expected = link.checksum.clone().filter(|_| !is_foreign).map(|sum| (link.tick, sum));
        self.show(link, work, is_playing);
        self.runs.expected_checksum.set_value(expected);

        let remarks = [
            kept.map(fate_of_earlier_work),
            is_foreign.then_some(
                "This comes from another revision of the engine, so the fight may differ.",
            ),
        ];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if kept.is_some_and(|kept| kept < Kept::InBrowser) {
            self.notices.warn(remarks);
        } else if !remarks.is_empty() {
            self.notices.inform(remarks);
        }
        self.settle();
        self.save();
    }

    /// Opens a link, or a lesson's link.
    pub fn open_address(self, text: &str, is_playing: bool) -> Result<(), InputError> {
        match Lesson::in_link(text) {
            Some(lesson) => lesson.map(|lesson| self.open_lesson(lesson)),
            None if BrainFile::is_link(text) => {
                self.import_brain(&BrainFile::from_bytes(text.as_bytes())?)
            }
            None => Link::parse(text).map(|link| self.open(link, is_playing)),
        }
    }

    /// Goes on with earlier work.
    pub fn resume(self, work: Work) {
        if work.bookmark.is_some() {
            self.note_way_back();
        }
        match Link::parse(&work.fragment) {
            Ok(link) => self.open_as(link, &work, false),
            Err(error) => self.notices.complain("That work could not be opened.", &error),
        }
    }

    pub fn open_first_visit(self) {
        self.open(first_visit(), false);
    }

    fn open_fragment(self) {
        // An embedded arena saves nothing, so its link is all that a reload has to go by.
        let fragment = if self.layout.framing.is_embedded {
            browser::fragment()
        } else {
            browser::take_fragment()
        };
        let Some(fragment) = fragment else { return };
        let opened = self.open_address(&fragment, self.layout.framing.plays);
        opened.unwrap_or_else(|error| self.notices.complain("Nothing was opened.", &error));
    }

    pub fn show(self, mut link: Link, work: &Work, is_playing: bool) {
        note_opening(&work.id);
        let (comparison, attempt) = (link.comparison_mut().take(), link.attempt_mut().take());
        let first_bot = link.scenario.document().scene().find_map(|thing| match thing {
            Thing::Bot(bot) => Some(bot.name),
            _ => None,
        });
        let watched = link.selected.map(Name::from).or(first_bot);
        let mut notes = work.notes.clone();
        notes.own_settings.get_or_insert_with(|| link.scenario.document().setting_histories());
        let is_lesson = matches!(attempt, Some(Attempt::Lesson(_)));
        let sets_task = link.scenario.document().assignment.is_some() && !is_lesson;
        if sets_task && link.revision != Link::current_revision() {
            notes.task_revision.get_or_insert(link.revision);
        }
        self.saved.notes.set(notes);
        self.saved.viewing.end();
        self.runs.is_seeking_difference.set_value(false);
        self.runs.is_overlaid.set(comparison.as_ref().is_some_and(|it| it.ghosts));
        self.runs.session.set_value(match comparison {
            Some(comparison) => Session::comparing(link.scenario, comparison),
            None => Session::new(link.scenario),
        });
        self.canvas.set_value(CanvasState::default());
        crash::remember(self.runs.with_run(|run| Arc::clone(run.scenario())));
        self.selected.item.set(watched.clone().map(Selection::Thing));
        self.selected.death.set(None);
        self.brain.reset();
        self.watch(watched);
        self.aim_at(link.tick);
        self.tools.tool.set(Tool::Select);
        self.playback.stop_at.set_value(None);
        self.playback.slowest_tick_ms.set_value(0.0);
        self.saved.continue_with(work);
        self.take_up(attempt, link.student, work.bookmark);
        // Playing would give the prediction away.
        self.playback
            .is_playing
            .set(is_playing && self.study.step.get_untracked() != Step::Predict);
    }
}

fn fate_of_earlier_work(kept: Kept) -> &'static str {
    match kept {
        Kept::InBrowser => "Your earlier work is kept under File, Saved work.",
        Kept::InTab => {
            "This browser has no room for your earlier work. It is in the gallery until this tab closes; export it under Saved work."
        }
        Kept::UntilReload => {
            "This browser has no room for your earlier work. It is in the gallery until you reload; export it under Saved work."
        }
    }
}

/// Leaves a mark that only a page which has gone on working takes away.
fn note_opening(id: &str) {
    Store::Browser.write(Key::Opening, &id);
    let (after_frame, after_wait) = (id.to_owned(), id.to_owned());
    request_animation_frame(|| request_animation_frame(move || note_opened(&after_frame)));
    Timeout::new(OPENING_MS, move || note_opened(&after_wait)).forget();
}

fn note_opened(id: &str) {
    if Store::Browser.read::<String>(Key::Opening).is_some_and(|marked| marked == id) {
        Store::Browser.remove(Key::Opening);
    }
}

/// One fight twice: with direct calls, and with the arbiter.
fn first_visit() -> Link {
    let mut link = Link::new(Scenario::builtin("void-zone").expect("it is built in"));
    let mut rival = link.scenario.clone();
    rival.set("movement.mode", "direct").expect("that is a setting");
    *link.comparison_mut() = Some(Comparison::new(rival, Pane::Right));
    link
}
