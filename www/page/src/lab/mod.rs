//! The lab in the page: files, batches and learning in one dialog, and the console.

pub mod comparison;
pub mod console;
pub mod controls;
pub mod experiment;
pub mod export;
pub mod files;
pub mod proposal;
pub mod runs;
pub mod standings;
pub mod sweep;
pub mod teach;
pub mod tournament;
pub mod tune;

use arena_workspace::commands::LabCommand;
use arena_workspace::state::lab::form::Bench;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::segments;

pub use console::console;

pub fn lab(app: App) -> AnyView {
    let benches = [
        (Bench::Files, "Files"),
        (Bench::Compare, "Compare"),
        (Bench::Sweep, "Sweep"),
        (Bench::Rank, "Rank"),
        (Bench::Tune, "Tune"),
        (Bench::Teach, "Teach"),
        (Bench::Tournament, "Tournament"),
    ];
    let bench = controls::form_field(app, |form| form.bench);
    let body = move || {
        let body = match bench.get() {
            Bench::Files => files::files,
            Bench::Compare => comparison::comparison,
            Bench::Sweep => sweep::sweep,
            Bench::Rank => sweep::rank,
            Bench::Tune => tune::tune,
            Bench::Teach => teach::teach,
            Bench::Tournament => tournament::tournament,
        };
        untrack(|| body(app))
    };
    view! {
        {segments("Lab", &benches, bench.into(), move |it| app.send(LabCommand::Open(it)))}
        <div class="lab">{controls::scoring_switch(app)} {body}</div>
    }
    .into_any()
}
