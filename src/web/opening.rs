//! Getting scenarios into and out of the page. Nothing here touches the current work until the new
//! scenario has been read whole, and own work is shelved before it is replaced.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;

use super::app::{App, Notice, Selection};
use super::canvas::{Stage, Tool};
use super::storage::{self, Shelved, Work};
use super::{browser, crash, words};
use crate::scenario::{
    Attempt, Comparison, FileKind, InputError, Link, Pane, Profile, Scenario, Thing, limits,
};
use crate::session::Session;
use crate::sim::Simulation;
use crate::teaching::Lesson;
use crate::world::Name;

impl App {
    /// Restores the saved work, then opens the link in the address if there is one.
    pub fn open_at_start(self) {
        self.shelf.set(storage::load_shelf().unwrap_or_default());
        let is_calm = browser::matches_media("(prefers-reduced-motion: reduce)");
        match storage::load_work().map(|work| (Link::parse(&work.fragment), work)) {
            Some((Ok(link), work)) => {
                self.show(link, work.is_playing && !is_calm);
                self.is_own_work.set(work.is_own);
            }
            Some((Err(error), work)) => {
                self.put_on_shelf(work.into());
                self.show(first_visit(), !is_calm);
                self.complain("Your saved work could not be opened, and has been kept.", &error);
            }
            None => self.show(first_visit(), !is_calm),
        }
        self.open_fragment();
        self.settle();
        self.save();
    }

