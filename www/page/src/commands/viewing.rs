//! Watching one run of a batch. The work is set aside meanwhile, with its place and its steps to undo.

use arbiter_arena::scenario::Link;
use arbiter_arena::session::Session;
use leptos::prelude::*;

use crate::state::App;
use crate::state::work::Work;

impl App {
    pub fn view(self, link: Link, caption: String) {
        self.return_to_work();
        self.save();
        let (work, stand_in) = (self.work(), Session::new(link.scenario.clone()));
        let session = std::mem::replace(&mut *self.runs.session.write_value(), stand_in);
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
                self.runs.session.set_value(session);
                self.settle();
            }
            Err(error) => self.notices.complain("Your work could not be opened again.", &error),
        }
    }
}
