//! The settings dialog, built from the settings table.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{EventAction, Setting};
use arbiter_arena::scoring::{Category, Context, Role};
use arbiter_arena::session::Since;
use arena_workspace::commands::{SettingsCommand, ViewCommand};
use arena_workspace::state::relevance::Relevance;
use arena_workspace::words;
use arena_workspace::words::sentence_case;
use leptos::prelude::*;
use strum::VariantArray;

use super::changed::way_back;
use super::setting_control::SettingControl;
use crate::app::App;
use crate::app::runs::RunReader;
use crate::widgets::terms::explained;
use crate::widgets::{caution, command_button, field, hint, segments};

const SOURCE_COLUMNS: [(&str, &str); 3] =
    [("priority", "Priority"), ("throttle_ms", "Throttle, ms"), ("bypass", "Bypass")];

/// A search lists no more than this many.
const MOST_FOUND: usize = 40;

pub fn settings(app: App) -> AnyView {
    let search = RwSignal::new(app.read(|workspace| workspace.layout.settings_search.clone()));
    let (only_changed, count) = (
        RwSignal::new(false),
        app.runs.derive(move || app.read(|workspace| workspace.runs.changed_settings()).len()),
    );
    // The list is made as the search changes, so that a row stays while it is being edited.
    let body = move || {
        let query = search.get().to_lowercase();
        let changed =
            only_changed.get().then(|| app.read(|workspace| workspace.runs.changed_settings()));
        if query.trim().is_empty() && changed.is_none() {
            return untrack(|| all_settings(app));
        }
        let is_found = |it: &&Setting| {
            let text =
                format!("{} {} {}", it.key(), words::setting(it.key()), it.help()).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
                && changed.as_ref().is_none_or(|keys| keys.contains(&it.key()))
        };
        let found: Vec<_> = Setting::all().iter().filter(is_found).collect();
        let remark = match found.len() {
            0 => Some(hint("No setting fits that.")),
            count if count > MOST_FOUND => Some(hint(format!(
                "And {} more. Another word narrows them down.",
                count - MOST_FOUND
            ))),
            _ => None,
        };
        let rows = untrack(|| {
            found.into_iter().take(MOST_FOUND).map(|it| described(app, it)).collect_view()
        });
        view! { <div class="settings">{rows} {remark} {phase_caution(app.runs)}</div> }.into_any()
    };
    view! {
        <div class="settings-head">
            <input
                type="text"
                autofocus
                aria-label="Search the settings"
                placeholder="Search"
                bind:value=search
            />
            // In a task it would give the answer away.
            <button
                class="button"
                hidden=app.study.has_task()
                aria-pressed=move || only_changed.get().to_string()
                on:click=move |_| only_changed.update(|it| *it = !*it)
            >
                {move || format!("Only the {} changed", count.get())}
            </button>
            {(!app.study.has_task()).then(|| since(app))}
        </div>
        {body}
    }
    .into_any()
}

/// The choice of when an edit takes effect.
pub fn since(app: App) -> AnyView {
    let times = [(Since::Now, "from now"), (Since::Start, "from the start")];
    let chosen = app.derive(|workspace| workspace.runs.since);
    let choice = segments("Edits apply", &times, chosen.into(), move |it| {
        app.send(ViewCommand::SetSince(it))
    });
    view! {
        <div class="since" hidden=move || app.is_editing_brain()>
            "Edits apply"
            {choice}
        </div>
        <div class="since" hidden=move || !app.is_editing_brain()>
            "A brain's edits apply from the start"
        </div>
    }
    .into_any()
}

/// It leaves out what could change nothing in the scene. A search finds those too.
fn all_settings(app: App) -> AnyView {
    let relevance = &app.runs.with_document(Relevance::of);
    let roles: Vec<_> = Role::VARIANTS.iter().filter(|&&it| relevance.has_role(it)).collect();
    let contexts: Vec<_> =
        Context::VARIANTS.iter().filter(|&&it| relevance.has_context(it)).collect();
    let plain = move |prefix: &str| {
        let rows = Setting::all()
            .iter()
            .filter(|it| it.key().strip_prefix(prefix).is_some_and(|rest| !rest.contains('.')));
        rows.filter(|it| relevance.has_setting(it))
            .map(|setting| described(app, setting))
            .collect_view()
    };
    let source = move |&name: &NamedPriority| {
        let cell = |(key, label)| {
            cell(app, format!("{}: {label}", words::rung(name)), &format!("movement.{key}.{name}"))
        };
        view! {
            <tr>
                <th scope="row">{explained(&words::rung(name))}</th>
                {SOURCE_COLUMNS.map(cell).collect_view()}
            </tr>
        }
    };
    let weight = move |category: &Category| {
        SettingControl::of_scenario(app, find(&format!("scoring.weight.{category}")))
            .slider(sentence_case(category))
    };
    let global = move |it: &Category| labelled_setting(app, find(&format!("scoring.global.{it}")));
    view! {
        <div class="settings">
            <h3>"Movement"</h3>
            {plain("movement.")}
            <h3>"Scoring"</h3>
            {plain("scoring.")}
            <h3>"Perception and death"</h3>
            {plain("perception.")}
            {plain("bots.")}
            <h3>"Scheduling"</h3>
            {plain("scheduler.")}
            <h3>"The console's log"</h3>
            {plain("log.")}
            <h3>"Pitfalls"</h3>
            {hint("Each of these brings back a rule that looks right and is not.")}
            {plain("pitfall.")}
            <h3>"Sources, for all bots"</h3>
            {hint(
                "A throttled source asks no more often than that. One that bypasses the arbiter \
                 calls the motion layer itself.",
            )}
            <table class="multipliers">
                <thead>
                    <tr>
                        <td></td>
                        {SOURCE_COLUMNS
                            .map(|(_, label)| view! { <th scope="col">{label}</th> })
                            .collect_view()}
                    </tr>
                </thead>
                <tbody>
                    {NamedPriority::VARIANTS
                        .iter()
                        .filter(|&&it| relevance.has_source(it))
                        .map(source)
                        .collect_view()}
                </tbody>
            </table>
            <h3>"Base weights"</h3>
            {Category::VARIANTS.iter().map(weight).collect_view()}
            {phase_caution(app.runs)}
            <h3>"Role multipliers"</h3>
            {multipliers(app, "role", &roles)}
            <h3>"Multipliers for all roles"</h3>
            {hint("Each scales every role's own multiplier.")}
            <div class="compact">{Category::VARIANTS.iter().map(global).collect_view()}</div>
            <h3>"Context multipliers"</h3>
            {multipliers(app, "context", &contexts)}
            // In a task it would be the answer to almost anything.
            {(!app.study.has_task())
                .then(|| {
                    view! {
                        <div class="actions">
                            {command_button(
                                app,
                                "Reset all settings",
                                "button",
                                SettingsCommand::RestoreAllDefaults,
                            )}
                        </div>
                    }
                })}
        </div>
    }
    .into_any()
}

