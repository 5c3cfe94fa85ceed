//! The controls that several benches share.

use arbiter_arena::bots::ScoringMode;
use arbiter_arena::lab::Estimate;
use arbiter_arena::scenario::Measure;
use arena_workspace::commands::{LabCommand, SettingsCommand};
use arena_workspace::state::lab::form::{Bench, LabForm};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::panels::settings::find;
use crate::widgets::fields::FormField;
use crate::widgets::{choice, command_button, field};

/// Makes a change to a copy of the form, and sends that.
pub fn change_form(app: App, change: impl FnOnce(&mut LabForm)) {
    let mut form = Box::new(app.read(|workspace| workspace.lab.form.clone()));
    change(&mut form);
    app.send(LabCommand::SetForm(form));
}

pub fn form_field<T: PartialEq + Send + Sync + 'static>(
    app: App,
    read: fn(&LabForm) -> T,
) -> Memo<T> {
    app.derive(move |workspace| read(&workspace.lab.form))
}

/// A bench's fields, its Run button and its progress. `fields` stand before those that every batch has.
pub fn launcher(app: App, bench: Bench, fields: AnyView, seeds_label: &'static str) -> AnyView {
    let effort = app.derive(move |workspace| workspace.lab.form.effort(bench));
    let set_seeds = move |seeds| change_form(app, |form| *form.effort_mut(bench).0 = seeds);
    let set_seconds = move |seconds| change_form(app, |form| *form.effort_mut(bench).1 = seconds);
    let seeds = FormField::new(app, seeds_label)
        .within(2.0..=10_000.0)
        .number(move || effort.get().0, set_seeds);
    let seconds = FormField::new(app, "Seconds")
        .within(1.0..=3600.0)
        .number(move || effort.get().1, set_seconds);
    let progress = app.runs.derive_each_frame(move |workspace| workspace.lab.progress_of(bench));
    let is_busy = Memo::new(move |_| progress.read().is_some());
    // On the key's release, by when the box has passed on its number.
    let on_key = move |event: leptos::ev::KeyboardEvent| {
        if event.key() == "Enter" && event_target::<web_sys::Element>(&event).tag_name() == "INPUT"
        {
            app.send(LabCommand::Start(bench));
        }
    };
    let press = move |_| {
        app.send(if is_busy.get_untracked() {
            LabCommand::Cancel
        } else {
            LabCommand::Start(bench)
        })
    };
    let counts = move || progress.get().unwrap_or_default();
    view! {
        <div class="launcher" on:keyup=on_key>
            {fields}
            {seeds}
            {seconds}
            <button class="button primary" on:click=press>
                {move || if is_busy.get() { "Cancel" } else { "Run" }}
            </button>
        </div>
        <div class="progress" hidden=move || !is_busy.get()>
            <progress
                aria-label="Runs"
                max=move || counts().1.max(1)
                value=move || counts().0
            ></progress>
            {move || format!("{} of {} runs", counts().0, counts().1)}
        </div>
    }
    .into_any()
}

pub fn metric_field(app: App, label: &'static str) -> AnyView {
    let options = Measure::of_metrics().map(|it| (it.to_string(), words::measure(it).into()));
    let metric = form_field(app, |form| form.metric);
    let set = move |name: String| {
        if let Ok(metric) = name.parse() {
            change_form(app, |form| form.set_metric(metric));
        }
    };
    field(label, choice(options.collect(), move || metric.get().to_string(), set))
}

/// A difference in words, coloured by whether it is for the better.
pub fn verdict(measure: Measure, difference: Estimate) -> AnyView {
    let (class, word) = match difference.doubt() {
        Some(doubt) => ("unclear", doubt),
        None if measure.is_neutral() => ("", if difference.mean > 0.0 { "more" } else { "less" }),
        None if measure.badness(difference.mean) < 0.0 => ("met", "better"),
        None => ("missed", "worse"),
    };
    let sign = if difference.mean > 0.0 { "+" } else { "" };
    let text = format!("{}: {sign}{difference}", words::capitalised(word));
    view! { <span class=class>{text}</span> }.into_any()
}

/// Warns that no weight matters while the open scenario has scoring off, and offers the switch.
pub fn scoring_switch(app: App) -> AnyView {
    let is_off = app.runs.derive_from_run(|run| {
        run.scenario().settings().tuning().scoring_mode == ScoringMode::Ordered
    });
    let warning = move || {
        view! {
            <p class="why-not" role="note">
                "Scoring is off in the open scenario, as Weighting.Enable = 0 has it in a file. \
                 Bots use their fixed order, and no weight matters. "
                {command_button(
                    app,
                    "Turn scoring on",
                    "link",
                    set_for_whole_run("scoring.mode", "utility"),
                )}
            </p>
        }
    };
    (move || is_off.get().then(warning)).into_any()
}

pub fn set_for_whole_run(key: &str, word: &str) -> SettingsCommand {
    SettingsCommand::SetForWholeRun(vec![(find(key), word.into())])
}
