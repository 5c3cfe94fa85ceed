//! The spots that the watched bot has weighed, each with its arithmetic.

use arbiter_arena::sorting::Sort;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::runs::RunReader;
use crate::widgets::{choice, field};

pub fn spots(runs: RunReader) -> AnyView {
    let survey = runs.derive_from_bot(|watched| {
        let mut survey = watched.survey()?.clone();
        survey.spots.order_by(|a, b| b.score.total_cmp(&a.score));
        Some((words::source(survey.source?, watched.run), survey))
    });
    let body = move || {
        let (source, survey) = survey.get()?;
        let (picked, time) = (RwSignal::new(0), words::seconds(survey.at_ms));
        let title = format!(
            "{source} weighed {} at {time}",
            words::count(survey.spots.len() as u64, "spot")
        );
        let options = survey.spots.iter().enumerate().map(|(index, it)| {
            (
                index.to_string(),
                format!("{:.2} at ({:.0}, {:.0})", it.score, it.at.x + 0.0, it.at.y + 0.0),
            )
        });
        let menu = choice(
            options.collect(),
            move || picked.get().to_string(),
            move |it| picked.set(it.parse().unwrap_or(0)),
        );
        let lines = move || {
            let lines = words::spot_arithmetic(&survey, survey.spots.get(picked.get())?);
            Some(lines.into_iter().map(|line| view! { <li>{line}</li> }).collect_view())
        };
        Some(view! {
            <details class="spots">
                <summary>{title}</summary>
                {field("Spot, the best first", menu)}
                <ul aria-label="The spot's arithmetic">{lines}</ul>
            </details>
        })
    };
    body.into_any()
}
