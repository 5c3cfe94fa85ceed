//! The brain, and a class of the scenario's own, as text.

use arbiter_arena::scenario::TextKind;
use arena_workspace::commands::{BrainChange, drafts};
use leptos::prelude::*;

use crate::app::App;
use crate::browser::input::rendering;
use crate::widgets::fields::FormField;
use crate::widgets::{button, hint};

pub fn text(app: App) -> AnyView {
    view! {
        {hint(
            "A text counts when you leave it. One with a mistake is kept as you typed it, and \
             changes nothing. The manual's page on brains has the format.",
        )}
        {editor(app, "The brain, as text", TextKind::Brain)}
        {editor(app, "The class, as text", TextKind::Class)}
    }
    .into_any()
}

fn editor(app: App, label: &'static str, kind: TextKind) -> AnyView {
    let draft = app
        .derive(move |workspace| drafts::shown(workspace, &workspace.runs.watched_spec()?, kind));
    let is_there = Memo::new(move |_| draft.read().is_some());
    // What is in the box while it has the focus, so that a mistake shows at once.
    let typed = RwSignal::new(None::<String>);
    let problem = app.runs.derive(move || {
        let mut draft = draft.get()?;
        draft.text = typed.get().unwrap_or(draft.text);
        if draft.text == draft.base {
            return None;
        }
        app.read(|workspace| {
            Some(drafts::fault_in(workspace, &workspace.runs.watched_id()?, &draft)?.to_string())
        })
    });
    let is_waiting = Memo::new(move |_| draft.read().as_ref().is_some_and(|it| it.text != it.base));
    let body = move || {
        let shown = move || draft.get().map(|it| it.text).unwrap_or_default();
        let area = FormField::new(app, label).text_area(shown, move |text| {
            typed.set(None);
            app.change_brain(BrainChange::EnterText(kind, text));
        });
        // The box is as tall as its text, and scrolls together with the numbers that errors go by.
        let line_count = Memo::new(move |_| typed.get().unwrap_or_else(shown).split('\n').count());
        let numbers = move || {
            (1..=line_count.get()).map(|number| number.to_string()).collect::<Vec<_>>().join("\n")
        };
        let leave = move |_| {
            typed.try_set(None);
            // A change elsewhere may have mended it, such as placing the unit that it names.
            if is_waiting.try_get_untracked() == Some(true) && !rendering::is_rendering() {
                app.change_brain(BrainChange::EnterText(kind, untrack(shown)));
            }
        };
        view! {
            <div class="section-head">
                <h3>{label}</h3>
            </div>
            <div
                class="source"
                spellcheck="false"
                on:input=move |event| typed.set(Some(event_target_value(&event)))
                on:focusout=leave
            >
                <pre class="line-numbers" aria-hidden="true">
                    {numbers}
                </pre>
                {area.attr("wrap", "off").attr("rows", move || line_count.get())}
            </div>
            <p class="problem" role="status">
                {problem}
            </p>
            {move || {
                is_waiting
                    .get()
                    .then(|| button(
                        "Discard what I typed",
                        "link",
                        move || app.change_brain(BrainChange::DiscardText(kind)),
                    ))
            }}
        }
    };
    view! { <Show when=move || is_there.get()>{body}</Show> }.into_any()
}
