use serde_json::{Map, Value};

use crate::yaml;

/// Markdown with optional front matter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The front matter, in the order it was written.
    pub front: Map<String, Value>,
    /// Everything after it.
    pub body: String,
}

impl Document {
    /// Reads YAML or JSON between `---` lines, or a bare JSON object at the top.
    ///
    /// Front matter that cannot be read stays in the body, so no text is ever lost to a typo.
    pub fn parse(text: &str) -> Self {
        let top = text.trim_start();
        let parsed = match Self::split_fences(top) {
            Some((front, body)) => yaml::parse_map(front).ok().map(|front| (front, body)),
            None => leading_json(top),
        };
        let (front, body) = parsed.unwrap_or((Map::new(), text));
        Self { front, body: body.trim_start_matches('\n').trim_end().to_owned() }
    }

    /// The text between the opening and the closing `---`, and the text after them.
    pub fn split_fences(text: &str) -> Option<(&str, &str)> {
        let inner = text.strip_prefix("---")?;
        let mut offset = 0;
        for line in inner.split_inclusive('\n') {
            if offset > 0 && line.trim_end() == "---" {
                return Some((&inner[..offset], &inner[offset + line.len()..]));
            }
            // JSON writers often close the object and the fence on one line.
            if line.trim_end().ends_with("}---") {
                return Some((&inner[..offset + line.trim_end().len() - 3], &inner[offset + line.len()..]));
            }
            offset += line.len();
        }
        None
    }

    /// The text of a key in the front matter, in whatever letter case the key was typed.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.front.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?.1.as_str()
    }

    /// The text to store.
    pub fn render(&self) -> String {
        if self.front.is_empty() {
            return format!("{}\n", self.body);
        }
        let front = yaml::render(&self.front);
        format!("---\n{}\n---\n\n{}\n", front.trim_end_matches('\n'), self.body)
    }
}

fn leading_json(text: &str) -> Option<(Map<String, Value>, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let front = values.next()?.ok()?;
    Some((front, &text[values.byte_offset()..]))
}

#[cfg(test)]
mod tests {
    use super::Document;

    #[test]
    fn each_spelling_of_front_matter_reads_alike() {
        for text in [
            "---\ntitle: Ports\n---\nUse 8080.",
            "\n\n---  \nTitle: Ports\n---\n\nUse 8080.\n\n",
            "---\n{\"title\": \"Ports\"}\n---\nUse 8080.",
            "---{\"title\": \"Ports\"}---\nUse 8080.",
            "{\n  \"title\": \"Ports\"\n}\n\nUse 8080.",
        ] {
            let document = Document::parse(text);
            assert_eq!((document.text("title"), document.body.as_str()), (Some("Ports"), "Use 8080."), "{text}");
        }
    }

    #[test]
    fn what_is_not_front_matter_stays_in_the_body() {
        for text in ["---\ntitle: a: b: [\n---\nUse 8080.", "---\nA rule above and below\n---", "{ not json }"] {
            assert_eq!(Document::parse(text).body, text);
        }
    }

    #[test]
    fn awkward_values_survive_a_round_trip() {
        for value in ["a: b", "no", "12", "line\n---\nline", "# hash", " 空格 ", "{x}---"] {
            let mut document = Document { body: "Body".into(), ..Document::default() };
            document.front.insert("key".into(), value.into());
            assert_eq!(Document::parse(&document.render()), document);
        }
    }
}
