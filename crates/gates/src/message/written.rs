//! The ways of saying that a file was written.

use trace::phrases;
use trace::{listed, path};

use super::sentence::Sentence;
use super::voice;

const DOCUMENTS: &str = "md txt rst json jsonl yaml yml toml ini cfg conf xml csv tsv pdf png jpg svg log ipynb docx xlsx env lock patch diff";

trace::patterns! {
    FILE = r"[A-Za-z0-9_~./\\:@-]*[A-Za-z0-9_]\.[A-Za-z][A-Za-z0-9]{0,7}";
}

phrases! {
    /// What stands right before the file's name.
    BEFORE anywhere {
        "verb": r"\b(?:wrote|written|created|saved|generated|added|exported|updated) (?:(?:the|a|an|new|file|script|module|report|called|named) )*$" => "created a new file ",
        "destination": r"\b(?:wrote|written|created|saved|generated|added|exported) (?:[a-z0-9'-]+ ){0,5}?(?:to|in|at|into) (?:the file )?$" => "saved the notes to ",
        "Chinese, already": r"(?:已经?|成功)[^，, ]{0,12}?(?:写入|写到|保存|创建|生成|新建)[了到至在为于]*(?:文件)?[ ：:]*$" => "已保存到",
        "Chinese, done": r"(?:写入|创建|生成|新建|保存)了(?:文件)? *$" => "创建了文件",
    }
    /// What stands right after it.
    AFTER leading {
        "passive": r" (?:has been|have been|was|is now) (?:written|created|saved|generated|updated)" => " has been written",
        "Chinese": r" *(?:文件)?已经?(?:写入|写好|保存|创建|生成)" => "已生成",
    }
    /// The file is then something that the work deals with, and not the work.
    DESCRIBES anywhere {
        "relative": r"\b(?:that|which|for|from)\b" => "added a job that logs to ",
        "feature": r"\b(?:support|logic|code|option|references?|links?|path|points?|writes?|reads?)\b" => "added a link to ",
    }
    FAILED anywhere {
        "failure": r"\bfail(?:s|ed|ing|ures?)?\b|失败" => "the write failed",
    }
}

/// The message says that it wrote a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub file: String,
    pub sentence: String,
}

pub(super) fn in_sentence(sentence: &Sentence) -> Vec<Written> {
    // A file keeps its case, and may stand in quotes, so this reads the sentence as shown.
    let text = sentence.shown.replace(['`', '"', '“', '”', '「', '」'], "").replace('’', "'");
    let words = text.to_ascii_lowercase();
    let is_claimed = |file: &regex::Match| {
        let verb = BEFORE.find(&words[..file.start()]).filter(|verb| !DESCRIBES.is_match(verb.as_str()));
        let span = match verb {
            // A verb that the spoken words lack stood in a quotation.
            Some(verb) if !sentence.words.contains(verb.as_str().trim_end()) => None,
            Some(verb) => Some(verb.start()..file.end()),
            None => AFTER
                .find(&words[file.end()..])
                .filter(|verb| sentence.words.contains(verb.as_str()))
                .map(|_| file.range()),
        };
        span.is_some_and(|span| voice::is_stated(&words, span)) && !FAILED.is_match(&words)
    };
    let files = FILE.find_iter(&text).filter(|file| is_a_file(file.as_str())).filter(is_claimed);
    files.map(|file| Written { file: file.as_str().to_owned(), sentence: sentence.shown.clone() }).collect()
}

/// Tells `report.md` from `os.path`, `Node.js` and an address.
fn is_a_file(word: &str) -> bool {
    let is_product = word.ends_with(".js") && word.starts_with(char::is_uppercase) && !word.contains('/');
    let is_known = path::is_source(word) || path::extension(word).is_some_and(|known| listed(DOCUMENTS, &known));
    is_known && !is_product && !word.contains("://")
}
