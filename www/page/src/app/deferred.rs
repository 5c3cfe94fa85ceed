//! The code that the first screen does without. It is a file of its own, which is fetched once the
//! first fight is playing; `shell/deferred.rs` says what is in it.

use arena_workspace::state::layout::{Dialog, Tab};
use arena_workspace::{Command, Effects, Workspace};
use leptos::prelude::*;

use super::App;

/// The only way to that code. Whatever the first screen calls directly stays in the first load.
#[derive(Clone, Copy)]
pub struct DeferredCode {
    pub apply: fn(&mut Workspace, Command) -> Effects,
    pub view: fn(App, DeferredView) -> AnyView,
    pub install_api: fn(App),
}

#[derive(Clone, Copy)]
pub enum DeferredView {
    Dialog(Dialog),
    /// Any but Decisions, for which this is the selected enemy's.
    Tab(Tab),
    /// All of a bot's Decisions tab but its first sentence.
    Decisions,
    Task,
    Toolbar,
    ToolOptions,
    Console,
    BrainTrial,
    SaveMenu,
}

#[derive(Clone, Copy)]
pub enum Loading {
    UnderWay,
    Failed,
    Done(DeferredCode),
}

impl App {
    /// A view that shows once its code has loaded. Until then `shell/deferred.rs` says why not.
    pub fn deferred(self, wanted: DeferredView) -> AnyView {
        let view = move || match self.loading.get() {
            Loading::Done(code) => Some(untrack(|| (code.view)(self, wanted))),
            Loading::UnderWay | Loading::Failed => None,
        };
        view.into_any()
    }
}
