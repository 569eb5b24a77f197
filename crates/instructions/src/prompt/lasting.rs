//! Whether a sentence of the user's says outright that it is to last. Any other wording is for the model to notice.

use trace::phrases;

phrases! {
    FROM_NOW_ON anywhere {
        "English": r"\bfrom now on\b" => "from now on",
        "Chinese": r"从(?:现在|今天|今)(?:起|开始|以后)|今后|(?:^|[，,：:；; ]|那|你|请)以后[^再]" => "今后",
    }
    /// At the start of a clause, where it opens an order and does not describe a program.
    MARKER anywhere {
        "always or never": r"(?:^|[,:;(—–] ?| - |\b(?:please|and|but|so|also|you (?:should|must)|we(?: should| must)?) )(?:always|never) " => "please always ",
        "remember": r"(?:^|[,:;] ?|\b(?:please|and|but|also) )remember\b" => "remember:",
        "Chinese": r"永远|始终|一律|(?:^|[，,：:；; ]|请|你|要)(?:记住|牢记|切记)" => "永远不要",
    }
    NO_ORDER anywhere {
        "question": r"[?？]\s*$|[吗呢]。?$" => "is it?",
        "idiom": r"\bnever mind\b" => "never mind",
    }
}

/// Whatever [`FROM_NOW_ON`] or [`MARKER`] matches holds one of these, once its spaces are gone.
const CUES: &str = "fromnowon always never remember 从现在 从今 今后 以后 永远 始终 一律 记住 牢记 切记";

/// Whether any sentence of `prompt` could be lasting. This needs no pattern, and compiling those that read a prompt
/// takes a hook's process as long as all that it does for a call.
pub(super) fn has_a_cue(prompt: &str) -> bool {
    let letters = prompt.to_lowercase().replace(|c: char| c.is_whitespace() || c == '*', "");
    CUES.split(' ').any(|cue| letters.contains(cue))
}

/// Whether it says "from now on".
pub(super) fn says_so(sentence: &str) -> bool {
    FROM_NOW_ON.is_match(sentence)
}

/// Whether it says that, or "always", "never" or "remember".
pub(super) fn is_lasting(sentence: &str) -> bool {
    says_so(sentence) || (MARKER.is_match(sentence) && !NO_ORDER.is_match(sentence))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lasting_phrase_has_a_cue() {
        for example in FROM_NOW_ON.examples().chain(MARKER.examples()) {
            assert!(has_a_cue(example), "{example}");
        }
        assert!(has_a_cue("From  **now** on"));
    }
}
