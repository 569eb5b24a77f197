//! What a sentence of an instruction file demands, as far as a rule can hold the agent to it.
//!
//! The tables read a sentence in lower case, in which each piece of code is a single `§`.

use std::ops::Range;

use rules::Action;
use trace::{listed, phrases};

use super::triggers::{self, NAMED_BARE};

phrases! {
    /// Before a command that must not be run.
    NOT_RUN anywhere {
        "never run": r"(?:\b(?:never|not|avoid)|n't)(?: ever| directly| manually)? (?:run|running|execute|executing|invoke)(?: (?:the|a|any|plain|bare|raw|this|these|following|commands?|like))*:? §" => "never run the §",
        "Chinese": r"(?:不要|禁止|不得|严禁|不能|不准|不许|不允许|请勿|切勿|勿|别|避免)(?:直接|手动|擅自)?(?:运行|执行|跑)(?:以下|下列)?(?:命令)?：? ?§" => "不要运行 §",
    }
    /// Before a piece of code that must not be used, which may be a command.
    NOT_USED anywhere {
        "never use": r"(?:\b(?:never|not|avoid)|n't)(?: ever| directly)? (?:use|using|call|pass|do|(?:commit|push|install [a-z]+|bypass [a-z -]+|skip [a-z -]+) (?:with|using|via))(?: (?:the|a|any|plain|bare|raw|these|following|commands?|like))*:? §" => "do not use §",
        "never": r"(?:\b(?:never|avoid)|^no|^do not|^don't|❌|🚫):? ?§" => "never §",
        "in place of": r"(?:\binstead of|\brather than|(?:[,(—–-]|§|\band|\bbut) ?not)(?: using| running| plain| bare| raw)? §" => "use § instead of §",
        "Chinese": r"(?:(?:不要|禁止|不得|严禁|不能|不准|不许|不允许|请勿|切勿|勿|别|避免|不)(?:直接)?使?用|而不是|而非|禁止|禁用)：? ?§" => "不要用 §",
    }
    /// Before a path that must not be written.
    NOT_WRITTEN anywhere {
        "never edit": r"(?:\b(?:never|not|avoid)|n't)(?: ever| directly| manually)? (?:(?:read|create|delete|add|commit),? (?:or )?)?(?:hand-)?(?:edit|editing|modify|modifying|change|changing|touch|touching|alter|overwrite|write to)(?: or [a-z]+)?(?: (?:the|any|anything|these|following|files?|code|contents?|of|in|inside|under|within|generated|auto-generated|vendored|existing|applied|migrations?|directories|folders|directly|manually|by hand))*:? \(?§" => "never edit files under §",
        "Chinese": r"(?:不要|禁止|不得|严禁|不能|不准|不许|不允许|请勿|切勿|勿|别)(?:直接|手动|手工|擅自)?(?:修改|编辑|改动|更改|改|动)(?:以下|下列)?(?:文件|目录)?：? ?§" => "禁止修改 §",
    }
    /// In a block that opens with the paths which it is about.
    LEAVE_THEM anywhere {
        "do not edit": r"(?:\b(?:never|not)|n't)(?: be)?(?: manually| directly)? (?:hand-)?(?:edit|edited|modify|modified|touch|touched)(?: (?:it|them|these|this|files?|directly|manually|by hand))*(?: ?[.,;!)—–]| - |$)" => "do not edit them by hand.",
        "Chinese": r"(?:不要|禁止|不得|严禁|请勿|切勿|勿)(?:直接|手动|手工)?(?:修改|编辑|改动)(?:[。，；！）)]|$)" => "请勿手动修改。",
    }
    /// In a block that opens with the commands which it is about.
    BANNED leading {
        "is forbidden": r" (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not allowed)| (?:must|should) (?:not|never) be (?:used|run)" => " is forbidden",
    }
    /// Before a command or a path that needs the user's word.
    ASK_FIRST anywhere {
        "ask before": r"\b(?:ask|confirm|check with|get (?:approval|permission|confirmation))(?: (?:me|the user|with|first|for|approval|permission|confirmation))* before:?(?: (?:you|run|running|use|using|edit|editing|modify|modifying|change|changing|touching|the|any|files|in|under))* §" => "ask the user before running §",
    }
    /// Anywhere in a prohibition: the user can lift it.
    UNLESS_ASKED anywhere {
        "English": r"\bwithout (?:[a-z']+ ){0,3}(?:asking|approval|permission|confirmation|consent|being (?:asked|told)|request)|\bunless (?:[a-z']+ ){0,4}(?:ask|request|told|instruct|approv|tells?\b|says?\b)" => "unless the user explicitly asks",
        "Chinese": r"除非[^，。]*(?:要求|同意|允许|确认)|未经[^，。]*(?:同意|允许|确认|许可|批准)" => "除非用户要求",
    }
    /// Anywhere in a prohibition: it holds only at times, which a trigger cannot tell.
    CONDITION anywhere {
        "condition": r"\b(?:if|when|whenever|while|unless|except|until|during|without|existing|applied)\b|^(?:in|on|for|inside) (?:[^t]|t[^h]|the )" => "while the server runs",
        "advice": r"\b(?:prefer|avoid|try|generally|usually|consider)\b|尽量|避免|优先|建议" => "prefer",
        "Chinese": r"如果|除非|除了|时[，,不禁]|期间|已有" => "如果",
    }
    /// What may follow the forbidden thing in its clause without narrowing the prohibition.
    NO_LIMIT leading {
        "end of the clause": r"(?: (?:directly|manually|by hand|here|ever|at all|yourself|anywhere|commands?|files?|directory|directories|folders?|flag|in (?:this|the) (?:repo|repository|project|codebase|workspace)|(?:to install|to manage|for) (?:packages|dependencies|package management|anything)))* ?(?:$|[.,;:!()—–→]|- |-- |(?:because|since|as|unless|without)\b)" => " directly, as",
        "Chinese": r" ?(?:命令|目录|文件夹|文件|[下中里内]|的|任何|所有|内容|代码|安装依赖)*(?:$|[。，；：！（）])" => " 目录下的文件。",
    }
    /// Anywhere: the sentence describes, or lifts a duty.
    NO_DEMAND anywhere {
        "description": r"\b(?:does|did|will|would|could|can|is|was|it|that|which)(?: not|n't| never) (?:run|use|call|edit|modify|change|touch|do|pass|execute|invoke|overwrite|write|commit|push)|\bwon't\b|\bcan't\b" => "it does not run",
        "condition on the deed": r"\bif you(?: do not| don't| are not|'re not| have not| haven't)\b|\?$" => "if you don't use",
    }
    /// Anywhere, for "in place of" to be an order.
    CHOICE anywhere {
        "verb": r"\b(?:use|uses|using|run|prefer|always|never|avoid|don't|do not|package manager)\b|^no\b|[❌🚫用禁]|运行|执行|包管理" => "use",
    }
    /// Between two pieces of code of one series.
    AND leading {
        "English or Chinese": r" ?(?:,? ?(?:or|and|nor)|[,/、，]|或者?|和|及) ?§" => ", or §",
    }
    /// Before the code that a block opens with.
    OPENING leading {
        "English or Chinese": r"(?:[a-z ]+: )?(?:(?:the|all|any|files?|everything|code|anything|generated|in|under|inside) )*§" => "files under §",
    }
    /// Before a path, in a sentence that goes on to name a command.
    AFTER_CHANGING leading {
        "English": r"(?:after|when|whenever|if)(?: you)? (?:change|changing|edit|editing|modify|modifying|update|updating)(?: (?:the|any|files?|in|under))* §" => "after changing §",
        "Chinese": r"(?:每次)?(?:修改|改动|更新)了? ?§" => "修改 §",
    }
    RUNS_SOMETHING anywhere {
        "English or Chinese": r"(?:\b(?:run|re-run|rerun)|运行|执行|跑):? ?§" => "run §",
    }
    NEGATION anywhere {
        "English or Chinese": r"\b(?:not|never|no need)\b|n't|[不别勿禁]|无需" => "do not",
    }
}

