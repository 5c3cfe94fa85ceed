//! The dialog that lists all that the browser keeps, and takes it out and in as one file.

use leptos::prelude::*;

use crate::browser;
use crate::state::App;
use crate::state::work::Work;
use crate::widgets::{button, hint, icon};

pub fn saved_work(app: App) -> AnyView {
    let deleted = RwSignal::new(None::<Work>);
    let row = move |work: Work| {
        let (title, id) = (work.title.clone(), StoredValue::new(work.id));
        let is_open = move || *app.saved.id.read() == *id.read_value();
        let open = move |_| {
            app.layout.dialog.set(None);
            if let Some(work) = app.saved.find(&id.read_value()).filter(|_| !is_open()) {
                app.resume(work);
            }
        };
        let delete = move |_| deleted.set(app.delete_work(&id.get_value()));
        view! {
            <li>
                <button on:click=open><span>{title.clone()}</span><small>{move || is_open().then_some("open now")}</small></button>
                <button class="remove" aria-label=format!("Delete: {title}") on:click=delete>{icon("m8 8 8 8m0-8-8 8")}</button>
            </li>
        }
    };
    let way_back = move || {
        let title = deleted.read().as_ref()?.title.clone();
        let restore = move || {
            if let Some(work) = deleted.try_update(Option::take).flatten() {
                app.restore_work(work);
            }
        };
        Some(
            view! { <p role="status">{format!("Deleted “{title}”. ")}{button("Put it back", "link", restore)}</p> },
        )
    };
    view! {
        {hint("Whatever you edit is kept in this browser alone, with your progress in the lessons. Safari clears that after a week without a visit, so export it to keep it, or to take it elsewhere.")}
        <ul class="items" aria-label="Saved work">
            <For each=move || app.saved.shelf.get() key=|work| (work.id.clone(), work.title.clone()) children=row />
        </ul>
        {move || app.saved.shelf.read().is_empty().then(|| hint("You have not edited anything yet."))}
        {way_back}
        <div class="actions">
            <input type="file" hidden id="backup-file" on:change=move |event| app.open_chosen_file(&event) />
            {button("Export all", "button primary", move || app.export_backup())}
            {button("Import…", "button", || _ = browser::click("#backup-file"))}
        </div>
    }
    .into_any()
}
