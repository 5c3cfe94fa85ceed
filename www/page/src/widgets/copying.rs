//! A text to be copied, such as a link.

use leptos::prelude::*;

use super::{button, caution};
use crate::browser;

/// A chat message holds 2,000 characters, and needs room for a few words too.
const LONGEST_CHAT_LINK: usize = 1900;

/// A link that is ready to be copied, with whatever its reader should be warned of.
pub fn link_box(label: &'static str, address: Signal<String>) -> AnyView {
    let if_local = move || {
        browser::is_local(&address.read()).then(|| {
            caution(
                "This address works only on your \
            computer. Others can paste the link into File, “Open link…” in their own copy.",
            )
        })
    };
    let if_long = move || {
        let length = Some(address.read().len()).filter(|&length| length > LONGEST_CHAT_LINK)?;
        Some(caution(format!(
            "At {length} characters it is too long for many chats. Send it by mail, or send the file."
        )))
    };
    view! {
        {copy_box(label, "Copy link", address)}
        {if_local}
        {if_long}
    }
    .into_any()
}

pub fn copy_box(label: &'static str, action: &'static str, text: Signal<String>) -> AnyView {
    let status = RwSignal::new("");
    Effect::new(move || {
        text.track();
        status.set("");
    });
    let copy = move || {
        let text = text.get_untracked();
        leptos::task::spawn_local(async move {
            let is_copied = browser::copy(&text).await;
            status.try_set(if is_copied {
                "Copied."
            } else {
                "The browser refused; copy it from the box."
            });
        });
    };
    let select_all = |event: leptos::ev::FocusEvent| {
        event_target::<web_sys::HtmlTextAreaElement>(&event).select()
    };
    view! {
        <textarea
            class="code"
            readonly
            rows="3"
            aria-label=label
            prop:value=text
            on:focus=select_all
        ></textarea>
        <div class="actions">
            {button(action, "button primary", copy)} <span role="status">{status}</span>
        </div>
    }
    .into_any()
}
