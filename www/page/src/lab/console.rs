//! The console under the arena.

use arbiter_arena::lab::{Command, complete};
use arbiter_arena::scenario::{Action, Setting};
use leptos::html;
use leptos::prelude::*;

use crate::browser;
use crate::state::App;
use crate::state::lab::Bench;
use crate::state::lab::Values;

pub fn console(app: App) -> AnyView {
    (move || app.lab.is_console_open.get().then(|| untrack(|| drawer(app)))).into_any()
}

fn drawer(app: App) -> AnyView {
    let (line, output) = (RwSignal::new(String::new()), NodeRef::<html::Pre>::new());
    // The lines that have been entered, and how far back the arrows have gone.
    let (history, steps_back) = (StoredValue::new(Vec::<String>::new()), StoredValue::new(0));
    let text =
        app.runs.derive(move || app.lab.log.read_value().lines().collect::<Vec<_>>().join("\n"));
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
    request_animation_frame(|| _ = browser::focus(".console input"));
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
                execute(app, &std::mem::take(&mut *line.write()));
            }
            ("ArrowUp", _) => recall(1),
            ("ArrowDown", _) => recall(-1),
            // With nothing typed, Tab moves on as everywhere else.
            ("Tab", Some(first)) if !event.shift_key() && !line.read_untracked().is_empty() => {
                line.set(format!("{first} "))
            }
            ("Escape", _) => {
                app.lab.is_console_open.set(false);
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
        view! { <button class="chip" tabindex="-1" on:click=choose>{word}</button> }
    };
    view! {
        <section class="console" aria-label="Console">
            <pre node_ref=output tabindex="0" role="log" aria-label="Log">{text}</pre>
            <input type="text" aria-label="Command" placeholder="A command, or .help. Tab completes." spellcheck="false" autocomplete="off" autocapitalize="off" bind:value=line on:keydown=on_key />
            <div class="completions">{move || options.get().into_iter().map(chip).collect_view()}</div>
        </section>
    }
    .into_any()
}

fn execute(app: App, line: &str) {
    let log = app.lab.log;
    log.write_value().write(&format!("> {line}"));
    let answer = match app.runs.with_run(|run| Command::parse(line, run)) {
        Err(error) => format!("Nothing was done: {}", error.cause),
        Ok(Command::Show(report)) => app.runs.with_run(|run| report.text(run, browser::now_ms)),
        Ok(Command::Debug(bot)) => format!(
            "Logging for {bot} is {}.",
            if log.write_value().toggle_debug(bot.clone()) { "on" } else { "off" }
        ),
        Ok(Command::Set(values)) => {
            set(app, &values);
            let now = |(setting, _): &(&Setting, _)| {
                format!(
                    "{} = {}",
                    setting.key(),
                    app.runs.with_run(|run| run.settings().get(setting))
                )
            };
            values.iter().map(now).collect::<Vec<_>>().join("\n")
        }
        Ok(Command::Reload) => {
            let file = app.lab.imported.get_untracked();
            let name = file.as_ref().map_or("the defaults", |file| &file.name);
            let given: Values = file.iter().flat_map(|file| file.conf.values()).collect();
            let reloaded = |setting: &'static Setting| {
                let own =
                    given.iter().find(|(it, _)| *it == setting).map(|(_, value)| value.clone());
                (setting, own.unwrap_or_else(|| setting.default_value()))
            };
            let mut values: Values =
                Setting::all().iter().filter(|it| it.is_weight()).map(reloaded).collect();
            app.runs.with_run(|run| {
                values.retain(|(setting, value)| run.settings().get(setting) != *value)
            });
            set(app, &values);
            let changes =
                values.iter().map(|(setting, value)| format!("\n  {} = {value}", setting.key()));
            format!(
                "Reloaded from {name}: {} changed.{}",
                values.len(),
                changes.collect::<String>()
            )
        }
        Ok(Command::Export) if app.lab.imported.get_untracked().is_some_and(|it| !it.is_whole) => {
            app.open_lab(Bench::Files);
            "Your file was not stored, as it may hold passwords. Choose it again in the lab.".into()
        }
        Ok(Command::Export) => {
            app.export_conf();
            "Saved, with the settings as they are now.".into()
        }
        Ok(Command::Clear) => {
            log.write_value().clear();
            String::new()
        }
    };
    log.write_value().write(&answer);
    app.refresh();
}

fn set(app: App, values: &Values) {
    app.act(
        values.iter().map(|(setting, value)| Action::Set {
            key: setting.key().into(),
            value: value.clone(),
        }),
    );
}
