//! Shortcuts that work anywhere on the page.

use arbiter_arena::teaching::PageControl;
use arena_workspace::Command;
use arena_workspace::commands::{
    CompareCommand, PlaybackCommand, SavedWorkCommand, SceneCommand, ViewCommand,
};
use arena_workspace::state::layout::{Dialog, Toggle};
use arena_workspace::state::playback::SPEEDS;
use arena_workspace::state::tools::Tool;
use leptos::ev;
use leptos::prelude::*;
use strum::VariantArray;
use wasm_bindgen::JsCast;

use super::compare_controls::toggle_mode;
use crate::app::App;
use crate::browser::input::typing;
use crate::widgets::flip;
use crate::{browser, canvas};

/// The keys that the help dialog lists. The tools' keys are listed with the tools.
pub const SHORTCUTS: [(&str, &str); 16] = [
    ("Space", "Play or pause"),
    (", and .", "Step one tick back or on"),
    ("[ and ]", "Slower or faster"),
    ("R", "Restart"),
    ("M", "Switch between the arbiter and direct calls"),
    ("D", "In a comparison: jump to the first difference"),
    ("`", "Open the console"),
    ("N", "Select the next unit"),
    ("Arrows", "In the arena: move the selection, or the tool's cursor. Shift goes farther"),
    ("Enter", "In the arena: use the tool at the cursor"),
    ("Page Up, Page Down", "In a source's number: move it up or down the ladder"),
    ("Delete", "Delete the selection"),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ("+, − and F", "Zoom in, zoom out, and follow the fight again"),
    ("Esc", "Put the tool down, or close a dialog"),
    ("?", "Show this list"),
];

/// A text area is left out, since it holds a text long enough to need an undo of its own.
const SCENARIO_CONTROLS: &str = ":is(aside, .task-controls, .settings, .assignment) :not(textarea)";

pub fn listen(app: App) {
    // A button that keeps the focus after a mouse click would take the next Space for itself.
    window_event_listener(ev::click, |event| {
        let is_ours = |it: web_sys::Element| {
            it.matches(":is(.transport, .arena-card) button:not(.menu *)") == Ok(true)
        };
        if event.detail() > 0
            && document().active_element().is_some_and(is_ours)
            && let Ok(Some(arena)) = document().query_selector(".arena-card.focused canvas")
        {
            browser::focus_in_place(&arena);
        }
    });
    window_event_listener(ev::keydown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let is_in =
            |selector| target.as_ref().is_some_and(|it| it.matches(selector).unwrap_or(false));
        let is_in_text = is_in("input:not([type=range], [type=checkbox]), textarea");
        let key = event.key().to_lowercase();
        let is_in_dialog = app.layout.dialog.get_untracked().is_some();
        if event.alt_key() {
            return;
        }
        let was_ours = if event.ctrl_key() || event.meta_key() {
            // A field undoes its own typing, and one that is no part of the scenario always does.
            let is_elsewhere = (is_in_text || is_in_dialog) && !is_in(SCENARIO_CONTROLS);
            (key == "s" || !typing::is_typing() && !is_elsewhere)
                && with_control(app, &key, event.shift_key())
        } else if is_in_text || is_in_dialog {
            false
        } else if is_in("select") || key == " " && is_in("button, summary, input") {
            // These have their own use for the key.
            false
        } else {
            plain(app, &key)
        };
        if was_ours {
            event.prevent_default();
        }
    });
}

fn with_control(app: App, key: &str, has_shift: bool) -> bool {
    match key {
        "z" if !has_shift => app.send(Command::Undo),
        "z" | "y" => app.send(Command::Redo),
        "s" => app.send(SavedWorkCommand::SaveFile),
        _ => return false,
    }
    true
}

fn plain(app: App, key: &str) -> bool {
    let speed = app.read(|workspace| workspace.playback.speed);
    let shows = |control| untrack(|| app.shows(control));
    match key {
        " " | "," | "." | "[" | "]" | "r" if !shows(PageControl::Clock) => return false,
        " " => app.send(PlaybackCommand::SetPlaying(!app.playback.is_playing.get_untracked())),
        "," => app.send(PlaybackCommand::StepBy(-1)),
        "." => app.send(PlaybackCommand::StepBy(1)),
        "[" => app.send(PlaybackCommand::SetSpeed(
            SPEEDS.into_iter().rfind(|&it| it < speed).unwrap_or(speed),
        )),
        "]" => app.send(PlaybackCommand::SetSpeed(
            SPEEDS.into_iter().find(|&it| it > speed).unwrap_or(speed),
        )),
        "r" => app.send(PlaybackCommand::Seek(0)),
        "m" if shows(PageControl::Compare) => toggle_mode(app),
        "d" => app.send(CompareCommand::JumpToFirstDifference),
        "`" if shows(PageControl::Console) => flip(app, Toggle::Console),
        "n" => canvas::select_next_unit(app),
        "delete" | "backspace" if untrack(|| app.is_building()) => {
            app.send(SceneCommand::DeleteSelection)
        }
        "+" | "=" => canvas::zoom(app, Some(1.25)),
        "-" => canvas::zoom(app, Some(0.8)),
        "f" => canvas::zoom(app, None),
        "escape" => canvas::pick_tool(app, Tool::Select),
        "?" => app.send(ViewCommand::OpenDialog(Dialog::Help)),
        _ => {
            match Tool::VARIANTS.iter().find(|tool| tool.key() == key && shows(PageControl::Tools))
            {
                Some(&tool) => canvas::pick_tool(app, tool),
                None => return false,
            }
        }
    }
    true
}
