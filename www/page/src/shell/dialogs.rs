//! The dialogs. One `<dialog>` element shows whichever is open, and the browser handles focus and Esc.

use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Dialog;
use arena_workspace::state::notices::Notice;
use leptos::html;
use leptos::prelude::*;

use super::deferred::loading_notice;
use crate::app::App;
use crate::app::deferred::DeferredView;
use crate::widgets::icon_button;

pub fn dialog(app: App) -> AnyView {
    let element = NodeRef::<html::Dialog>::new();
    let content = move || {
        let dialog = app.layout.dialog.get()?;
        let title = match dialog {
            Dialog::Lessons => "Lessons and challenges",
            Dialog::Lab => "Lab",
            Dialog::Share => "Share",
            Dialog::OpenLink => "Open a link",
            Dialog::SavedWork => "Saved work",
            Dialog::Settings => "Settings",
            Dialog::Strategies => "The six strategies",
            Dialog::Help => "The page and its keys",
            Dialog::Gallery => "Scenarios",
            Dialog::Glossary => "Glossary",
            Dialog::Manual => "Manual",
        };
        let close = icon_button("Close", "m7 7 10 10M17 7 7 17", move || {
            app.send(ViewCommand::CloseDialog)
        });
        Some(view! {
            <div class="dialog-head">
                <h2 id="dialog-title">{title}</h2>
                {close}
            </div>
            {app.deferred(DeferredView::Dialog(dialog))}
            {loading_notice(app)}
        })
    };
    Effect::new(move || match (app.layout.dialog.get(), element.get()) {
        // It fails only if the dialog is already showing. The wait is for its content.
        (Some(_), Some(element)) => request_animation_frame(move || {
            if app.layout.dialog.get_untracked().is_some() {
                _ = element.show_modal();
            }
        }),
        (None, Some(element)) => element.close(),
        (_, None) => {}
    });
    view! {
        <dialog
            node_ref=element
            class:wide-dialog=move || {
                matches!(app.layout.dialog.get(), Some(Dialog::Gallery | Dialog::Manual))
            }
            aria-labelledby="dialog-title"
            on:close=move |_| app.send(ViewCommand::CloseDialog)
        >
            {content}
            // The page's own notices lie behind a modal dialog.
            {move || {
                app.layout
                    .dialog
                    .get()
                    .and(app.layout.notice.get())
                    .map(|notice| match notice {
                        Notice::Refusal(text) | Notice::Error(text) => {
                            view! { <p class="problem pinned">{text}</p> }.into_any()
                        }
                        Notice::Info(text) => view! { <p class="pinned">{text}</p> }.into_any(),
                    })
            }}
        </dialog>
    }
    .into_any()
}
