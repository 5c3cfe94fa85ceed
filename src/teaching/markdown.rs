//! Markdown that anyone may have written, as HTML that is safe to show.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::GlossaryTerm;

/// Raw HTML stays text, an image becomes its description, and a link has to lead to the web. The
/// first use of each term of the glossary carries its meaning, as `data-tip`.
pub fn to_html(markdown: &str) -> String {
    let (mut is_in_link, mut explained) = (false, Vec::new());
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
    render(events.flat_map(|event| match event {
        Event::Text(text) => with_terms(&text, &mut explained),
        other => vec![other],
    }))
}

/// A page of our own manual, with its tables and all its links.
pub fn manual_to_html(markdown: &str) -> String {
    render(Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    }))
}

fn with_terms(text: &str, explained: &mut Vec<&'static GlossaryTerm>) -> Vec<Event<'static>> {
    let mut events = Vec::new();
    for (piece, term) in GlossaryTerm::split(text) {
        let piece = Event::Text(piece.to_owned().into());
        match term.filter(|term| !explained.contains(term)) {
            Some(term) => {
                explained.push(term);
                let meaning = term.meaning.replace('&', "&amp;").replace('"', "&quot;");
                let start = format!(r#"<span class="term" data-tip="{meaning}">"#);
                events.extend([
                    Event::InlineHtml(start.into()),
                    piece,
                    Event::InlineHtml("</span>".into()),
                ]);
            }
            None => events.push(piece),
        }
    }
    events
}

/// Through a list, so that the page holds only one copy of the writer's code.
fn render<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut out = String::new();
    html::push_html(&mut out, events.collect::<Vec<_>>().into_iter());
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
