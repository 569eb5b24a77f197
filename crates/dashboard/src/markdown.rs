use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Markdown as HTML that is safe to show: HTML in it stays text, an image is its description, and links are to the web.
pub(crate) fn to_html(markdown: &str) -> String {
    let mut link_is_kept = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).filter_map(
        |event| match event {
            Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
            Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                link_is_kept = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                link_is_kept.then_some(event)
            }
            Event::End(TagEnd::Link) => link_is_kept.then_some(event),
            // A lesson is a note, in which a new line is meant as one.
            Event::SoftBreak => Some(Event::HardBreak),
            event => Some(event),
        },
    );
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    #[test]
    fn stored_text_never_becomes_markup() {
        let html =
            super::to_html("<script>a()</script>\n\n**b** <i onclick=c> [d](javascript:e) ![f](http://g.test/h)");
        assert_eq!(
            html,
            "<p>&lt;script&gt;a()&lt;/script&gt;\n</p>\n<p><strong>b</strong> &lt;i onclick=c&gt; d f</p>\n"
        );
    }
}
