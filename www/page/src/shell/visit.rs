//! A visit to the page: its start, its frames, and what the window tells of.

use arena_workspace::Command;
use arena_workspace::commands::{BackgroundEvent, OpenCommand, SavedWorkCommand, ViewCommand};
use arena_workspace::effects::Redraw;
use leptos::ev;
use leptos::prelude::*;

use crate::app::App;
use crate::browser::input::{focus, typing};
use crate::widgets::files::open_files;
use crate::{browser, canvas};

/// A link to a page of the manual is the page's address, this, and the page's name.
const MANUAL_FRAGMENT: &str = "#manual/";

/// Restores the saved work, then opens the link in the address if there is one.
pub fn start(app: App) {
    app.send(OpenCommand::Start { may_play: !browser::prefers_calm() });
    open_fragment(app);
    request_animation_frame(move || frame(app));

    window_event_listener(ev::hashchange, move |_| open_fragment(app));
    window_event_listener(ev::pagehide, move |_| app.send(SavedWorkCommand::PageHidden));
    window_event_listener(ev::resize, move |_| app.redraw(Redraw::All));
    window_event_listener_untyped("storage", move |_| app.report(BackgroundEvent::StorageChanged));
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| open_dropped_files(app, &event));
    // A drag may end anywhere, also outside the control where it began.
    window_event_listener(ev::pointerup, move |_| end_gesture(app));
    window_event_listener(ev::pointercancel, move |_| end_gesture(app));
}

fn frame(app: App) {
    app.report(BackgroundEvent::Frame { is_typing: typing::is_typing() });
    canvas::draw(app);
    focus::keep();
    request_animation_frame(move || frame(app));
}

fn open_fragment(app: App) {
    let framing = app.layout.framing;
    // An embedded arena saves nothing, so its link is all that a reload has to go by.
    let fragment = if framing.is_embedded { browser::fragment() } else { browser::take_fragment() };
    let Some(text) = fragment else { return };
    match text.strip_prefix(MANUAL_FRAGMENT) {
        Some(page) => app.send(ViewCommand::OpenManual(page.into())),
        None => app.send(OpenCommand::Address { text, is_playing: framing.plays }),
    }
}

fn end_gesture(app: App) {
    if app.runs.is_in_gesture() {
        app.send(Command::EndGesture);
    }
}

/// An open dialog that collects files, such as answers or a tournament's entries, gets them all.
fn open_dropped_files(app: App, event: &ev::DragEvent) {
    let Some(files) = event.data_transfer().and_then(|data| data.files()) else { return };
    let Some(first) = files.get(0) else { return };
    event.prevent_default();
    if browser::give_files("dialog[open] input[type=file][multiple]", &files).is_some() {
        return;
    }
    if files.length() == 1 {
        open_files(app, vec![first]);
    } else {
        app.warn(
            "Nothing was opened. Drop one file at a time, or drop several on Lab, Tournament, \
             or on Share, Mark answers.",
        );
    }
}