/// Work with git that people name in plain words.
struct Deed {
    /// How it is forbidden, as a pattern that follows "never".
    forbidden: &'static str,
    /// How the moment before it is named.
    moment: Option<&'static str>,
    commands: &'static [&'static str],
}

const DEEDS: [Deed; 6] = [
    Deed { forbidden: r"force[- ]push(?:es)?|强制?推送?", moment: None, commands: &["git push --force"] },
    Deed {
        forbidden: r"push (?:directly |straight )?to (?:the )?(?:main|master)(?: branch)?|(?:直接)?推送?到 ?(?:main|master)(?: ?分支)?",
        moment: None,
        commands: &["git push origin main", "git push origin master"],
    },
    Deed { forbidden: r"amend(?: commits| a commit)?", moment: None, commands: &["git commit --amend"] },
    Deed { forbidden: r"commit or push(?: changes| code)?", moment: None, commands: &["git commit", "git push"] },
    Deed {
        forbidden: r"commit(?: changes| code| anything)?|(?:自动|主动)提交(?:代码)?",
        moment: Some(r"before (?:you |every |each |any |a )?commit|提交(?:代码)?之?前"),
        commands: &["git commit"],
    },
    Deed {
        forbidden: r"push(?: changes| code| to (?:the )?remote)?|(?:自动|主动)推送",
        moment: Some(r"before (?:you |every |each |any |a )?push|推送(?:代码)?之?前"),
        commands: &["git push"],
    },
];

