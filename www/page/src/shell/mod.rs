//! Everything round the arena: the header, the tools, the clock, the dialogs, the keys and `window.arena`.

pub mod api;
pub mod arena_card;
pub mod banner;
pub mod compare_controls;
pub mod deferred;
pub mod dialog_bodies;
pub mod dialogs;
pub mod gallery;
pub mod header;
pub mod keyboard;
pub mod manual;
pub mod saved_work;
pub mod share;
pub mod show_menu;
pub mod toolbar;
pub mod transport;
pub mod visit;

use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::ViewCommand;
use arena_workspace::effects::Redraw;
use arena_workspace::state::layout::Toggle;
use arena_workspace::state::notices::Notice;
use leptos::prelude::*;

use crate::app::App;
use crate::app::deferred::DeferredView;
use crate::widgets::command_button;
use crate::{panels, widgets};

pub fn page(app: App) -> AnyView {
    Effect::new(move || {
        let class = if app.layout.is_on(Toggle::LargeText) { "large" } else { "" };
        document().body().inspect(|body| body.set_class_name(class));
    });
    // Another mode leaves the arena another room.
    Effect::new(move || {
        app.layout.mode.track();
        app.layout.is_on(Toggle::Following);
        app.canvas.write_value().camera.is_fitting = true;
        app.redraw(Redraw::Motion);
    });
    // The timeline measures its own width, which the side panel and large text change.
    Effect::new(move || {
        app.layout.is_on(Toggle::SidePanel);
        app.layout.is_on(Toggle::LargeText);
        request_animation_frame(move || app.redraw(Redraw::All));
    });
    view! {
        <div class="page" class:embedded=app.layout.framing.is_embedded>
            {if app.layout.framing.is_embedded {
                header::embedded_header(app)
            } else {
                header::header(app)
            }}
            {app.deferred(DeferredView::Task)}
            {app.only_if(App::is_building, |app| app.deferred(DeferredView::Toolbar))}
            <main>
                {banner::viewing_banner(app)} {app.if_shown(PageControl::Banner, banner::banner)}
                {arena_card::arenas(app)}
                {app.if_shown(PageControl::Console, |app| app.deferred(DeferredView::Console))}
            </main>
            {transport::transport(app)}
            <div class="side">
                {panels::side_panel(app)} <div class="notices" aria-live="polite">
                    {move || app.layout.notice.get().map(|it| notice(app, it))}
                    {deferred::loading_notice(app)}
                </div>
            </div>
        </div>
        {dialogs::dialog(app)}
        {widgets::terms::tip()}
    }
    .into_any()
}

fn notice(app: App, notice: Notice) -> AnyView {
    let (role, text) = match notice {
        Notice::Info(text) => ("status", text),
        Notice::Refusal(text) | Notice::Error(text) => ("alert", text),
    };
    let dismiss = command_button(app, "Dismiss", "button", ViewCommand::Notify(None));
    view! {
        <div class="notice" role=role>
            <p>{text}</p>
            {dismiss}
        </div>
    }
    .into_any()
}
