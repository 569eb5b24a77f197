//! The responses, and the headers that each has.

use hosts::web::PageResponse;
use serde_json::json;

pub(crate) const JSON: &str = "application/json";

/// The page loads nothing from elsewhere and runs no inline script, whatever a stored text holds.
const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// A response that says why a request was not carried out.
pub fn refusal(status: u16, reason: &str) -> PageResponse {
    response(status, JSON, &json!({ "error": trace::redact(reason) }).to_string())
}

pub(crate) fn response(status: u16, kind: &str, body: &str) -> PageResponse {
    let headers = HEADERS.map(|(name, value)| (name.to_owned(), value.to_owned())).into_iter();
    PageResponse {
        status,
        headers: headers.chain([("content-type".to_owned(), format!("{kind}; charset=utf-8"))]).collect(),
        body: body.to_owned(),
    }
}
