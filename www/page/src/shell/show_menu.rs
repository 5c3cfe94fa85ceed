//! The menus for what is drawn, and for taking it along to a slide.

use arbiter_arena::teaching::PageControl;
use arena_workspace::state::layout::{Tab, Toggle};
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::canvas::pictures::{CLIP_SECONDS, save_clip, save_picture};
use crate::canvas::zoom;
use crate::timeline::{export, has_plot};
use crate::widgets::menu::menu;
use crate::widgets::{button, flip, icon_button, repeating, text_button, toggle_box};

pub fn show_menu(app: App) -> AnyView {
    let items = move || {
        let has_side_panel =
            Tab::VARIANTS.iter().flat_map(|tab| tab.controls()).any(|&control| app.shows(control));
        let toggles = [
            (Toggle::Frames, "Frames", app.shows(PageControl::Frames)),
            (Toggle::Feed, "Feed", app.shows(PageControl::Feed)),
            (Toggle::Blows, "Casts, attacks and heals", true),
            (Toggle::Spots, "Spots that a bot has weighed", app.shows(PageControl::Brain)),
            (Toggle::Plot, "Plot", app.shows(PageControl::Lanes) && app.shows(PageControl::Scores)),
            (Toggle::SidePanel, "Side panel", has_side_panel),
            (Toggle::Following, "Camera follows the action", true),
            (Toggle::ZoomedTimeline, "Timeline: only 20 s", app.shows(PageControl::Lanes)),
        ];
        let offered = toggles.into_iter().filter(|&(_, _, is_offered)| is_offered);
        view! {
            {offered.map(|(toggle, label, _)| toggle_box(app, label, toggle)).collect_view()}
            {app
                .shows(PageControl::Console)
                .then(|| button("Console", "", move || flip(app, Toggle::Console)))}
            <div class="stays zoom-row">{zoom_buttons(app)}</div>
        }
        .into_any()
    };
    menu("Show", "button", items)
}

pub fn zoom_buttons(app: App) -> AnyView {
    view! {
        {repeating(icon_button("Zoom in", "M12 6v12M6 12h12", move || zoom(app, Some(1.25))))}
        {repeating(icon_button("Zoom out", "M6 12h12", move || zoom(app, Some(0.8))))}
        {icon_button(
            "Fit the arena",
            "M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4",
            move || zoom(app, None),
        )}
    }
    .into_any()
}

pub fn save_menu(app: App) -> AnyView {
    menu("Save for a slide", "button quiet", move || {
        let plot = has_plot(app).then(|| {
            [
                button("The plot, as SVG", "", move || export::save_svg(app)),
                button("The plot, as CSV", "", move || export::save_csv(app)),
            ]
        });
        view! {
            {button("The arena, as PNG", "", move || save_picture(app))}
            {text_button(
                format!("The next {CLIP_SECONDS} s, as a clip"),
                "",
                move || save_clip(app),
            )}
            {plot}
        }
        .into_any()
    })
}
