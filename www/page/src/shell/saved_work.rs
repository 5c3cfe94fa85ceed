//! The dialog that lists all that the browser keeps, and takes it out and in as one file.

use arena_workspace::commands::{OpenCommand, SavedWorkCommand};
use arena_workspace::saved::work::Work;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::widgets::files::open_chosen_file;
use crate::widgets::{button, caution, command_button, hint, icon};

pub fn saved_work(app: App) -> AnyView {
    let entry = |work: &Work| (work.id.clone(), work.title.clone());
    let listed = app
        .derive(move |workspace| workspace.saved.listed.work.iter().map(entry).collect::<Vec<_>>());
    let deleted =
        app.derive(move |workspace| workspace.saved.deleted.iter().map(entry).collect::<Vec<_>>());
    let open_id = app.derive(|workspace| workspace.saved.id.clone());
    let row = move |(id, title): (String, String)| {
        let id = StoredValue::new(id);
        let is_open = move || *open_id.read() == *id.read_value();
        let open = move |_| app.send(OpenCommand::Work(id.get_value()));
        let delete = move |_| app.send(SavedWorkCommand::Delete(id.get_value()));
        view! {
            <li>
                <button on:click=open>
                    <span>{title.clone()}</span>
                    <small>{move || is_open().then_some("open now")}</small>
                </button>
                <button class="remove" aria-label=format!("Delete: {title}") on:click=delete>
                    {icon("m8 8 8 8m0-8-8 8")}
                </button>
            </li>
        }
    };
    let way_back = move |(id, title): (String, String)| {
        let put_back = command_button(app, "Put it back", "link", SavedWorkCommand::PutBack(id));
        view! { <p role="status">{format!("Deleted “{title}”. ")}{put_back}</p> }
    };
    let damaged_count = app.derive(|workspace| workspace.saved.listed.damaged.len());
    let damaged = move || {
        let items = words::count(damaged_count.get() as u64, "damaged item");
        let text = format!(
            "This browser also holds {items}, which cannot be opened. “Export all” includes whatever is left of them."
        );
        (damaged_count.get() > 0).then(|| caution(text))
    };
    view! {
        {hint(
            "Whatever you edit is kept in this browser alone, with your progress in the lessons. \
             Safari clears that after a week without a visit, so export it to keep it, or to take it elsewhere.",
        )}
        <ul class="items" aria-label="Saved work">
            <For each=move || listed.get() key=Clone::clone children=row />
        </ul>
        {move || listed.read().is_empty().then(|| hint("You have not edited anything yet."))}
        {move || deleted.get().into_iter().map(way_back).collect_view()}
        {damaged}
        <div class="actions">
            <input
                type="file"
                hidden
                id="backup-file"
                on:change=move |event| open_chosen_file(app, &event)
            />
            {command_button(app, "Export all", "button primary", SavedWorkCommand::ExportAll)}
            {button("Import…", "button", || browser::click("#backup-file"))}
        </div>
    }
    .into_any()
}
