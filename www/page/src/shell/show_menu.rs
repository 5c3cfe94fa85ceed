//! The menus for what is drawn, and for taking it along to a slide.

use arbiter_arena::teaching::Control;
use leptos::prelude::*;
use strum::VariantArray;

use crate::canvas::pictures::{CLIP_SECONDS, save_clip, save_picture};
use crate::canvas::zoom;
use crate::state::{App, Layer, Tab};
use crate::timeline::{export, has_plot};
use crate::widgets::menu::menu;
use crate::widgets::{button, checkbox, field, icon_button, repeating, text_button};

pub fn show_menu(app: App) -> AnyView {
    let switch = move |&layer: &Layer| {
        let (name, is_there) = match layer {
            Layer::Frames => ("Frames", app.shows(Control::Frames)),
            Layer::Feed => ("Feed", app.shows(Control::Feed)),
            Layer::Blows => ("Casts, attacks and heals", true),
            Layer::Spots => ("Spots that a bot has weighed", app.shows(Control::Brain)),
            Layer::Plot => ("Plot", app.shows(Control::Lanes) && app.shows(Control::Scores)),
            Layer::SidePanel => (
                "Side panel",
                Tab::VARIANTS.iter().flat_map(|it| it.controls()).any(|&it| app.shows(it)),
            ),
            Layer::Following => ("Camera follows the action", true),
        };
        let set = move |is_on: bool| {
            app.layout.is_off.write()[layer] = !is_on;
            app.canvas.write_value().camera.is_fitting |= layer == Layer::Following;
            request_animation_frame(move || app.refresh());
        };
        is_there.then(|| field(name, checkbox(move || app.layout.is_on(layer), set)))
    };
    let items = move || {
        let (is_zoomed, console) = (app.layout.is_timeline_zoomed, app.lab.is_console_open);
        view! {
            {Layer::VARIANTS.iter().map(switch).collect_view()}
            {app.shows(Control::Lanes).then(|| field("Timeline: only 20 s", checkbox(move || is_zoomed.get(), move |it| is_zoomed.set(it))))}
            {app.shows(Control::Console).then(|| button("Console", "", move || console.update(|it| *it = !*it)))}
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
        {icon_button("Fit the arena", "M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4", move || zoom(app, None))}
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
            {text_button(format!("The next {CLIP_SECONDS} s, as a clip"), "", move || save_clip(app))}
            {plot}
        }
        .into_any()
    })
}
