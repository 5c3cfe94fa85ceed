//! The controls that several benches share.

use leptos::prelude::*;

use super::state::Values;
use crate::lab::Estimate;
use crate::scenario::{Measure, Profile, Setting, SettingValue, Settings};
use crate::web::app::{App, Dialog};
use crate::web::fields::Field;
use crate::web::notices::Notice;
use crate::web::widgets::{button, choice, field};
use crate::web::{browser, words};

/// `fields` stand before those that every batch has.
pub fn launcher(
    app: App,
    fields: AnyView,
    seeds_label: &'static str,
    start: impl Fn() + Copy + Send + 'static,
) -> AnyView {
    let lab = app.lab;
    let seeds = Field::new(app, seeds_label)
        .within(2.0..=10_000.0)
        .number(move || lab.seeds.get(), move |it| lab.seeds.set(it));
    let seconds = Field::new(app, "Seconds")
        .within(1.0..=3600.0)
        .number(move || lab.seconds.get(), move |it| lab.seconds.set(it));
    let is_busy = Memo::new(move |_| lab.progress.read().is_some());
    // On the key's release, by when the box has passed on its number.
    let on_key = move |event: leptos::ev::KeyboardEvent| {
        let is_in_box = event_target::<web_sys::Element>(&event).tag_name() == "INPUT";
        let is_refused = matches!(app.notice.get_untracked(), Some(Notice::Refusal(_)));
        if event.key() == "Enter" && is_in_box && !is_refused && !is_busy.get_untracked() {
            start();
        }
    };
    let counts = move || lab.progress.get().unwrap_or_default();
    view! {
        <div class="launcher" on:keyup=on_key>
            {fields} {seeds} {seconds}
            <button class="button primary" on:click=move |_| if is_busy.get_untracked() { lab.stop() } else { start() }>
                {move || if is_busy.get() { "Cancel" } else { "Run" }}
            </button>
        </div>
        <div class="progress" hidden=move || !is_busy.get()>
            <progress aria-label="Runs" max=move || counts().1.max(1) value=move || counts().0></progress>
            {move || format!("{} of {} runs", counts().0, counts().1)}
        </div>
    }
    .into_any()
}

pub fn metric_field(app: App, label: &'static str) -> AnyView {
    let (metric, options) = (
        app.lab.metric,
        Measure::of_metrics().map(|it| (it.to_string(), words::measure(it).into())),
    );
    field(
        label,
        choice(
            options.collect(),
            move || metric.get().to_string(),
            move |it| it.parse().into_iter().for_each(|it| metric.set(it)),
        ),
    )
}

/// A difference in words, coloured by whether it is for the better.
pub fn verdict(measure: Measure, difference: Estimate) -> AnyView {
    let (class, word) = match difference.is_clear() {
        false => ("unclear", "No clear difference"),
        true if measure.is_neutral() => ("", if difference.mean > 0.0 { "More" } else { "Less" }),
        true if measure.badness(difference.mean) < 0.0 => ("met", "Better"),
        true => ("missed", "Worse"),
    };
    let is_none = difference.interval == Some([0.0; 2]);
    let text = if is_none {
        "The same on every seed".into()
    } else {
        format!("{word}: {}{difference}", if difference.mean > 0.0 { "+" } else { "" })
    };
    view! { <span class=class>{text}</span> }.into_any()
}

/// New weights beside the old, and what can be done with them.
pub fn proposal(app: App, before: Settings, values: Values) -> AnyView {
    let row = |(setting, value): &(&Setting, SettingValue)| {
        view! { <tr><th scope="row">{words::setting(setting.key())}</th><td>{before.get(setting).to_string()}</td><td>{value.to_string()}</td></tr> }
    };
    let rows = values.iter().map(row).collect_view();
    let values = StoredValue::new(values);
    let is_applied = app.derive_from_run(move |run| {
        let settings = run.scenario.settings();
        values.read_value().iter().all(|(setting, value)| settings.get(setting) == *value)
    });
    let old: Values =
        values.read_value().iter().map(|&(setting, _)| (setting, before.get(setting))).collect();
    let toggle = move |_| {
        app.apply(&if is_applied.get_untracked() { old.clone() } else { values.get_value() })
    };
    let share = move || {
        app.apply(&values.get_value());
        app.dialog.set(Some(Dialog::Share));
    };
    let export = move || {
        let mut settings = before.clone();
        values
            .read_value()
            .iter()
            .for_each(|(setting, value)| setting.write(&mut settings.tuning, value));
        browser::download(
            "learned-profile.json",
            Profile::of("Learned", &settings).to_json().as_bytes(),
        );
    };
    view! {
        <table class="figure-table ruled" aria-label="New weights">
            <thead><tr><td></td><th scope="col">"Was"</th><th scope="col">"New"</th></tr></thead>
            <tbody>{rows}</tbody>
        </table>
        <div class="actions">
            <button class="button primary" on:click=toggle>{move || if is_applied.get() { "Undo these weights" } else { "Apply" }}</button>
            {button("Apply and share", "button", share)} {button("Export as a profile", "button", export)}
        </div>
    }
    .into_any()
}
