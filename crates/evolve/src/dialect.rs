//! How an endpoint wants to be asked. No request tells that beforehand, so it is learnt from what comes back.

use serde_json::{Value, json};

/// The largest skill fits in the first. A model that reasons pays for that from the same allowance.
const ALLOWANCES: [u32; 3] = [6000, 24_000, 64_000];
const NEWER_LIMIT: &str = "max_completion_tokens";

pub(crate) struct Dialect {
    /// `max_tokens` is tried first: a server that wants the newer name says so, and one that lacks it ignores the limit.
    limit: &'static str,
    /// Some providers take only `json_object`.
    takes_schemas: bool,
    /// Places in [`ALLOWANCES`]: the present one, and the largest that the endpoint has not refused.
    level: usize,
    top_level: usize,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { limit: "max_tokens", takes_schemas: true, level: 0, top_level: ALLOWANCES.len() - 1 }
    }
}

impl Dialect {
    /// The most tokens that a reply may take.
    pub(crate) fn allowance(&self) -> u32 {
        ALLOWANCES[self.level]
    }

    /// Allows the next replies more, if there is more.
    pub(crate) fn allow_more(&mut self) -> bool {
        let can = self.level < self.top_level;
        self.level += usize::from(can);
        can
    }

    pub(crate) fn request(&self, model: &str, messages: &Value, schema: &Value, tokens: u32) -> Value {
        let format = if self.takes_schemas {
            json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } })
        } else {
            json!({ "type": "json_object" })
        };
        json!({ "model": model, "messages": messages, self.limit: tokens, "response_format": format })
    }

    /// Gives way to the endpoint's `complaint` about a request, unless nothing is left to change.
    pub(crate) fn adapt_to(&mut self, complaint: &str) -> bool {
        if self.level > 0 {
            // All else in the request has been accepted before.
            self.level -= 1;
            self.top_level = self.level;
        } else if complaint.contains(NEWER_LIMIT) && self.limit != NEWER_LIMIT {
            self.limit = NEWER_LIMIT;
        } else {
            return std::mem::take(&mut self.takes_schemas);
        }
        true
    }
}
