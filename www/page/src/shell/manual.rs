//! The manual and the glossary. The site carries the repository's own Markdown, and fetches a page
//! when it is opened.

use arbiter_arena::teaching::{GlossaryTerm, manual_to_html};
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::browser;
use crate::browser::input::target;
use crate::widgets::button;

/// The page whose table of contents is the manual's.
const CONTENTS: &str = "README.md";

pub fn manual(app: App) -> AnyView {
    let page = app.read(|workspace| workspace.layout.manual_page.clone());
    // A path from the site's root, and a heading after any `#`.
    let address = RwSignal::new(page.map_or(CONTENTS.into(), |page| format!("docs/{page}.md")));
    let html = RwSignal::new(String::new());
    // Links are relative to this page, which stays while the next one is being fetched.
    let shown = StoredValue::new(CONTENTS.to_owned());
    Effect::new(move || {
        let wanted = address.get();
        leptos::task::spawn_local(async move {
            let (path, heading) = wanted.split_once('#').unwrap_or((&wanted, ""));
            let text = browser::fetch_text(path)
                .await
                .unwrap_or("This page could not be fetched. Are you offline?".into());
            let text = if path == CONTENTS { contents(&text) } else { &text };
            if address.try_get_untracked().as_ref() == Some(&wanted) {
                html.set(manual_to_html(text));
                shown.set_value(path.to_owned());
                let heading = heading.to_owned();
                request_animation_frame(move || {
                    scroll_to(&heading);
                });
            }
        });
    });
    let follow = move |event: MouseEvent| {
        let link = target(&event).and_then(|it| it.closest("a").ok()??.get_attribute("href"));
        if let Some(link) = link.filter(|it| !it.contains("://")) {
            event.prevent_default();
            let page = shown.get_value();
            address.set(match &link[..] {
                heading if heading.starts_with('#') => format!("{page}{heading}"),
                _ if !page.starts_with("docs/") => link,
                "../CHANGELOG.md" => "CHANGELOG.md".into(),
                outside if outside.starts_with("../") => CONTENTS.into(),
                sibling => format!("docs/{sibling}"),
            });
        }
    };
    view! {
        <p hidden=move || {
            *address.read() == CONTENTS
        }>{button("All pages", "link", move || address.set(CONTENTS.into()))}</p>
        <div class="prose manual" inner_html=html on:click=follow></div>
    }
    .into_any()
}

fn contents(readme: &str) -> &str {
    readme.split("\n## ").find_map(|section| section.strip_prefix("Manual")).unwrap_or(readme)
}

fn scroll_to(heading: &str) -> Option<()> {
    let slug = |it: &web_sys::Element| {
        let text = it.text_content().unwrap_or_default().to_lowercase().replace(' ', "-");
        text.chars().filter(|&it| it.is_alphanumeric() || it == '-').collect::<String>()
    };
    let dialog = browser::element("dialog")?;
    let found =
        browser::all_in(&dialog, ".manual :is(h2, h3)").into_iter().find(|it| slug(it) == heading);
    dialog.set_scroll_top(
        found.map_or(0, |it| it.unchecked_into::<web_sys::HtmlElement>().offset_top()),
    );
    Some(())
}

pub fn glossary(_: App) -> AnyView {
    let entry = |term: &'static GlossaryTerm| {
        view! {
            <dt>{term.spellings[0]}</dt>
            <dd>{term.meaning}</dd>
        }
    };
    view! {
        <dl class="keys" tabindex="0">
            {GlossaryTerm::all().iter().map(entry).collect_view()}
        </dl>
    }
    .into_any()
}