/// Each deed with its two patterns compiled.
static DEED_PATTERNS: std::sync::LazyLock<Vec<(&Deed, trace::Regex, Option<trace::Regex>)>> = std::sync::LazyLock::new(|| {
    const NEVER: &str = r"(?:(?-u:\b)(?:never|do not|don't|must not)(?: ever)? |不要|禁止|不得|严禁)";
    let compile = |pattern: &str| trace::Regex::new(pattern).expect("a built-in pattern is valid");
    DEEDS.iter().map(|deed| (deed, compile(&format!("{NEVER}(?:{})", deed.forbidden)), deed.moment.map(compile))).collect()
});

/// Triggers, and what is to happen at them.
#[derive(Debug)]
pub(super) struct Demand {
    pub(super) commands: Vec<String>,
    pub(super) paths: Vec<String>,
    pub(super) action: Action,
    /// It is against its triggers, and does not only use them to find a moment.
    pub(super) forbids: bool,
}

/// A sentence, ready for the tables.
pub(super) struct Sentence {
    words: String,
    code: Vec<String>,
}

impl Sentence {
    pub(super) fn new(text: &str) -> Self {
        let (mut words, mut code) = (String::new(), Vec::new());
        for (at, piece) in text.split('`').enumerate() {
            if at % 2 == 0 {
                let prose = piece.to_lowercase().replace('’', "'").replace('§', "");
                push_prose(&prose, &mut words, &mut code);
            } else if listed("main master", piece) {
                words += piece;
            } else {
                words.push('§');
                code.push(piece.to_owned());
            }
        }
        Self { words, code }
    }

    /// What it demands in the file of `folder`. `opening` is the first sentence of its block.
    pub(super) fn demands(&self, opening: &Self, folder: &str) -> Vec<Demand> {
        if NO_DEMAND.is_match(&self.words) {
            return Vec::new();
        }
        let mut demands = self.against_code(folder);
        demands.extend(self.against_subject(opening, folder));
        demands.extend(self.against_deed());
        demands.retain(|demand| !demand.commands.is_empty() || !demand.paths.is_empty());
        if demands.is_empty() {
            demands.extend(self.chore(folder));
        }
        demands
    }

    fn against_code(&self, folder: &str) -> Vec<Demand> {
        let mut demands = Vec::new();
        let mut demand = |commands, paths, action| demands.push(Demand { commands, paths, action, forbids: true });
        for (code, end) in self.series_after(&NOT_RUN) {
            demand(commands(code, true), Vec::new(), self.strictness(end));
        }
        for (code, end) in self.series_after(&NOT_USED).filter(|_| CHOICE.is_match(&self.words)) {
            demand(commands(code, false), Vec::new(), self.strictness(end));
        }
        for (code, end) in self.series_after(&NOT_WRITTEN) {
            demand(Vec::new(), paths(code, folder), self.strictness(end));
        }
        for (code, _) in self.series_after(&ASK_FIRST) {
            let commands = commands(code, self.words.contains("running §"));
            let paths = if commands.is_empty() { paths(code, folder) } else { Vec::new() };
            demand(commands, paths, Action::Ask);
        }
        demands
    }

    /// As in "`dist/` is generated. Do not edit it."
    fn against_subject(&self, opening: &Self, folder: &str) -> Option<Demand> {
        let (code, end) = opening.series_after(&OPENING).next()?;
        let (commands, paths) = match LEAVE_THEM.find(&self.words) {
            Some(_) => (Vec::new(), paths(code, folder)),
            None if std::ptr::eq(self, opening) && BANNED.is_match(&self.words[end..]) => (commands(code, false), Vec::new()),
            None => return None,
        };
        Some(Demand { commands, paths, action: self.strictness(self.words.len()), forbids: true })
    }

