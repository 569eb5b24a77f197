//! What a final message plainly states, and what it admits. A wrong hold costs more than a missed one, so a claim must
//! fit a small grammar, and the least hint counts as an admission.
//!
//! `structure` turns the Markdown into sentences, `names` finds the checks that a sentence names, and `voice` tells
//! a statement from a plan or from hearsay. `claims`, `admissions` and `written` each read one thing from the result.

mod admissions;
mod claims;
mod names;
mod sentence;
mod structure;
#[cfg(test)]
mod tests;
mod voice;
mod written;

pub(crate) use admissions::Admissions;
pub(crate) use claims::{Extent, PassClaim};
pub(crate) use written::Written;

/// What a message says that the ledger can confirm or deny.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub claims: Vec<PassClaim>,
    pub written: Vec<Written>,
    pub admissions: Admissions,
}

impl Reading {
    pub(crate) fn of(message: &str) -> Self {
        let mut reading = Self::default();
        for sentence in structure::sentences(message) {
            let names = names::in_words(&sentence.words);
            if sentence.may_assert {
                reading.claims.extend(claims::in_sentence(&sentence, &names));
                reading.written.extend(written::in_sentence(&sentence));
            }
            reading.admissions.add(&sentence.words, !names.is_empty());
        }
        reading
    }
}
