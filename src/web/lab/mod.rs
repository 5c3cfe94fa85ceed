//! The lab in the page: files, batches and learning in one dialog, and the console.

mod charts;
mod comparison;
mod console;
mod controls;
mod experiment;
mod export;
mod files;
mod proposal;
mod runs;
mod state;
mod sweep;
mod teach;
mod tune;
mod workers;

use leptos::prelude::*;

use super::app::App;
use super::widgets::segments;
pub use console::console;
pub use state::{Bench, Lab};
pub use workers::serve_as_worker;

pub fn lab(app: App) -> AnyView {
    let benches = [
        (Bench::Files, "Files"),
        (Bench::Compare, "Compare"),
        (Bench::Sweep, "Sweep"),
        (Bench::Rank, "Rank"),
        (Bench::Tune, "Tune"),
        (Bench::Teach, "Teach"),
    ];
    let bench = app.lab.field(|form| form.bench);
    let body = move || {
        let body = match bench.get() {
            Bench::Files => files::files,
            Bench::Compare => comparison::comparison,
            Bench::Sweep => sweep::sweep,
            Bench::Rank => sweep::rank,
            Bench::Tune => tune::tune,
            Bench::Teach => teach::teach,
        };
        untrack(|| body(app))
    };
    view! { {segments("Lab", &benches, bench.into(), move |it| app.lab.form.write().bench = it)} <div class="lab">{controls::scoring_switch(app)} {body}</div> }.into_any()
}
