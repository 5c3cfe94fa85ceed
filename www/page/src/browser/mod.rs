//! The few things that the page asks of the browser.

pub mod input;
pub mod recording;

use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

pub fn now_ms() -> f64 {
    window().performance().map_or_else(js_sys::Date::now, |clock| clock.now())
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// The address that links begin with: `ARENA_PUBLIC_URL` at build time, or else this page's own.
pub fn public_address() -> String {
    let own = || window().location().href().unwrap_or_default();
    let address =
        option_env!("ARENA_PUBLIC_URL").filter(|it| !it.is_empty()).map_or_else(own, Into::into);
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Whether an address means something only on this computer or its own network.
pub fn is_local(address: &str) -> bool {
    let host = web_sys::Url::new(address).map(|url| url.hostname()).unwrap_or_default();
    match host.parse::<std::net::Ipv4Addr>() {
        Ok(ip) => ip.is_loopback() || ip.is_private() || ip.is_unspecified(),
        Err(_) => !host.contains('.') || host.ends_with(".localhost") || host.ends_with(".local"),
    }
}

/// The value of a parameter after the address's `?`.
pub fn parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

pub fn fragment() -> Option<String> {
    window().location().hash().ok().filter(|hash| hash.len() > 1)
}

/// Takes the fragment out of the address bar, so that a reload restores the work and not the link.
pub fn take_fragment() -> Option<String> {
    let (location, fragment) = (window().location(), fragment()?);
    let bare = location.pathname().ok()? + &location.search().ok()?;
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&bare)).ok()?;
    Some(fragment)
}

pub async fn copy(text: &str) -> bool {
    // Outside a secure context there is no clipboard at all.
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub async fn read_file(file: &web_sys::File, most_bytes: usize) -> Option<Vec<u8>> {
    let buffer =
        JsFuture::from(file.slice_with_f64_and_f64(0.0, most_bytes as f64).ok()?.array_buffer())
            .await
            .ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

/// An address from which these bytes can be downloaded.
pub fn address_of(bytes: &[u8]) -> Option<String> {
    let options = web_sys::BlobPropertyBag::new();
    // With a type of text, some browsers would add ".txt" to the name.
    options.set_type("application/octet-stream");
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let blob = web_sys::Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()?;
    web_sys::Url::create_object_url_with_blob(&blob).ok()
}

pub fn download(file_name: &str, bytes: &[u8]) -> Option<()> {
    let anchor: web_sys::HtmlAnchorElement =
        document().create_element("a").ok()?.dyn_into().ok()?;
    anchor.set_href(&address_of(bytes)?);
    anchor.set_download(file_name);
    anchor.click();
    Some(())
}

/// An address from which a worker can load this text.
pub fn address_of_script(text: &str) -> Option<String> {
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("text/javascript");
    let parts = js_sys::Array::of1(&text.into());
    let blob = web_sys::Blob::new_with_str_sequence_and_options(&parts, &options).ok()?;
    web_sys::Url::create_object_url_with_blob(&blob).ok()
}

/// The text of one of the site's own files.
pub async fn fetch_text(path: &str) -> Option<String> {
    let response: web_sys::Response =
        JsFuture::from(window().fetch_with_str(path)).await.ok()?.dyn_into().ok()?;
    response.ok().then_some(())?;
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}

/// The value of one of the theme's variables, such as `--text`.
pub fn theme_value(name: &str) -> String {
    let style = document().body().and_then(|body| window().get_computed_style(&body).ok()?);
    style.and_then(|it| it.get_property_value(name).ok()).unwrap_or_default()
}

pub fn prefers_calm() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

pub fn click(selector: &str) {
    if let Some(element) = element(selector) {
        element.click();
    }
}

pub fn element(selector: &str) -> Option<web_sys::HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

/// Inside another page it neither takes the focus from that page, nor scrolls it.
pub fn focus(selector: &str) {
    let Some(element) = element(selector) else { return };
    if !is_framed() {
        element.focus().ok();
    } else if document().has_focus() == Ok(true) {
        focus_in_place(&element);
    }
}

/// Focuses an element without scrolling. Says whether it has taken the focus.
pub fn focus_in_place(element: &web_sys::Element) -> bool {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let html = element.dyn_ref::<web_sys::HtmlElement>();
    html.is_some_and(|it| it.focus_with_options(&options).is_ok())
        && document().active_element().as_ref() == Some(element)
}

pub fn all_in(part: &web_sys::Element, selector: &str) -> Vec<web_sys::Element> {
    let Ok(found) = part.query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|index| found.get(index)?.dyn_into().ok()).collect()
}

/// Scrolls as little as it takes to bring an element into view, and never the page round this one.
pub fn reveal(selector: &str) {
    let Some(element) = element(selector) else { return };
    if is_framed() {
        let Ok(Some(column)) = element.closest(".task, .tab-body") else { return };
        let [own, room] = [&*element, &column].map(|it| it.get_bounding_client_rect().bottom());
        column.set_scroll_top(column.scroll_top() + (own - room).max(0.0).ceil() as i32);
    } else {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// How far across an element a pointer is, from 0 to 1, where CSS zooms it by `zoom`. Older Safari
/// gives its rectangle without the zoom, which shows in the rectangle's width.
pub fn share_across(element: &web_sys::HtmlElement, client_x: f64, zoom: f64) -> f64 {
    let (bounds, width) = (element.get_bounding_client_rect(), f64::from(element.offset_width()));
    let is_zoomed = (bounds.width() - width * zoom).abs() <= (bounds.width() - width).abs();
    let x = if is_zoomed { client_x } else { client_x / zoom };
    (x - bounds.left()) / bounds.width()
}

fn is_framed() -> bool {
    window().top().ok().flatten().is_some_and(|top| top != window())
}

/// Lets the browser draw and handle input, and returns the time afterwards.
pub async fn next_task() -> f64 {
    gloo_timers::future::TimeoutFuture::new(0).await;
    now_ms()
}

/// Waits until the page has been drawn again.
pub async fn next_frame() {
    let frame = js_sys::Promise::new(&mut |done, _| _ = window().request_animation_frame(&done));
    _ = wasm_bindgen_futures::JsFuture::from(frame).await;
}

/// `None` for what JSON cannot hold, such as a function, or an object that holds itself.
pub fn json_of(value: &wasm_bindgen::JsValue) -> Option<String> {
    js_sys::JSON::stringify(value).ok()?.as_string()
}

/// The files that have been chosen. The input forgets them, so that the same can be chosen again.
pub fn take_files(input: &web_sys::HtmlInputElement) -> Vec<web_sys::File> {
    let files = input.files();
    let files = files.iter().flat_map(|all| (0..all.length()).filter_map(|it| all.get(it)));
    let files = files.collect();
    input.set_value("");
    files
}

/// Has a file input take files, as if they had been chosen. `None` if there is no such input.
pub fn give_files(selector: &str, files: &web_sys::FileList) -> Option<()> {
    let input: web_sys::HtmlInputElement = element(selector)?.dyn_into().ok()?;
    input.set_files(Some(files));
    input.dispatch_event(&web_sys::Event::new("change").ok()?).ok().map(drop)
}
