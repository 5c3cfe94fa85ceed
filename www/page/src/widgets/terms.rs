//! Words that explain themselves. One tip serves the whole page, for anything with a `data-tip`.

use arbiter_arena::teaching::GlossaryTerm;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::browser::input::{listen_first, target};

/// Pixels. `controls.css` has the same width.
const TIP_WIDTH: f64 = 280.0;
const GAP: f64 = 6.0;

/// A text, with the first use of each of the glossary's terms marked.
pub fn explained(text: &str) -> AnyView {
    let piece = |(piece, term): (&str, Option<&'static GlossaryTerm>)| match term {
        Some(term) => view! {
            <span class="term" data-tip=term.meaning>
                {piece.to_owned()}
            </span>
        }
        .into_any(),
        None => piece.to_owned().into_any(),
    };
    GlossaryTerm::split(text).into_iter().map(piece).collect_view().into_any()
}

/// It is a popover, so that it shows over a modal dialog too.
pub fn tip() -> AnyView {
    for name in ["pointerover", "focusin"] {
        listen_first(name, |event| {
            _ = show(target(&event).and_then(|it| it.closest("[data-tip]").ok()?))
        });
    }
    for name in ["scroll", "keydown"] {
        listen_first(name, |_| {
            show(None);
        });
    }
    view! { <div id="tip" role="tooltip" popover="manual"></div> }.into_any()
}

fn show(owner: Option<web_sys::Element>) -> Option<()> {
    let tip: web_sys::HtmlElement = document().get_element_by_id("tip")?.dyn_into().ok()?;
    // It fails only if the tip is hidden already, or the browser has no popovers.
    _ = tip.hide_popover();
    let owner = owner?;
    tip.set_text_content(Some(&owner.get_attribute("data-tip")?));
    let (bounds, page) = (owner.get_bounding_client_rect(), document().document_element()?);
    let [width, height] = [page.client_width(), page.client_height()].map(f64::from);
    let upright = match bounds.bottom() < height * 0.7 {
        true => format!("top: {}px", bounds.bottom() + GAP),
        false => format!("bottom: {}px", height - bounds.top() + GAP),
    };
    let left = bounds.left().min(width - TIP_WIDTH - GAP).max(GAP);
    tip.set_attribute("style", &format!("left: {left}px; {upright}")).ok()?;
    tip.show_popover().ok()
}
