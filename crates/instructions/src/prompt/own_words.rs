//! What the user has typed, apart from what they have pasted or quoted.

use trace::phrases;
use trace::text::{head, tail};

/// People write above a paste or below it, so this much is read from each end.
const END_CHARS: usize = 8000;
/// Whatever [`HANDOVER`] matches holds one of these.
const HANDOVER_MARKS: [char; 3] = [':', '：', '#'];
/// Whatever [`QUOTED`] matches holds one of these.
const CLOSING_QUOTES: [char; 5] = ['"', '”', '」', '』', '\''];

phrases! {
    /// At the start of a prompt: a program wrote all of it, or it is a brief with a role to play.
    TEMPLATE leading {
        "slash command": r"/[a-z][a-z0-9:_-]*(?:\s|$)|<command-(?:name|message)>" => "/review always",
        "skill": r"base directory for this skill|<skill" => "base directory for this skill: /x",
        "front matter": r"---\s*\n[a-z_-]+:" => "---\nname: x",
        "plan": r"(?:please )?implement (?:the following|this) plan" => "implement the following plan:",
        "summary": r"this session is being continued|another language model started" => "this session is being continued",
        "role": r"you are (?:an?|the) [a-z -]*(?:agent|assistant|expert|engineer|reviewer|developer)|你是一[个名位]" => "you are a code reviewer",
        "hook": r"[a-z]* ?hook (?:feedback|error|output)|caveat: the messages" => "stop hook feedback:",
    }
    /// All that follows one of these is someone else's text.
    HANDOVER anywhere {
        "heading": r"^#{1,6} " => "## rules",
        "reported": r"\b(?:says?|said|wrote|writes|reads|prints?|printed|shows?|showing|states|suggests?|suggested|replied|commented|complains|returned|got|getting)(?: this| that| the following)? ?:" => "the linter says:",
        "named paste": r"\b(?:errors?|warnings?|output|logs?|trace|comments?|feedback|review|message|e-?mail|issue|ticket|readme|docs?|guide|text|excerpt|snippet|prompt|template|copy|changelog|transcript)(?: (?:from|on|of|in|i|we|below|is)\b[^:.]*)? ?:(?:\s|$)" => "feedback from ci:",
        "announced": r"\b(?:this|these|the following) (?:feedback|review|comments?|errors?|issue|report)\b.*:$" => "i got this review, please look:",
        "shown": r"\b(?:here(?:'s| is| are) (?:the|what|a|an|my|our)|translate|summari[sz]e|proofread|rewrite|rephrase)\b[^:.]*:" => "translate this:",
        "Chinese": r"(?:报错|错误|日志|输出|提示|警告|评论|原文|文案|写着|写道|[他她它]们?说|翻译[^：:，。]*|润色[^：:，。]*|总结[^：:，。]*)(?:信息|内容)?(?:如下|是)?[：:]" => "日志如下：",
    }
    /// A handover that is none, since the words are the user's.
    OWN_REPORT anywhere {
        "the user": r"\b(?:i|i've|we) (?:already |just )?(?:said|say)\b|\b(?:have|need) to say\b" => "like i said:",
    }
    /// A line that no one would type as a sentence.
    NOT_PROSE leading {
        "quotation": r"\s*[>|│⎿●⏺]" => "> never do that",
        "indented": r"\t| {4}" => "    always run",
        "comment": r"\s*(?://|/\*|\*/|#|-- |<!--|;;)" => "// never call this",
        "diff": r"@@|\+|-(?:\S|\s\s)" => "+always use",
        "shell prompt": r"\s*[$%❯➜] " => "$ make",
        "log level": r"\s*\[?(?:error|warn|warning|info|debug|note|hint|help|fatal|npm (?:warn|err))(?:[\]:!\[]| [a-z]+:)" => "hint: always pull first",
        "time": r"\s*\[?(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}:[0-9]{2})" => "2025-01-02 never started",
        "place in a file": r"\s*(?:\S+\.[a-z]+:[0-9]+|[0-9]+:[0-9]+\s)" => "src/a.ts:3:1 never use var",
        "code": r".*[{};]\s*$|\s*[{\[]\S*:" => "const always = 1;",
    }
}

