//! Markdown that anyone may have written, as HTML that is safe to show.

use pulldown_cmark::{Event, Parser, Tag, TagEnd, html};

/// Raw HTML stays text, an image becomes its description, and a link has to lead to the web.
pub fn to_html(markdown: &str) -> String {
    let mut is_in_link = false;
    let events = Parser::new(markdown).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_in_link = ["https://", "http://"].iter().any(|scheme| dest_url.starts_with(scheme));
            is_in_link.then_some(event)
        }
        Event::End(TagEnd::Link) => is_in_link.then_some(event),
        _ => Some(event),
    });
    let mut out = String::new();
    html::push_html(&mut out, events);
    out
}

#[cfg(test)]
mod tests {
    use super::to_html;

    #[test]
    fn nothing_in_a_text_can_run_or_fetch() {
        let cases = [
            ("**Hi** <b onclick=x>", "<p><strong>Hi</strong> &lt;b onclick=x&gt;</p>\n"),
            ("<script>x()</script>", "&lt;script&gt;x()&lt;/script&gt;"),
            ("[a](javascript:x()) ![b](https://example.org/b.png)", "<p>a b</p>\n"),
            ("[a](https://example.org)", "<p><a href=\"https://example.org\">a</a></p>\n"),
        ];
        assert_eq!(cases.map(|(markdown, _)| to_html(markdown)), cases.map(|(_, html)| html));
    }
}
