//! The console under the arena.

use arbiter_arena::lab::complete;
use arena_workspace::commands::{LabCommand, ViewCommand};
use arena_workspace::state::layout::Toggle;
use leptos::html;
use leptos::prelude::*;

use crate::app::App;
use crate::browser;

pub fn console(app: App) -> AnyView {
    (move || app.layout.is_on(Toggle::Console).then(|| untrack(|| drawer(app)))).into_any()
}

fn drawer(app: App) -> AnyView {
    let (line, output) = (RwSignal::new(String::new()), NodeRef::<html::Pre>::new());
    // The lines that have been entered, and how far back the arrows have gone.
    let (history, steps_back) = (StoredValue::new(Vec::<String>::new()), StoredValue::new(0));
    let text = app.derive(|workspace| workspace.lab.log.lines().collect::<Vec<_>>().join("\n"));
    Effect::new(move || {
        text.track();
        request_animation_frame(move || {
            output
                .try_get_untracked()
                .flatten()
                .iter()
                .for_each(|it| it.set_scroll_top(it.scroll_height()))
        });
    });
    request_animation_frame(|| browser::focus(".console input"));
    let options = Memo::new(move |_| app.runs.with_run(|run| complete(&line.read(), run)));
    let on_key = move |event: leptos::ev::KeyboardEvent| {
        let recall = |change: isize| {
            let history = history.read_value();
            steps_back.update_value(|it: &mut usize| {
                *it = it.saturating_add_signed(change).min(history.len())
            });
            line.set(
                history.get(history.len() - steps_back.get_value()).cloned().unwrap_or_default(),
            );
        };
        match (&event.key()[..], options.get_untracked().first()) {
            ("Enter", _) if !line.read_untracked().trim().is_empty() => {
                history.write_value().push(line.get_untracked());
                steps_back.set_value(0);
                app.send(LabCommand::ConsoleLine(line.get_untracked()));
                line.set(String::new());
            }
            ("ArrowUp", _) => recall(1),
            ("ArrowDown", _) => recall(-1),
            // With nothing typed, Tab moves on as everywhere else.
            ("Tab", Some(first)) if !event.shift_key() && !line.read_untracked().is_empty() => {
                line.set(format!("{first} "))
            }
            ("Escape", _) => {
                app.send(ViewCommand::Turn(Toggle::Console, false));
                browser::focus("button[aria-label=Console]");
            }
            _ => return,
        }
        event.prevent_default();
    };
    let chip = move |option: String| {
        let word = option[line
            .read_untracked()
            .rfind(' ')
            .filter(|&at| option.is_char_boundary(at))
            .unwrap_or(0)..]
            .trim()
            .to_owned();
        let choose = move |_| {
            line.set(format!("{option} "));
            browser::focus(".console input");
        };
        view! {
            <button class="chip" tabindex="-1" on:click=choose>
                {word}
            </button>
        }
    };
    view! {
        <section class="console" aria-label="Console">
            <pre node_ref=output tabindex="0" role="log" aria-label="Log">
                {text}
            </pre>
            <input
                type="text"
                aria-label="Command"
                placeholder="A command, or .help. Tab completes."
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                bind:value=line
                on:keydown=on_key
            />
            <div class="completions">
                {move || options.get().into_iter().map(chip).collect_view()}
            </div>
        </section>
    }
    .into_any()
}
