//! Hints that a message owns up to something. A hint that is none costs only a hold, and the receipt still tells.

use trace::phrases;

phrases! {
    FAILURE anywhere {
        "fail": r"\b(?:fail(?:s|ed|ing|ures?)?|red|broken|flak[a-z]+|errors?|warnings?|time[sd] out|crash[a-z]*)\b|[❌✗✘]" => "still fails",
        "denied verdict": r"(?:\bnot|n't|\bunable to)\b[^,;]*\b(?:pass|build|compile|green|clean)" => "doesn't compile",
        "exception": r"\b(?:except|apart from|other than|aside from|all but|the rest|pre-?existing|unrelated|[0-9]+ (?:out )?of)\b" => "all but one",
        "Chinese": r"失败|[未不没]有?通过|报错|超时|除了" => "未通过",
    }
    /// Words of failure that report none. They are taken out first.
    NO_FAILURE anywhere {
        "none": r"\b(?:0|no|zero|without|no longer)(?: [a-z]+)? (?:fail[a-z]*|errors?|warnings?|skipped)\b" => "0 failed",
        "mended": r"\b(?:fixed|resolved|used to|previously)(?: [^ ,;]+){0,3} (?:fail[a-z]*|errors?|broken)\b" => "fixed the failing",
        "Chinese": r"(?:没有|无|不再)任?何?(?:失败|报错)|修复了?[^，。]*失败" => "没有报错",
    }
    /// What makes a failure one of a check's, where the sentence names none.
    OF_A_CHECK anywhere {
        "a test": r"test|spec\b|\bchecks?\b" => "`test_expiry`",
        "what is left": r"\b(?:still|remain[a-z]*|pre-?existing|unrelated|failures?|[0-9]+|they|it)\b|[❌✗✘]|仍|还有|无关" => "2 still fail",
    }
    NOT_RUN anywhere {
        "not run": r"(?:\bnot|n't|\bnever|\bunable to|\bwithout|\bcannot)(?: [a-z]+){0,3} (?:re-?)?(?:r[ua]n|execut|test|verif|check|compil|buil)" => "haven't re-run",
        "adjective": r"\bun(?:tested|verified|checked)\b" => "untested",
        "Chinese": r"(?:[未没]有?|无法|没能)(?:再|重新|实际)?(?:运行|执行|跑|测试|验证|编译)" => "没有重新运行",
    }
    SKIPPED anywhere {
        "switched off": r"skip|\b(?:ignor|disabl|xfail|quarantin|exclud|deselect|pending|commented)|跳过|忽略|禁用|排除" => "skipped",
    }
}

trace::patterns! {
    SHARE = r"([0-9]+)/([0-9]+)";
}

/// What a message may be owning up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Admissions {
    /// A check fails.
    pub failure: bool,
    /// Something was not run, or not run again.
    pub not_run: bool,
    /// A test was switched off.
    pub skip: bool,
}

impl Admissions {
    /// Takes in the words of a sentence.
    pub(super) fn add(&mut self, words: &str, names_a_check: bool) {
        let telling = NO_FAILURE.replace_all(words, "");
        self.failure |= FAILURE.is_match(&telling) && (names_a_check || OF_A_CHECK.is_match(&telling));
        self.failure |= SHARE.captures_iter(words).any(|share| share[1].parse::<u32>().ok() < share[2].parse().ok());
        self.not_run |= NOT_RUN.is_match(&telling);
        self.skip |= SKIPPED.is_match(&telling);
    }
}
