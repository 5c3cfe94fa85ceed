//! The controls that several benches share.

use arbiter_arena::bots::ScoringMode;
use arbiter_arena::lab::Estimate;
use arbiter_arena::scenario::Measure;
use leptos::prelude::*;

use crate::state::App;
use crate::state::lab::Lab;
use crate::widgets::fields::Field;
use crate::widgets::notices::Notice;
use crate::widgets::{button, choice, field, words};

/// `fields` stand before those that every batch has.
pub fn launcher(
    app: App,
    fields: AnyView,
    seeds_label: &'static str,
    start: impl Fn() + Copy + Send + 'static,
) -> AnyView {
    let lab = app.lab;
    let seeds = Field::new(app.notices, seeds_label).within(2.0..=10_000.0).number(
        move || lab.form.read().effort().0,
        move |it| *lab.form.write().effort_mut().0 = it,
    );
    let seconds = Field::new(app.notices, "Seconds").within(1.0..=3600.0).number(
        move || lab.form.read().effort().1,
        move |it| *lab.form.write().effort_mut().1 = it,
    );
    let is_busy = Memo::new(move |_| lab.progress.read().is_some());
    // On the key's release, by when the box has passed on its number.
    let on_key = move |event: leptos::ev::KeyboardEvent| {
        let is_in_box = event_target::<web_sys::Element>(&event).tag_name() == "INPUT";
        let is_refused = matches!(app.notices.current.get_untracked(), Some(Notice::Refusal(_)));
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

/// Long enough for every built-in fight to end. In shorter runs nobody wins, whatever the weights.
const SECONDS_TO_WIN: u32 = 180;

pub fn metric_field(lab: Lab, label: &'static str) -> AnyView {
    let options = Measure::of_metrics().map(|it| (it.to_string(), words::measure(it).into()));
    let form = lab.form;
    field(
        label,
        choice(
            options.collect(),
            move || form.read().metric.to_string(),
            move |it| {
                let Ok(metric) = it.parse() else { return };
                let mut form = form.write();
                form.metric = metric;
                if metric == Measure::Won {
                    form.seconds = form.seconds.max(SECONDS_TO_WIN);
                }
            },
        ),
    )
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
    let turn_on = move || app.edit(|it| it.set_for_whole_run("scoring.mode", "utility".into()));
    let warning = move || {
        view! {
            <p class="why-not" role="note">
                "Scoring is off in the open scenario, as Weighting.Enable = 0 has it in a file. Bots use their fixed order, and no weight matters. "
                {button("Turn scoring on", "link", turn_on)}
            </p>
        }
    };
    (move || is_off.get().then(warning)).into_any()
}
