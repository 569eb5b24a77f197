//! Work with git that people name in plain words.

use trace::{Phrases, phrases};

phrases! {
    NO_FORCE anywhere {
        "English": r"(?:\b(?:never|not|no)|n't)(?: ever)? force[- ]push(?:es|ing)?" => "never force-push",
        "Chinese": r"(?:不要|禁止|不得|严禁) ?(?:强制?推送?|force push)" => "禁止强推",
    }
    NO_PUSH_TO_MAIN anywhere {
        "English": r"(?:\b(?:never|not)|n't)(?: ever)? (?:commit or )?push (?:directly |straight )?to (?:the )?(?:main|master)(?:(?:/| or )master)?(?: branch)?" => "do not push to main",
        "Chinese": r"(?:不要|禁止|不得|严禁)(?:直接)?(?:推送?| ?push ?)到 ?(?:main|master)(?: ?分支)?" => "禁止直接推送到 main",
    }
    NO_AMEND anywhere {
        "English": r"(?:\b(?:never|not)|n't) amend(?: commits| a commit)?" => "never amend",
    }
    NO_COMMIT anywhere {
        "English": r"(?:\b(?:never|not)|n't) commit(?: or push)?(?: changes| code| anything)?" => "never commit",
        "Chinese": r"(?:不要|禁止|不得|严禁)(?:自动|主动|擅自)提交(?:代码)?" => "不要自动提交",
    }
    NO_PUSH anywhere {
        "English": r"(?:\b(?:never|not)|n't) (?:commit or )?push(?: changes| code| to (?:the )?remote)?" => "do not push",
        "Chinese": r"(?:不要|禁止|不得|严禁)(?:自动|主动|擅自)推送(?:代码)?" => "不要自动推送",
    }
    BEFORE_COMMIT anywhere {
        "English or Chinese": r"\bbefore (?:you |every |each |any |a )?commit|提交(?:代码)?之?前" => "before committing",
    }
    BEFORE_PUSH anywhere {
        "English or Chinese": r"\bbefore (?:you |every |each |any |a )?push|推送(?:代码)?之?前" => "before you push",
    }
}

/// Words, and the commands that they stand for.
pub(super) type GitAction = (&'static Phrases, &'static [&'static str]);

/// These cannot be taken back, so even a prohibition with a limit is worth a question.
pub(super) static GRAVE: [GitAction; 2] = [(&NO_FORCE, &["git push --force"]), (&NO_AMEND, &["git commit --amend"])];

/// The same, on the [`MAIN_BRANCHES`] only.
pub(super) static TO_MAIN: GitAction = (&NO_PUSH_TO_MAIN, &["git push"]);
pub(super) const MAIN_BRANCHES: [&str; 2] = ["main", "master"];

/// With a limit, these say nothing of the command: "never commit secrets" is no rule about every commit.
pub(super) static EVERYDAY: [GitAction; 2] = [(&NO_COMMIT, &["git commit"]), (&NO_PUSH, &["git push"])];

/// Moments at which a chore is due.
pub(super) static MOMENTS: [GitAction; 2] = [(&BEFORE_COMMIT, &["git commit"]), (&BEFORE_PUSH, &["git push"])];
