//! Whether words are the writer's own statement of how things stand now.

use std::ops::Range;

use trace::phrases;

phrases! {
    /// What stands beyond one of these does not govern the words.
    BREAK anywhere {
        "punctuation": r"[;；—–]| - |, (?:and|but|so)\b" => "a; b",
    }
    /// On either side of the words.
    HEDGE anywhere {
        "condition": r"\b(?:if|whether|until|unless|once|when(?:ever)?|assuming|after you)\b|[?？]" => "once it is up",
        "plan": r"\b(?:will|would|should|must|may|might|could|needs? to|expect(?:ed)?|goal|next|let me|let's)\b|'ll\b" => "it should",
        "purpose": r"\b(?:ensur(?:e|es|ing)|mak(?:e|ing) sure|so that|to (?:make|get|keep|check|confirm|verify|see))\b" => "to make",
        "order": r"^[^a-z]*(?:please|check|verify|confirm|run|wait) |\b(?:then|please) (?:check|verify|confirm)\b" => "run the suite",
        "the past": r"\b(?:before|earlier|previously|originally|initially|at first|baseline|reverted|stashed|last (?:release|time)|on (?:main|master))\b" => "before my change",
        "hearsay": r"\b(?:said|says|claims|according to|ci|sub-?agents?|github)\b" => "ci reports",
        "Chinese": r"如果|一旦|是否|只要|确保|请|应该|需要|之前|修改前|声称|目标|吗" => "如果",
    }
    /// In the words' own clause.
    DENIAL anywhere {
        "negation": r"\b(?:not|no|none|never|cannot|neither|nor)\b|n't\b|[未没不]|无法" => "not all",
    }
}

/// Whether the words at `span` are stated as so, here and now.
pub(super) fn is_stated(words: &str, span: Range<usize>) -> bool {
    let start = BREAK.find_iter(&words[..span.start]).last().map_or(0, |found| found.end());
    let after = &words[span.end..];
    let end = span.end + after.find([',', '，', ';', '；', '(', '（', '—']).unwrap_or(after.len());
    let own_clause = words[start..span.start].rsplit([',', '，', ':', '：']).next().unwrap_or_default();
    !HEDGE.is_match(words[start..end].trim_start()) && !DENIAL.is_match(own_clause)
}
