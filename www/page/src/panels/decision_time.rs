//! Says when the decision that a panel shows is made.

use arbiter_arena::analysis::Inspected;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;

/// Says when the decision that a panel shows is, or was, made, unless that is just now.
pub fn decision_time(app: App) -> AnyView {
    let text =
        app.runs.derive(move || match app.runs.with_decision(|it| it.thought_age_ms()).flatten() {
            // During play it would come and go several times a second.
            Some(..Inspected::OLD_MS) if app.playback.is_playing.get() => None,
            Some(age_ms) => Some(format!("From its last update, {} ago.", words::seconds(age_ms))),
            None => is_looking_ahead(app)
                .then(|| "Its next decision, from a look one tick ahead.".into()),
        });
    (move || text.get().map(|text| view! { <p class="hint decision-time">{text}</p> })).into_any()
}

/// Whether the decision on show has yet to be made.
fn is_looking_ahead(app: App) -> bool {
    let now_ms = app.runs.with_run(|run| run.world().now_ms());
    app.runs.with_decision(|watched| watched.is_thinking() && watched.now_ms() > now_ms)
        == Some(true)
}
