//! Telling a message with a subject from one that only moves the work along, such as "commit this".

use crate::stop_words::{CHINESE, EVERYDAY};
use crate::term_set::TermSet;
use crate::{Tokenizer, is_unspaced, lone_word};

/// Nobody writes more than this without naming something.
const MAX_FOLLOW_UP_BYTES: usize = 400;

/// The steps that every task has, and the words that point back at the conversation. Testing, building and releasing
/// are not here, since each project does those in its own way.
const SPACED: &[&str] = &[
    // Handing work in. "Stage" is left out, as it has the stem of "staging".
    "amend branch commit draft git merge pr pull push rebase request review ship squash stash submit",
    // Going on, or back.
    "address apply begin clean complete finish handle implement move redo remove repeat rerun resolve resume retry \
     revert save skip stop tackle tidy undo verify wait",
    // What was spoken of.
    "approach bug comment edit error everything fail failure feedback idea item left nit option plan point previous \
     recommendation remain rest stuff suggestion second third three four",
    // Filler.
    "actually agree already alright anyway awesome correct double instead later lets maybe nope oh pls quick ready wrong",
    // Spanish, Portuguese, French, German and Russian.
    "arregla continua de el esto eso favor gracias haz hazlo lo nuevo otra por resto si sigue vez y",
    "agora corrige corrija e faca isso novamente novo obrigado sim",
    "encore et fais le les merci oui pousse relance reste",
    "bitte committe danke das den einmal ja mach noch nochmal und weiter",
    "да дальше давай еще закоммить запусти запушь и исправь остальное пожалуйста продолжай раз снова спасибо это",
];

/// The same in Chinese, Japanese and Korean, where a word is found by its characters.
const UNSPACED: &str = "提交|推送|合并|分支|创建|新建|修复|修好|改动|更改|变更|剩下|剩余|其余|其他|全部|所有|重新|重试|再次|一次|一遍|\
    执行|然后|接着|接下来|下一步|开始|完成|检查|看看|试试|撤销|处理|方案|建议|这些|那些|这样|上面|刚才|错误|麻烦|直接|上去|\
    コミット|プッシュ|マージ|作成|修正|実行|一度|一回|커밋|푸시|계속|다시|실행|수정|나머지|주세요|해줘";
/// Characters that join such words into a sentence.
const PARTICLES: &str = "把请再并和就都也先去个下它这那对好行嗯做跑改修第一二三";

trace::patterns! {
    UNSPACED_WORDS = format!("{UNSPACED}|{CHINESE}|{}", everyday_unspaced());
    /// Asking how a step is done makes that step the subject.
    ASKS_HOW = r"(?i-u:\bhow (?:do|to|should|can)\b)|如何|怎么[^样]";
}

fn everyday_unspaced() -> String {
    EVERYDAY.split_whitespace().filter(|word| word.starts_with(is_unspaced)).collect::<Vec<_>>().join("|")
}

/// Whether a term is that of a word of any working day.
pub fn is_everyday(term: &str) -> bool {
    static TERMS: TermSet = TermSet::of(&[&[EVERYDAY]]);
    TERMS.contains(term)
}

/// Whether a term could be part of any message, whatever its subject. A small number picks an item from a list.
pub fn is_routine(term: &str) -> bool {
    static TERMS: TermSet = TermSet::of(&[SPACED, &[UNSPACED]]);
    let word = lone_word(term).unwrap_or(term);
    TERMS.contains(word) || is_everyday(word) || term.parse::<u8>().is_ok()
}

/// Whether `message` asks how something is done.
pub fn asks_how(message: &str) -> bool {
    ASKS_HOW.is_match(message)
}

/// Whether nothing is left of `message` once its grammar and its routine words are gone.
pub fn is_follow_up(message: &str) -> bool {
    if message.len() > MAX_FOLLOW_UP_BYTES {
        return false;
    }
    let is_scrap = |term: &str| term.chars().count() == 1 && term.starts_with(is_unspaced);
    // Japanese writes its grammar in hiragana.
    let is_grammar = |c: char| PARTICLES.contains(c) || ('ぁ'..='ゖ').contains(&c);
    let mut tokenizer = Tokenizer::default();
    let says_nothing = |word: &str| {
        let rest = if word.is_ascii() {
            word.to_owned()
        } else {
            UNSPACED_WORDS.replace_all(word, " ").replace(is_grammar, " ")
        };
        tokenizer.terms(&rest).iter().all(|term| is_routine(term) || is_scrap(term))
    };
    message.split_whitespace().all(says_nothing) && !asks_how(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_only_steers_is_a_follow_up() {
        let english = ["commit this", "Run it again", "fix the rest", "create a PR", "yes, and push", "do 2 and 5"];
        let others = [
            "继续",
            "提交一下",
            "把剩下的也修复了，然后提交并推送",
            "コミットして",
            "bitte nochmal",
            "исправь остальное",
        ];
        english.into_iter().chain(others).for_each(|message| assert!(is_follow_up(message), "{message}"));
    }

    #[test]
    fn each_listed_word_is_routine() {
        let terms = Tokenizer::default().terms(&format!("{} {UNSPACED} {EVERYDAY}", SPACED.join(" ")));
        for term in terms.iter().filter(|term| lone_word(term).is_none()) {
            assert!(is_routine(term), "{term}");
        }
    }

    #[test]
    fn one_specific_word_is_a_subject() {
        for message in [
            "run the tests",
            "fix the REST API",
            "fix the 502",
            "push to staging",
            "How do I open a PR?",
            "重启一下",
            "如何提交",
        ] {
            assert!(!is_follow_up(message), "{message}");
        }
    }
}
