//! Fetches the code that the first screen does without, and says so if that fails.
//!
//! `tools/bindgen` moves whatever only [`deferred_code`] reaches into a file of its own.

use arena_workspace::Workspace;
use leptos::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{api, dialog_bodies, show_menu, toolbar};
use crate::app::deferred::{DeferredCode, DeferredView, Loading};
use crate::app::{App, workers};
use crate::widgets::button;
use crate::{hud, lab, panels, study};

#[wasm_split(deferred, fallible)]
fn deferred_code() -> Result<DeferredCode, SplitLoaderError> {
    Ok(DeferredCode { apply: Workspace::apply, view, install_api: api::install })
}

fn view(app: App, wanted: DeferredView) -> AnyView {
    match wanted {
        DeferredView::Dialog(dialog) => dialog_bodies::body(app, dialog),
        DeferredView::Tab(tab) => panels::tab_body(app, tab),
        DeferredView::Decisions => panels::decisions(app),
        DeferredView::Task => study::task_panel(app),
        DeferredView::Toolbar => toolbar::toolbar(app),
        DeferredView::ToolOptions => (move || toolbar::tool_options(app)).into_any(),
        DeferredView::Console => lab::console(app),
        DeferredView::BrainTrial => hud::trial::trial(app),
        DeferredView::SaveMenu => show_menu::save_menu(app),
    }
}

/// After this the page fetches no more code, so a tab outlives a new deployment of the site.
pub fn load(app: App) {
    leptos::task::spawn_local(async move {
        match (deferred_code().await, workers::fetch_script().await) {
            (Ok(code), Some(())) => {
                app.take_deferred_code(code);
                (code.install_api)(app);
            }
            _ => app.loading.set(Loading::Failed),
        }
    });
}

/// Says that part of the page is missing, for as long as it is.
pub fn loading_notice(app: App) -> AnyView {
    let try_again = move || {
        if matches!(app.loading.get_untracked(), Loading::Failed) {
            app.loading.set(Loading::UnderWay);
            load(app);
        }
    };
    let notice = move || {
        match app.loading.get() {
        Loading::Done(_) => None,
        Loading::UnderWay => {
            Some(view! { <p class="hint">"Loading the editors, the lessons and the lab…"</p> }.into_any())
        }
        Loading::Failed => Some(view! {
            <div class="notice" role="alert">
                <p>
                    "The editors, the lessons and the lab could not be loaded. Your saved work is \
                     untouched. If trying again does not help, the site may have been updated; \
                     then reload the page."
                </p>
                {button("Try again", "button", try_again)}
            </div>
        }.into_any()),
    }
    };
    notice.into_any()
}
