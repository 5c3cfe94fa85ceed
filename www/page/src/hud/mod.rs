//! The cards over an arena that let a fight be followed: frames, the feed and the result.

pub mod feed;
pub mod opponents;
pub mod party;
pub mod result;
pub mod trial;

use arbiter_arena::scenario::Pane;
use arbiter_arena::teaching::PageControl;
use arena_workspace::state::layout::Toggle;
use leptos::prelude::*;

use crate::app::App;
use crate::app::deferred::DeferredView;

/// While a scene is being built they are left out, since they would cover it.
pub fn hud(app: App, pane: Pane) -> AnyView {
    let is_on = move |control, layer| {
        Memo::new(move |_| app.shows(control) && app.layout.is_on(layer) && !app.is_building())
    };
    let (has_frames, has_feed) =
        (is_on(PageControl::Frames, Toggle::Frames), is_on(PageControl::Feed, Toggle::Feed));
    let has_focus = app.runs.derive(move || app.runs.pane() == pane);
    let has_trial = Memo::new(move |_| app.is_editing_brain() && has_focus.get());
    let part = move |is_shown: Memo<bool>, part: fn(App, Pane) -> AnyView| {
        move || is_shown.get().then(|| untrack(|| part(app, pane)))
    };
    view! {
        <div class="hud">
            <div class="hud-left">
                {part(has_frames, party::party)} {part(has_feed, feed::feed)}
                {part(has_trial, |app, _| app.deferred(DeferredView::BrainTrial))}
            </div>
            {part(has_frames, opponents::opponents)}
        </div>
        {result::result(app, pane)}
    }
    .into_any()
}