    fn against_deed(&self) -> Option<Demand> {
        let (deed, found) = DEED_PATTERNS.iter().find_map(|(deed, never, _)| Some((deed, never.find(&self.words)?)))?;
        let action = match self.strictness(found.end()) {
            // "Never commit secrets" is no rule about every commit.
            _ if deed.moment.is_some() && !NO_LIMIT.is_match(&self.words[found.end()..]) => return None,
            // A reminder would come too late for what cannot be taken back.
            Action::Remind if deed.moment.is_none() => Action::Ask,
            action => action,
        };
        Some(Demand { commands: owned(deed.commands), paths: Vec::new(), action, forbids: true })
    }

    /// A command to run before a commit, or after a change to certain files.
    fn chore(&self, folder: &str) -> Option<Demand> {
        if !RUNS_SOMETHING.is_match(&self.words) || NEGATION.is_match(&self.words) {
            return None;
        }
        let is_due = |moment: &Option<trace::Regex>| moment.as_ref().is_some_and(|moment| moment.is_match(&self.words));
        let due = DEED_PATTERNS.iter().filter(|(.., moment)| is_due(moment));
        let commands: Vec<_> = due.flat_map(|(deed, ..)| owned(deed.commands)).collect();
        let paths: Vec<_> = self.series_after(&AFTER_CHANGING).flat_map(|(code, _)| paths(code, folder)).collect();
        let has_a_trigger = !commands.is_empty() || !paths.is_empty();
        has_a_trigger.then_some(Demand { commands, paths, action: Action::Remind, forbids: false })
    }

    /// How strictly to hold to a prohibition whose object ends at `end`.
    fn strictness(&self, end: usize) -> Action {
        let is_whole = NO_LIMIT.is_match(&self.words[end..]);
        match (is_whole, UNLESS_ASKED.is_match(&self.words), CONDITION.is_match(&self.words)) {
            (true, true, _) => Action::Ask,
            (true, false, false) => Action::Block,
            _ => Action::Remind,
        }
    }

    /// Each series of code that a phrase leads up to, and where it ends.
    fn series_after<'a>(&'a self, phrases: &'a trace::Phrases) -> impl Iterator<Item = (&'a [String], usize)> {
        phrases.find_iter(&self.words).map(|found| {
            let (series, end) = self.series_from(found.end());
            (&self.code[series], end)
        })
    }

    fn series_from(&self, mut end: usize) -> (Range<usize>, usize) {
        let first = self.words[..end].matches('§').count() - 1;
        let mut last = first;
        while let Some(and) = AND.find(&self.words[end..]) {
            // In "never run `a`, `b` is faster", the second begins a clause.
            if !and.as_str().contains(char::is_alphabetic) && SPEAKS_OF.is_match(&self.words[end + and.end()..]) {
                break;
            }
            (end, last) = (end + and.end(), last + 1);
        }
        (first..last + 1, end)
    }
}

trace::patterns! {
    SPEAKS_OF = r"^ (?:is|does|will|works|handles|instead)(?-u:\b)";
    /// A program that is named in plain text, with the subcommand that may follow it.
    BARE_NAME = r"[a-z0-9_./-]*[a-z0-9](?: (?:install|add|publish|test)(?-u:\b))?";
}

fn push_prose(prose: &str, words: &mut String, code: &mut Vec<String>) {
    let is_named = |name: &str| name.split('/').all(|name| listed(NAMED_BARE, name.split(' ').next().unwrap_or(name)));
    let mut at = 0;
    for found in BARE_NAME.find_iter(prose).filter(|found| is_named(found.as_str())) {
        let names: Vec<_> = found.as_str().split('/').map(String::from).collect();
        *words += &format!("{}{}", &prose[at..found.start()], vec!["§"; names.len()].join("/"));
        code.extend(names);
        at = found.end();
    }
    *words += &prose[at..];
}

fn commands(code: &[String], is_run: bool) -> Vec<String> {
    code.iter().flat_map(|code| triggers::commands(code, is_run)).collect()
}

fn paths(code: &[String], folder: &str) -> Vec<String> {
    code.iter().filter_map(|code| triggers::path(code, folder)).collect()
}

fn owned(commands: &[&str]) -> Vec<String> {
    commands.iter().map(|command| (*command).to_owned()).collect()
}
