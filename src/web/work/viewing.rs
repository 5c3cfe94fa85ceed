//! Watching one run of a batch. The work is set aside meanwhile, with its place and its steps to undo.

use leptos::prelude::*;

use super::Work;
use crate::scenario::Link;
use crate::session::Session;
use crate::web::app::App;

#[derive(Clone, Copy)]
pub struct Viewing {
    /// What is being viewed, if anything is.
    pub caption: RwSignal<Option<String>>,
    aside: StoredValue<Option<(Work, Session)>>,
}

impl Viewing {
    pub fn new() -> Self {
        Self { caption: RwSignal::new(None), aside: StoredValue::new(None) }
    }

    pub fn is_on(self) -> bool {
        self.aside.read_value().is_some()
    }

    /// What is on screen stays there, and is now the work.
    pub fn end(self) {
        if self.aside.write_value().take().is_some() {
            self.caption.set(None);
        }
    }
}

impl App {
    pub fn view(self, link: Link, caption: String) {
        self.return_to_work();
        self.save();
        let (work, stand_in) = (self.work(), Session::new(link.scenario.clone()));
        let session = std::mem::replace(&mut *self.session.write_value(), stand_in);
        self.show(link, &Work::new(), true);
        self.saved.viewing.aside.set_value(Some((work, session)));
        self.saved.viewing.caption.set(Some(caption));
        self.settle();
    }

    pub fn return_to_work(self) {
        let Some((work, session)) = self.saved.viewing.aside.write_value().take() else { return };
        self.saved.viewing.caption.set(None);
        match Link::parse(&work.fragment) {
            Ok(link) => {
                self.show(link, &work, false);
                self.session.set_value(session);
                self.settle();
            }
            Err(error) => self.complain("Your work could not be opened again.", &error),
        }
    }
}
