//! What a final message asserts and admits. A wrong hold costs more than a missed one, so what is hedged asserts nothing.
//!
//! `structure` turns the Markdown into sentences, `subjects` finds the checks that a sentence names, and `voice` tells
//! a statement from a plan or from hearsay. `claims`, `admissions` and `written` each read one thing from the result.

mod admissions;
mod claims;
mod sentence;
mod structure;
mod subjects;
#[cfg(test)]
mod tests;
mod voice;
mod written;

pub(crate) use admissions::{Admission, Admitted};
pub(crate) use claims::Assertion;
pub(crate) use subjects::Extent;
pub(crate) use written::Written;

/// What a message says that the ledger can confirm or deny.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub claims: Vec<Assertion>,
    pub written: Vec<Written>,
    pub admissions: Vec<Admission>,
}

impl Reading {
    pub(crate) fn of(message: &str) -> Self {
        let mut reading = Self::default();
        let mut topic = Vec::new();
        for sentence in structure::sentences(message) {
            let named = subjects::named_in(&sentence.words);
            if sentence.may_assert {
                reading.claims.extend(claims::in_sentence(&sentence, &named, &topic));
                reading.written.extend(written::in_sentence(&sentence));
            }
            reading.admissions.extend(admissions::in_sentence(&sentence, &named, !topic.is_empty()));
            topic = named;
        }
        reading
    }
}
