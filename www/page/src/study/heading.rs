//! The top of a task's column.

use arena_workspace::commands::TaskCommand;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::command_button;

/// `kind` is such as "Assignment". An embedded arena has nothing else to go to.
pub fn heading(app: App, kind: String, title: String) -> AnyView {
    let way_out = (!app.layout.framing.is_embedded)
        .then(|| command_button(app, "Leave", "link", TaskCommand::Leave));
    view! {
        <div class="task-head">
            <p class="eyebrow">{kind}</p>
            {way_out}
        </div>
        <h2>{title}</h2>
    }
    .into_any()
}