trace::patterns! {
    OPENING_TAG = r"^\s*<([a-z][a-z0-9_-]*)(?:\s[^>]*)?>";
    CODE = r"`[^`]*`";
    QUOTED = r#""[^"]*"|“[^”]*”|「[^」]*」|『[^』]*』|‘[^‘']*'|(?:^|\s)'[^']*'(?:[\s.,?!]|$)"#;
    LIST_MARK = r"^\s*(?:[-*•]|[0-9]+[.)])\s+|^[0-9]+、";
}

/// The user's own lines, in lower case, with each piece of code or quotation made into one word.
pub(super) fn of(prompt: &str) -> Vec<String> {
    let prompt = ends_of(prompt.trim_start_matches('\u{feff}').trim()).to_lowercase().replace('’', "'");
    if TEMPLATE.is_match(&prompt) {
        return Vec::new();
    }
    let mut own = Vec::new();
    let mut lines = prompt.lines().filter(|line| !line.trim().is_empty()).peekable();
    while let Some(line) = lines.next() {
        if let Some(closer) = closer(line) {
            // Passes over the block, up to and including its last line.
            lines.by_ref().find(|line| line.contains(&closer));
            continue;
        }
        let words = masked(line);
        let handover = handover_in(&words);
        let kept = &words[..handover.unwrap_or(words.len())];
        if !NOT_PROSE.is_match(line) && opening_tag(line).is_none() {
            own.push(LIST_MARK.replace(kept, "").into_owned());
        }
        // Only a fence or quotation marks show where a paste ends.
        let is_marked_off = |next: &&str| closer(next).is_some() || next.starts_with('>');
        if handover.is_some() && !lines.peek().is_some_and(is_marked_off) {
            break;
        }
    }
    own
}

/// Where someone else's text is announced. Here and below, a look for a mark spares a hook compiling the pattern.
fn handover_in(words: &str) -> Option<usize> {
    if !words.contains(HANDOVER_MARKS) {
        return None;
    }
    HANDOVER.find(words).filter(|found| !OWN_REPORT.is_match(&words[..found.end()])).map(|found| found.start())
}

fn opening_tag(line: &str) -> Option<&str> {
    if !line.contains('<') {
        return None;
    }
    Some(OPENING_TAG.captures(line)?.get(1)?.as_str())
}

fn ends_of(prompt: &str) -> String {
    let start = head(prompt, END_CHARS);
    let rest = &prompt[start.len()..];
    let end = tail(rest, END_CHARS);
    if end.len() == rest.len() {
        return prompt.to_owned();
    }
    // A fence may open or close in the part that is left out.
    let has_odd_fences = rest[..rest.len() - end.len()].matches("```").count() % 2 == 1;
    format!("{start}\n{}\n{end}", if has_odd_fences { "```" } else { "" })
}

/// What ends the block that `line` opens, if it opens one.
fn closer(line: &str) -> Option<String> {
    let fence = ["```", "~~~", "\"\"\""].into_iter().find(|fence| line.matches(fence).count() == 1);
    let tag = || opening_tag(line).map(|name| format!("</{name}>")).filter(|end| !line.contains(end));
    fence.map(String::from).or_else(tag)
}

/// Code keeps its letters, which tell one correction from another, and loses the spaces that would make it a phrase.
fn masked(line: &str) -> String {
    let mut line = line.replace("```", "`");
    if line.contains('`') {
        line = as_single_words(&line, &CODE);
    }
    if line.contains(CLOSING_QUOTES) {
        line = as_single_words(&line, &QUOTED);
    }
    line.replace('*', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn as_single_words(text: &str, pattern: &trace::Regex) -> String {
    let mut joined = String::new();
    let mut at = 0;
    for found in pattern.find_iter(text) {
        let name: String = found.as_str().chars().filter(char::is_ascii_alphanumeric).collect();
        let asks = if found.as_str().ends_with('?') { "?" } else { "" };
        joined += &format!("{} `_{name}_`{asks} ", text[at..found.start()].trim_end());
        at = found.end();
    }
    format!("{joined} {}", &text[at..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_handover_has_a_mark() {
        for example in HANDOVER.examples() {
            assert!(example.contains(HANDOVER_MARKS), "{example}");
        }
    }
}
