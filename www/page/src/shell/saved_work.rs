//! The dialog that lists all that the browser keeps, and takes it out and in as one file.

use leptos::prelude::*;

use crate::browser;
use crate::state::App;
use crate::state::work::{Work, shelf};
use crate::widgets::{button, caution, hint, icon, words};

pub fn saved_work(app: App) -> AnyView {
    let deleted = RwSignal::new(Vec::<Work>::new());
    let row = move |work: Work| {
        let (title, id) = (work.title.clone(), StoredValue::new(work.id));
        let is_open = move || *app.saved.id.read() == *id.read_value();
        let open = move |_| {
            app.layout.dialog.set(None);
            if let Some(work) = app.saved.find(&id.read_value()).filter(|_| !is_open()) {
                app.resume(work);
            }
        };
        let delete = move |_| {
            let work = app.delete_work(&id.get_value());
            deleted.write().extend(work);
        };
        view! {
            <li>
                <button on:click=open><span>{title.clone()}</span><small>{move || is_open().then_some("open now")}</small></button>
                <button class="remove" aria-label=format!("Delete: {title}") on:click=delete>{icon("m8 8 8 8m0-8-8 8")}</button>
            </li>
        }
    };
    let way_back = move |work: Work| {
        let text = format!("Deleted “{}”. ", work.title);
        let restore = move || {
            deleted.write().retain(|it| it.id != work.id);
            app.restore_work(work.clone());
        };
        view! { <p role="status">{text}{button("Put it back", "link", restore)}</p> }
    };
    let damaged = move || {
        app.saved.shelf.track();
        let count = shelf::all().damaged.len() as u64;
        let items = words::count(count, "damaged item");
        (count > 0).then(|| caution(format!("This browser also holds {items}, which cannot be opened. “Export all” includes whatever is left of them.")))
    };
    view! {
        {hint("Whatever you edit is kept in this browser alone, with your progress in the lessons. Safari clears that after a week without a visit, so export it to keep it, or to take it elsewhere.")}
        <ul class="items" aria-label="Saved work">
            <For each=move || app.saved.shelf.get() key=|work| (work.id.clone(), work.title.clone()) children=row />
        </ul>
        {move || app.saved.shelf.read().is_empty().then(|| hint("You have not edited anything yet."))}
        {move || deleted.get().into_iter().map(way_back).collect_view()}
        {damaged}
        <div class="actions">
            <input type="file" hidden id="backup-file" on:change=move |event| app.open_chosen_file(&event) />
            {button("Export all", "button primary", move || app.export_backup())}
            {button("Import…", "button", || _ = browser::click("#backup-file"))}
        </div>
    }
    .into_any()
}