    pub fn listen_to_window(self) {
        window_event_listener(ev::hashchange, move |_| self.open_fragment());
        window_event_listener(ev::pagehide, move |_| self.save());
        window_event_listener(ev::dragover, |event| event.prevent_default());
        window_event_listener(ev::drop, move |event| {
            if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
                event.prevent_default();
                self.open_file(file);
            }
        });
        // A drag may end anywhere, also outside the control where it began.
        window_event_listener(ev::pointerup, move |_| self.end_gesture());
        window_event_listener(ev::pointercancel, move |_| self.end_gesture());
    }

    /// Opens a link at its tick. One with an assignment opens as a task to be done.
    pub fn open(self, mut link: Link, is_playing: bool) {
        let has_assignment = link.scenario.0.assignment.is_some();
        let assignment = has_assignment.then(|| Attempt::Assignment(link.scenario.clone()));
        link.attempt = link.attempt.or(assignment);
        self.open_as_it_is(link, is_playing);
    }

    pub fn open_as_it_is(self, link: Link, is_playing: bool) {
        let mut remarks = Vec::new();
        if self.is_own_work.get_untracked() {
            self.put_on_shelf(self.work().into());
            remarks.push("Your earlier work is kept in the scenario list.");
        }
        if link.revision == Link::current_revision() {
            self.expected_checksum.set_value(link.checksum.clone().map(|sum| (link.tick, sum)));
        } else {
            remarks
                .push("This comes from another revision of the engine, so the fight may differ.");
        }
        self.notice.set(None);
        if !remarks.is_empty() {
            self.inform(remarks.join(" "));
        }
        self.show(link, is_playing);
        self.settle();
        self.save();
    }

    /// Opens a link, or a lesson's link.
    pub fn open_address(self, text: &str, is_playing: bool) -> Result<(), InputError> {
        match Lesson::in_link(text) {
            Some(lesson) => lesson.map(|lesson| self.open_lesson(lesson)),
            None => Link::parse(text).map(|link| self.open(link, is_playing)),
        }
    }

    pub fn open_shelved(self, work: &Shelved) {
        match Link::parse(&work.fragment) {
            Ok(link) => {
                self.open_as_it_is(link, false);
                self.is_own_work.set(true);
                self.save();
                storage::unshelve(work);
                self.shelf.write().retain(|kept| kept.fragment != work.fragment);
            }
            Err(error) => self.complain("That work could not be opened.", &error),
        }
    }

    /// Goes back to earlier work, or without any, to what the first visit shows.
    pub fn return_to(self, work: Option<Work>) {
        match work {
            Some(work) if work.is_own => self.open_shelved(&work.into()),
            Some(work) => self.open_as_it_is(
                Link::parse(&work.fragment).unwrap_or_else(|_| first_visit()),
                false,
            ),
            None => self.open(first_visit(), false),
        }
    }

    pub fn open_chosen_file(self, event: &ev::Event) {
        let input = event_target::<web_sys::HtmlInputElement>(event);
        input
            .files()
            .and_then(|files| files.get(0))
            .into_iter()
            .for_each(|file| self.open_file(file));
        // Or choosing the same file again would be no change.
        input.set_value("");
    }

    pub fn open_file(self, file: web_sys::File) {
        leptos::task::spawn_local(async move {
            // One byte over the limit is enough to refuse it.
            match browser::read_file(&file, limits::BYTES + 1).await {
                Some(bytes) => _ = self.open_bytes(&file.name(), &bytes),
                None => self.complain(
                    "Nothing was opened.",
                    &InputError::new(file.name(), "the browser cannot read it"),
                ),
            }
        });
    }

    /// Opens a scenario, or imports a profile or a configuration file. Says whether that worked.
    pub fn open_bytes(self, name: &str, bytes: &[u8]) -> bool {
        let opened = match FileKind::of(name, bytes) {
            FileKind::Scenario => {
                Scenario::from_bytes(bytes).map(|it| self.open(Link::new(it), false))
            }
            FileKind::Profile => Profile::from_bytes(bytes).map(|it| self.import_profile(&it)),
            FileKind::Conf => self.import_conf(name, bytes),
        };
        opened.map_err(|error| self.complain("Nothing was opened.", &error.within(name))).is_ok()
    }

    pub fn save_file(self) {
        let (title, json) =
            self.with_run(|run| (words::title(&run.scenario), run.scenario.to_json()));
        let words: Vec<_> =
            title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let stem =
            if words.is_empty() { "scenario".into() } else { words.join("-").to_lowercase() };
        if browser::download(&format!("{stem}.json"), json.as_bytes()).is_none() {
            self.notice.set(Some(Notice::Error("The browser refused the download.".into())));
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
        let is_caught_up = self.session.read_value().is_caught_up();
        link.checksum = is_caught_up.then(|| self.with_run(Simulation::checksum));
        link
    }

    /// All that is open, without the checksum, which would have to be worked out.
    pub fn bare_link(self) -> Link {
        let session = self.session.read_value();
        let mut link = Link::new(Scenario::clone(&session.timeline.run().scenario));
        link.tick = self.goal();
        link.selected = self.watched.get_untracked().map(|name| name.to_string());
        link.comparison = session.rival.as_ref().map(|rival| Comparison {
            rival: Scenario::clone(&rival.run().scenario),
            pane: session.pane(),
            ghosts: self.ghosts.get_untracked(),
        });
        link.attempt = self.study.attempt();
        link.student = Some(self.study.student.get_untracked())
            .filter(|it| link.attempt.is_some() && !it.is_empty());
        link
    }

    pub fn save(self) {
        crash::remember(self.with_run(|run| Arc::clone(&run.scenario)));
        let is_at_stake = self.is_own_work.get_untracked() && !self.framing.is_embedded;
        if !storage::save_work(&self.work()) && is_at_stake {
            let warning =
                "This browser is not keeping your work. Use Save file or Share to keep it.";
            self.notice.set(Some(Notice::Error(warning.into())));
        }
    }

    fn open_fragment(self) {
        // An embedded arena saves nothing, so its link is all that a reload has to go by.
        let fragment =
            if self.framing.is_embedded { browser::fragment() } else { browser::take_fragment() };
        let Some(fragment) = fragment else { return };
        let opened = self.open_address(&fragment, self.framing.plays);
        opened.unwrap_or_else(|error| self.complain("Nothing was opened.", &error));
    }

    fn show(self, link: Link, is_playing: bool) {
        let first_bot = link.scenario.0.scene().find_map(|thing| match thing {
            Thing::Bot(bot) => Some(bot.name),
            _ => None,
        });
        let watched = link.selected.map(Name::from).or(first_bot);
        self.ghosts.set(link.comparison.as_ref().is_some_and(|it| it.ghosts));
        self.session.set_value(match link.comparison {
            Some(Comparison { rival, pane, .. }) => Session::comparing(link.scenario, pane, rival),
            None => Session::new(link.scenario),
        });
        self.stage.set_value(Stage::default());
        crash::remember(self.with_run(|run| Arc::clone(&run.scenario)));
        self.selection.set(watched.clone().map(Selection::Thing));
        self.watch(watched);
        self.aim_at(link.tick);
        self.is_playing.set(is_playing);
        self.is_own_work.set(false);
        self.tool.set(Tool::Select);
        self.stop_at.set_value(None);
        link.student.into_iter().for_each(|name| self.study.student.set(name));
        self.take_up(link.attempt);
    }

    pub fn work(self) -> Work {
        let link = self.bare_link();
        Work {
            title: format!("{}, {}", words::title(&link.scenario), browser::date_and_time()),
            fragment: link.fragment(),
            is_playing: self.is_playing.get_untracked(),
            is_own: self.is_own_work.get_untracked(),
        }
    }

    /// Where storage fails, the shelf still lasts as long as the tab.
    fn put_on_shelf(self, work: Shelved) {
        storage::shelve(work.clone());
        self.shelf.update(|shelf| {
            shelf.retain(|kept| kept.fragment != work.fragment);
            shelf.insert(0, work);
        });
    }
}

/// One fight twice: with direct calls, and with the arbiter.
fn first_visit() -> Link {
    let mut link = Link::new(Scenario::builtin("void-zone").expect("it is built in"));
    let mut rival = link.scenario.clone();
    rival.set("movement.mode", "direct").expect("that is a setting");
    link.comparison = Some(Comparison { rival, pane: Pane::Right, ghosts: false });
    link
}
