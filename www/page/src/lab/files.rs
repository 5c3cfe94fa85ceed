//! The Files bench: a server's configuration and weight profiles, and what became of them.

use arbiter_arena::scenario::{Conf, Fate, Note, Profile, Setting, SettingValue, Settings};
use arbiter_arena::scoring::Curve;
use arena_workspace::commands::lab::files::PASTED;
use arena_workspace::commands::{LabCommand, OpenCommand};
use leptos::prelude::*;

use super::controls::set_for_whole_run;
use super::export::{export, imported_file};
use crate::app::App;
use crate::browser;
use crate::widgets::files::open_chosen_file;
use crate::widgets::{button, choice, command_button, field, hint};

const MOST_NOTES: usize = 1000;

pub fn files(app: App) -> AnyView {
    let pasted = RwSignal::new(String::new());
    let import = move || {
        let file = OpenCommand::File { name: PASTED.into(), bytes: pasted.get_untracked().into() };
        if app.try_send(file.into()).is_ok() {
            pasted.set(String::new());
        }
    };
    let builtins = [(String::new(), "Choose…".into())]
        .into_iter()
        .chain(Profile::builtins().map(|(file, it)| (file.into(), it.name().into())));
    let use_builtin = move |file: String| {
        if let Some((_, profile)) = Profile::builtins().find(|(name, _)| *name == file) {
            app.send(LabCommand::ImportProfile(Box::new(profile)));
        }
    };
    view! {
        <div class="halves">
            <div>
                <h3>"Import"</h3>
                {hint(
                    "Drop a server's whole configuration file or a weight profile on the page, \
                     choose one, or paste it. It applies to the open scenario, and is not \
                     uploaded. A configuration file takes the place of the last one.",
                )}
                <textarea
                    rows="3"
                    autocomplete="off"
                    aria-label="Text to import"
                    placeholder="Playerbot.AI.Weighting.SurvivalWeight = 260"
                    bind:value=pasted
                ></textarea>
                <div class="actions">
                    <input
                        type="file"
                        hidden
                        id="lab-file"
                        on:change=move |event| open_chosen_file(app, &event)
                    />
                    {button("Choose a file…", "button primary", || browser::click("#lab-file"))}
                    <button
                        class="button"
                        disabled=move || pasted.read().trim().is_empty()
                        on:click=move |_| import()
                    >
                        "Import the text"
                    </button>
                </div>
                {field("A built-in profile", choice(builtins.collect(), String::new, use_builtin))}
            </div>
            <div>{export(app)}</div>
        </div>
        {summary(app)}
    }
    .into_any()
}

fn summary(app: App) -> AnyView {
    let settings = app.runs.derive_from_run(|run| run.settings().clone());
    let file = imported_file(app);
    let summary = move || {
        let (imported, settings) = (file.get()?.0, settings.get());
        let conf = &imported.conf;
        let has_ours = conf.values().next().is_some();
        let missing =
            conf.values().filter(|(setting, value)| !holds(&settings, setting, value)).count();
        let status = match missing {
            0 => conf.summary(),
            _ if missing == conf.values().count() => {
                format!("Not in force in the open scenario. {}", conf.summary_with("read"))
            }
            _ => {
                format!("Only partly in force in the open scenario. {}", conf.summary_with("read"))
            }
        };
        let use_curve = set_for_whole_run("scoring.curve", "server");
        Some(view! {
            <h3>{imported.name.clone()}{(!imported.is_whole).then_some(", our lines only")}</h3>
            <p role="status">{status}</p>
            <div class="actions">
                {(missing > 0)
                    .then(|| command_button(
                        app,
                        "Apply it to this scenario",
                        "button primary",
                        LabCommand::ApplyConf,
                    ))}
                {command_button(app, "Remove the file", "button quiet", LabCommand::RemoveConf)}
            </div>
            {(has_ours && settings.tuning().curve != Curve::Server)
                .then(|| {
                    view! {
                        <p class="why-not">
                            "A server bends each category's score with a curve of its own, which no file names. "
                            {command_button(app, "Use the server's curve", "link", use_curve)}
                        </p>
                    }
                })}
            {table("What became of each line", conf, &settings, false)}
            {conf
                .notes()
                .iter()
                .any(|note| note.fate == Fate::Foreign)
                .then(|| {
                    view! {
                        <details class="hand-in">
                            <summary>"Other people's keys"</summary>
                            {table("Other people's keys", conf, &settings, true)}
                        </details>
                    }
                })}
        })
    };
    summary.into_any()
}

fn table(label: &'static str, conf: &Conf, settings: &Settings, is_foreign: bool) -> AnyView {
    let row = |note: &Note| {
        let is_in_force =
            conf.values_in_line(note.line).all(|(it, value)| holds(settings, it, value));
        let fate = match &note.fate {
            Fate::Applied(what) if !is_in_force => format!("Not in force here: {what}."),
            fate => fate.to_string(),
        };
        view! {
            <tr class:missed=note.is_warning()>
                <td>{note.line}</td>
                <td>
                    <code>{note.key.clone()}</code>
                </td>
                <td>{format!("{fate} {}", note.on_server.unwrap_or_default())}</td>
            </tr>
        }
    };
    let notes = conf.notes().iter().filter(|note| (note.fate == Fate::Foreign) == is_foreign);
    view! {
        <table class="notes" aria-label=label>
            <tbody>{notes.take(MOST_NOTES).map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// A setting may hold a value with fewer digits than a file has.
fn holds(settings: &Settings, setting: &Setting, value: &SettingValue) -> bool {
    let mut given = Settings::default();
    setting.write(given.tuning_mut(), value);
    given.get(setting) == settings.get(setting)
}