/// A setting's control, for use outside the dialog.
pub fn labelled_setting(app: App, setting: &'static Setting) -> AnyView {
    let name = words::setting(setting.key());
    if setting.key().starts_with("scoring.weight.") {
        return SettingControl::of_scenario(app, setting).slider(name);
    }
    view! {
        <div title=setting
            .help()>{field(name, control(app, setting))} {way_back(app, setting)}</div>
    }
    .into_any()
}

fn described(app: App, setting: &'static Setting) -> AnyView {
    let later = app.runs.derive_from_run(move |run| {
        let is_its =
            |action: &EventAction| matches!(action, EventAction::Set { key, .. } if key == setting.key());
        let event = run.upcoming_events().iter().find(|event| is_its(&event.action))?;
        Some(format!(
            "An event changes it at {}: {}.",
            words::seconds(event.at_ms),
            words::action(&event.action)
        ))
    });
    view! {
        <div class="setting-row">
            <label class="setting">
                <span>
                    <b>{explained(&words::setting(setting.key()))}</b>
                    <code>{setting.key()}</code>
                    <small>{explained(setting.help())}</small>
                </span>
                {control(app, setting)}
            </label>
            {way_back(app, setting)}
            {move || later.get().map(caution)}
        </div>
    }
    .into_any()
}

fn cell(app: App, label: String, key: &str) -> AnyView {
    view! { <td>{field(label, control(app, find(key)))} {way_back(app, find(key))}</td> }.into_any()
}

fn multipliers(app: App, table: &str, rows: &[impl std::fmt::Display]) -> AnyView {
    let row = |row| {
        let cell = |category: &Category| {
            let label = format!("{}: {}", sentence_case(row), sentence_case(category));
            cell(app, label, &format!("scoring.{table}.{row}.{category}"))
        };
        view! {
            <tr>
                <th scope="row">{explained(&sentence_case(row))}</th>
                {Category::VARIANTS.iter().map(cell).collect_view()}
            </tr>
        }
    };
    let heads = Category::VARIANTS
        .iter()
        .map(|it| view! { <th scope="col">{sentence_case(it)}</th> })
        .collect_view();
    view! {
        <table class="multipliers">
            <thead>
                <tr>
                    <td></td>
                    {heads}
                </tr>
            </thead>
            <tbody>{rows.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn control(app: App, setting: &'static Setting) -> AnyView {
    SettingControl::of_scenario(app, setting).plain()
}

pub fn find(key: &str) -> &'static Setting {
    Setting::find(key).expect("the page builds its keys from the same enums as the table")
}

/// Says which sliders a boss's phase overrides just now, and which a global multiplier scales.
pub fn phase_caution(runs: RunReader) -> AnyView {
    let text = runs.derive_from_decision(|watched| {
        let weights = watched.thought.stance.phase_weights.into_iter();
        let set: Vec<_> = weights
            .filter_map(|(category, it)| Some(format!("{} to {}", words::spaced(category), it?)))
            .collect();
        (!set.is_empty()).then(|| {
            format!(
                "The boss's phase sets {}, whatever the slider says, until the phase ends.",
                set.join(" and ")
            )
        })
    });
    let scaled = runs.derive_from_run(|run| {
        let all = run.settings().tuning().global.iter().filter(|(_, it)| **it != 1.0);
        let all: Vec<_> =
            all.map(|(category, it)| format!("{} by {it}", words::spaced(category))).collect();
        (!all.is_empty()).then(|| {
            format!(
                "A multiplier for all roles scales {}. A score's arithmetic has it in the weight.",
                all.join(" and ")
            )
        })
    });
    let by_brain = runs.derive_from_bot(|watched| {
        let brain = watched.brain().filter(|it| !it.own_keys.is_empty())?;
        let keys: Vec<_> =
            brain.own_keys.iter().map(|key| words::setting(key).to_lowercase()).collect();
        Some(format!(
            "For {}, the brain “{}” has its own {}.",
            watched.unit.name,
            watched.run.scenario().document().brain_title(&brain.name),
            keys.join("; ")
        ))
    });
    (move || [text, scaled, by_brain].map(|it| it.get().map(caution))).into_any()
}
