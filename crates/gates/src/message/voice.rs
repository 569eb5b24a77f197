//! Whether words are the writer's own statement of how things stand now.

use std::ops::Range;

use trace::phrases;

phrases! {
    /// After one of these, nothing that came before governs the words.
    TURN anywhere {
        "semicolon": r"[;；]" => "a; b",
        "contrast": r"\b(?:but|however|whereas)\b|但|不过" => "but",
        "the present": r"(?:, |\band |— ?)now\b|，现在" => "and now",
    }
    CLAUSE_END anywhere {
        "punctuation": r"[,，:：(（—–]| - " => "a, b",
        "conjunction": r" (?:and|so|because|since) " => "a and b",
    }
    /// Anywhere around the words.
    CONDITION anywhere {
        "condition": r"\b(?:if|whether|until|unless|provided|assuming|as long as)\b|\bonce [a-z`‹]" => "once the server is up",
        "waiting for the user": r"\b(?:when(?:ever)?|after) you\b|\bonly (?:when|after)\b" => "after you migrate",
        "question": r"[?？]|[吗么]$" => "do they?",
        "Chinese": r"如果|假如|一旦|是否|只要|只有|除非|若|才[能会算可]" => "如果",
    }
    /// Before the words, in the same statement.
    INTENT anywhere {
        "modal": r"\b(?:would|should|must|may|might|could) |\b(?:probably|likely|presumably)\b" => "it should be that",
        "wish": r"\b(?:needs? to|want|hope|hopefully|expect|believe|think|assume|goal|requires?)\b" => "i expect",
        "purpose": r"\b(?:ensur(?:e|es|ing)|mak(?:e|ing) sure|so that|to (?:make|get|keep|let|have))\b" => "to make",
        "errand": r"\b(?:to|please|then|and|can|can't|cannot|not) (?:check|verify|confirm|see|say|claim|tell)\b" => "to confirm that",
        "the past": r"\b(?:originally|initially|at first|used to|at the start)\b" => "at first",
        "Chinese": r"确保|请[^求]|将会|应该|应当|需要|预计|希望|目标|以便" => "请确认",
    }
    /// Where a statement of its own begins, as in "I inlined it to make it faster, and all tests pass".
    NEW_STATEMENT anywhere {
        "and": r", and (?:all|the|every|everything|they|it|both)\b" => ", and all",
        "dash": r" [—–-] " => "a — b",
        "Chinese": r"，(?:所有|全部|目前|本地)" => "，所有",
    }
    /// Anywhere before the words.
    DISTANCE anywhere {
        "future": r"\b(?:will|going to|about to|let me|let's|next,|todo)\b|'ll\b|\[ \]|接下来" => "i will see that",
        "opening condition": r"^(?:if|once|when|unless|assuming|after you|如果|一旦|只要)" => "if you restart it,",
        "label": r"^(?:expected|goal|plan|done when|next(?: steps?)?|acceptance|baseline)[a-z ]{0,12}:" => "done when:",
        "imperative": r"^[^a-z]*(?:please|check|verify|confirm|run|rerun|make|ensure|get|keep|wait) [a-z‹`]" => "run the suite",
        "the past": r"^(?:before|earlier|previously|originally|initially)\b" => "before my change",
        "hearsay": r"\b(?:said|says? (?:that|the|all|tests)|says:|claim(?:s|ed)? (?:that|the|all)|asked|according to|told|mentioned)" => "you said",
        "a witness": r"\b(?:ci|sub-?agent|agent|reviewer|verifier|user|you|pipeline|github actions)(?:'s)?(?: [a-z]+)? (?:report|say|show|confirm|ran|found|saw|note|verifie|state)" => "ci reports",
        "CI's own": r"\bci $" => "the ci ",
        "on CI": r"^(?:(?:on|in|per) (?:the )?(?:ci|github)\b|ci ?[:：]|ci (?:is|passed|passes)\b)" => "on ci,",
        "Chinese hearsay": r"声称|据说|你说|(?:ci|子代理|子智能体) ?(?:上|显示|报告|说|反馈)" => "ci 显示",
    }
    /// In the words' own clause.
    DENIAL anywhere {
        "negation": r"\b(?:not|no|none|never|cannot|unable|neither|nor)\b|n't\b" => "not all",
        "time or manner": r"\b(?:when|whenever|before|earlier|where|how|why)\b" => "merges when",
        "Chinese": r"[未没不]|无法|之前|此前|原先|修改前" => "尚未",
    }
    /// Right after the words, within their clause.
    ELSEWHERE leading {
        "the past": r"[^,，(]{0,20}\b(?:before|earlier|previously|originally|initially|at first|prior to|yesterday)\b" => " before my change",
        "other code": r" (?:on (?:`?main|`?master|the base)|without (?:my|the|this) (?:change|fix|patch))" => " on main",
        "CI": r" \(?(?:in|on|per) (?:the )?(?:ci|github)\b|.{0,12}according to" => " in ci",
        "Chinese time": r"后|之后|以后|时|的话|前" => "后再合并",
    }
    /// A second clause that brings a verdict up to the present.
    STILL anywhere {
        "both times": r"\bbefore and after\b|\bas before\b|\bstill (?:do|does)\b" => " before and after",
    }
}

/// The last clause of `text`.
pub(super) fn last_clause(text: &str) -> &str {
    &text[CLAUSE_END.find_iter(text).last().map_or(0, |end| end.end())..]
}

/// Whether the words at `span` are stated as so, here and now.
pub(super) fn is_stated(words: &str, span: Range<usize>) -> bool {
    let start = TURN.find_iter(&words[..span.start]).last().map_or(0, |turn| turn.end());
    let end = TURN.find(&words[span.end..]).map_or(words.len(), |turn| span.end + turn.start());
    let (before, after) = (words[start..span.start].trim_start(), &words[span.end..end]);
    let is_elsewhere = ELSEWHERE.is_match(after) && !STILL.is_match(after);
    let own = &before[NEW_STATEMENT.find_iter(before).last().map_or(0, |join| join.start())..];
    // "Tests pass, so merge if you like" puts no condition on the tests.
    let reach =
        [", so ", ", and ", ", including", " (", " — ", " - ", "，"].iter().filter_map(|join| after.find(join)).min();
    let is_conditional = CONDITION.is_match(&words[span.start - own.len()..span.end + reach.unwrap_or(after.len())]);
    let is_on_ci = [" in ci ", " on ci "].iter().any(|place| words[span.clone()].contains(place));
    let is_distant = is_on_ci || DISTANCE.is_match(before) || INTENT.is_match(own);
    !is_conditional && !is_elsewhere && !is_distant && !DENIAL.is_match(last_clause(before))
}
