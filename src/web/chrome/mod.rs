//! Everything round the arena: the header, the tools, the clock and the dialogs.

mod arena_card;
mod dialogs;
mod header;
mod lane;
mod settings;
mod toolbar;
mod transport;

use leptos::prelude::*;

use super::app::{App, Notice};
use super::{panels, widgets};
pub use arena_card::toggle_mode;
pub use settings::setting_slider;

pub fn page(app: App) -> AnyView {
    view! {
        <div class="page">
            {header::header(app)}
            {toolbar::toolbar(app)}
            <main>{arena_card::banner(app)} {arena_card::arena_card(app)}</main>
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
        Notice::Error(text) => ("alert", text),
    };
    let dismiss = widgets::button("Dismiss", "button", move || app.notice.set(None));
    view! { <div class="notice" role=role><p>{text}</p>{dismiss}</div> }.into_any()
}
