//! Finding secrets by their shape, by the label that introduces them, or by how random an assigned value looks.
//!
//! This runs on every shell call. Labels are read without a regex, and a shape's regex is compiled only once a text
//! shows a sign of that shape.

mod labels;
mod names;
mod places;
mod random;
mod shapes;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use values::MASK;

/// Replaces the passwords, keys and tokens in `text` with `[redacted]`.
pub fn redact(text: &str) -> String {
    let mut text = text.to_owned();
    // A mask can bring a label within reach of another value. Going on until nothing is left makes the result final.
    while let Some(masked) = mask(&text) {
        text = masked;
    }
    text
}

fn all_shapes() -> impl Iterator<Item = &'static shapes::Shape> {
    tokens::TOKENS.iter().chain(&places::PLACES)
}

/// `text` without the secrets that one reading finds, if it finds any.
fn mask(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let mut secrets = labels::find(text, &lower);
    secrets.extend(all_shapes().flat_map(|shape| shape.find(text, &lower)));
    secrets.extend(random::find(text));
    secrets.sort_by_key(|secret| secret.start);
    let (mut masked, mut done) = (String::new(), 0);
    for secret in &secrets {
        if secret.start >= done {
            masked.push_str(&text[done..secret.start]);
            masked.push_str(MASK);
        }
        done = done.max(secret.end);
    }
    (!secrets.is_empty()).then(|| masked + &text[done..])
}
