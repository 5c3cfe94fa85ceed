//! Everything round the arena: the header, the tools, the clock and the dialogs.

mod arena_card;
mod banner;
mod compare_controls;
mod dialogs;
mod header;
mod lane;
mod saved_work;
mod settings;
mod share;
mod timeline;
mod toolbar;
mod transport;

use leptos::prelude::*;

use super::app::App;
use super::notices::Notice;
use super::{lab, panels, study, widgets};
use crate::teaching::Control;
pub use arena_card::toggle_mode;
pub use settings::{labelled_setting, setting_slider};
pub use share::link_box;

pub fn page(app: App) -> AnyView {
    Effect::new(move || {
        let class = if app.is_large.get() { "large" } else { "" };
        document().body().inspect(|body| body.set_class_name(class));
    });
    view! {
        <div class="page" class:embedded=app.framing.is_embedded>
            {if app.framing.is_embedded { header::embedded_header(app) } else { header::header(app) }}
            {study::task_panel(app)}
            {app.if_shown(Control::Tools, toolbar::toolbar)}
            <main>{banner::viewing_banner(app)} {app.if_shown(Control::Banner, banner::banner)} {arena_card::arenas(app)} {app.if_shown(Control::Console, lab::console)}</main>
            {transport::transport(app)}
            {panels::side_panel(app)}
        </div>
        {dialogs::dialog(app)}
        <div class="notices" aria-live="polite">{move || app.notice.get().map(|it| notice(app, it))}</div>
    }
    .into_any()
}

fn notice(app: App, notice: Notice) -> AnyView {
    let (role, text) = match notice {
        Notice::Info(text) => ("status", text),
        Notice::Refusal(text) | Notice::Error(text) => ("alert", text),
    };
    let dismiss = widgets::button("Dismiss", "button", move || app.notice.set(None));
    view! { <div class="notice" role=role><p>{text}</p>{dismiss}</div> }.into_any()
}
