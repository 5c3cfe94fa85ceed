//! Getting scenarios into and out of the page. Nothing here touches the current work until the new
//! scenario has been read whole, and own work is shelved before it is replaced.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;

use super::app::{App, Notice, Selection, Tab};
use super::canvas::Stage;
use super::storage::{self, Shelved, Work};
use super::{browser, crash, words};
use crate::scenario::{InputError, Link, Scenario, Thing, limits};
use crate::sim::Session;
use crate::world::Name;

const FIRST_SCENARIO: &str = "void-zone";

impl App {
    /// Restores the saved work, then opens the link in the address if there is one.
    pub fn open_at_start(self) {
        self.shelf.set(storage::load_shelf().unwrap_or_default());
        let is_calm = browser::matches_media("(prefers-reduced-motion: reduce)");
        let first = Link::new(Scenario::builtin(FIRST_SCENARIO).expect("it is built in"));
        match storage::load_work().map(|work| (Link::parse(&work.fragment), work)) {
            Some((Ok(link), work)) => {
                self.show(link, work.is_playing && !is_calm);
                self.is_own_work.set(work.is_own);
            }
            Some((Err(error), work)) => {
                self.put_on_shelf(work.into());
                self.show(first, !is_calm);
                self.complain("Your saved work could not be opened, and has been kept.", &error);
            }
            None => self.show(first, !is_calm),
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

    /// Opens a link at its tick.
    pub fn open(self, link: Link, is_playing: bool) {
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

    pub fn open_shelved(self, work: &Shelved) {
        match Link::parse(&work.fragment) {
            Ok(link) => {
                self.open(link, false);
                self.is_own_work.set(true);
                self.save();
                storage::unshelve(work);
                self.shelf.write().retain(|kept| kept != work);
            }
            Err(error) => self.complain("That work could not be opened.", &error),
        }
    }

    pub fn open_file(self, file: web_sys::File) {
        leptos::task::spawn_local(async move {
            let scenario = if file.size() > limits::BYTES as f64 {
                Err(InputError::new("size", "it is over the limit of 8 MB for a scenario"))
            } else {
                let bytes = browser::read_file(&file).await;
                let bytes =
                    bytes.ok_or_else(|| InputError::new("file", "the browser cannot read it"));
                bytes.and_then(|bytes| Scenario::from_bytes(&bytes))
            };
            match scenario {
                Ok(scenario) => self.open(Link::new(scenario), false),
                Err(error) => self.complain("Nothing was opened.", &error.within(file.name())),
            }
        });
    }

    pub fn save_file(self) {
        let (title, json) =
            self.with_run(|run| (words::title(&run.scenario), run.scenario.to_json()));
        let words: Vec<_> =
            title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let stem =
            if words.is_empty() { "scenario".into() } else { words.join("-").to_lowercase() };
        if browser::download(&format!("{stem}.json"), &json).is_none() {
            self.notice.set(Some(Notice::Error("The browser refused the download.".into())));
        }
    }

    /// The whole address of this moment.
    pub fn share_address(self) -> String {
        self.settle_fully();
        let mut link = self.with_run(|run| run.link());
        link.selected = self.watched.get_untracked().map(|name| name.to_string());
        browser::public_address() + &link.fragment()
    }

    pub fn save(self) {
        crash::remember(self.with_run(|run| Arc::clone(&run.scenario)));
        if !storage::save_work(&self.work()) && self.is_own_work.get_untracked() {
            let warning =
                "This browser is not keeping your work. Use Save file or Share to keep it.";
            self.notice.set(Some(Notice::Error(warning.into())));
        }
    }

    fn open_fragment(self) {
        match browser::take_fragment().map(|fragment| Link::parse(&fragment)) {
            Some(Ok(link)) => self.open(link, false),
            Some(Err(error)) => self.complain("Nothing was opened.", &error),
            None => {}
        }
    }

    fn show(self, link: Link, is_playing: bool) {
        let first_bot = link.scenario.0.scene().find_map(|thing| match thing {
            Thing::Bot(bot) => Some(bot.name),
            _ => None,
        });
        let watched = link.selected.map(Name::from).or(first_bot);
        self.session.set_value(Session::new(link.scenario));
        self.stage.set_value(Stage::default());
        crash::remember(self.with_run(|run| Arc::clone(&run.scenario)));
        self.selection.set(watched.clone().map(Selection::Thing));
        self.watch(watched);
        self.aim_at(link.tick);
        self.is_playing.set(is_playing);
        self.is_own_work.set(false);
        self.tab.set(Tab::Decisions);
    }

    fn work(self) -> Work {
        let mut link = Link::new(self.with_run(|run| Scenario::clone(&run.scenario)));
        link.tick = self.goal();
        link.selected = self.watched.get_untracked().map(|name| name.to_string());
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
