//! Whether a sentence of the user's is meant to outlast the task.

use trace::{listed, phrases};

const MAX_CLAUSES: usize = 12;
/// What an agent is told to do, as opposed to what a program is specified to do.
const DEEDS: &str = "add amend answer ask assume avoid branch build bump bypass call change check commit confirm create \
    delete deploy disable do document edit explain fix follow force force-push format give go hardcode hard-code import include \
    install invoke keep leave let lint make mention merge mock modify name open pass pin prefer prefix publish pull push \
    put read rebase reformat remember remove rename reply respond run say sign skip sort spell squash stage start stick \
    talk tell test touch treat try update use verify wait work wrap write";

phrases! {
    /// These are a rule however the sentence is put, even as a question.
    OUTRIGHT anywhere {
        "exasperation": r"\bhow (?:many times|often) (?:do|have|must|did) i\b|\bi keep (?:telling|reminding|asking) you\b|\bfor the (?:last|[a-z]+th|third|second) time[,:]" => "how many times do i have to ask",
        "called a rule": r"^(?:(?:new|general|house|ground|hard|standing|project|team|golden|one) )?(?:rule|convention|policy)(?: of thumb)?(?: (?:for|in|of) [a-z ]+| here)?:|\bas a (?:general )?rule\b|\bmake (?:it|this|that) a (?:rule|habit)|\bfor future reference\b" => "house rule: no mocks",
        "for the instruction file": r"\b(?:add?|put|note|write|save|record|document) (?:this|that|it|a (?:rule|note|line|hint|reminder))\b[^.]*\b(?:to|in|into) (?:the |our |your |my )?@?(?:(?:claude|agents|gemini)\.md|memory)" => "add that to agents.md",
        "an order for that file": r"\b(?:update|add to|note in|put in) (?:the |our )?@?(?:claude|agents|gemini)\.md\b.*\b(?:should|must|always|never|to say|to not|not to)\b" => "update claude.md to say so",
        "so that it is remembered": r"\bso (?:that )?you (?:remember|don't forget|won't forget)\b|\bremember (?:this|that|it) (?:for|in|next|going|from)\b" => "so you remember it",
        "Chinese exasperation": r"(?:说|讲|强调|提醒)[过了]?(?:你)?(?:多少|好多|很多|好几|几|无数|[两三n])[次遍]|再(?:说|强调)一[次遍][，,：:]|下不为例" => "说了多少遍",
        "Chinese, called a rule": r"[立定][个条下]规矩|^(?:规矩|规则|约定|原则)[：:]|这是(?:我们|团队|项目)的?(?:规范|规矩|约定)|(?:写|加|记)[进到入] ?(?:(?:claude|agents)\.md|记忆)" => "定个规矩",
    }
    /// These make a rule of any order in the same sentence.
    FOR_GOOD anywhere {
        "from now on": r"\bfrom (?:now|here|today|this point) (?:on(?: out)?|onwards?|forward)\b|\bhenceforth\b|\bfrom now\b" => "from now on",
        "going forward": r"(?:^|[,:] |\b(?:and|but|so|also|please) )(?:going|moving) forwards?\b|\b(?:going|moving) forwards?(?:[.,!]|$| please)" => "going forward",
        "in future": r"\b(?:in|for) (?:the )?future(?:[.,:!?]|$| (?:please|don't|do|use|always|never|just|you|i|we|let's|make|can|could|ask|run|keep|when|sessions|commits|prs|changes|work)\b)|\b(?:all|every) future\b|\bnext time\b|\bever again\b" => "in future",
        "said before": r"\bi(?:'ve| have)? (?:already |just )?(?:told you|said|mentioned)(?: (?:it|this|already|before|earlier|twice|that))*[,:]? (?:to )?(?:not|never|always|don'?t|do not|no|use|stop|only|ask|we)\b|\bi(?:'ve| have)? (?:already told you|told you (?:this )?(?:already|before))[,:]" => "as i said, never",
        "Chinese": r"(?:^|[，,：:；; ]|那|你|请|我们|但是?|记得|记住|希望|麻烦)(?:以后|今后|往后|下次|下回)|今后|以后(?:都用|一律|统一)|从(?:现在|今天|今|此)(?:起|开始|以后|往后)|(?:跟|和|对)你(?:说|讲)过|我(?:之前|早就|不是|都|已经)*说[过了](?:了|吗|，)*(?:不|别|要|用)" => "今后",
    }
    /// So do these, though less surely.
    EACH_TIME anywhere {
        "whenever": r"\b(?:whenever|every ?time|each time|any ?time) (?:we(?:'re| are)? (?:add|chang|creat|mak|touch|updat|releas|commit)[a-z]*|i (?:ask|say|tell))\b|\bwhen i (?:say|ask (?:you|for))\b" => "whenever we add a route",
        "at each step of the work": r"\b(?:before|after|for|with|on|in) (?:every|each|any) (?:single |new |code )?(?:commit|push|pr|pull request|change|edit|release|merge|task)\b" => "before every commit",
        "before handing over": r"\bbefore (?:you )?(?:commit(?:ting)?|push(?:ing)?|(?:open|creat)(?:e|ing)? a pr)\b.*\b(?:always|we (?:want|need|have) to|we should)\b|\bwhen (?:you )?(?:writ|add|creat|nam)(?:e|ing)? (?:new )?(?:tests|commits|commit messages|code|comments|docs|prs|branches|migrations)\b" => "when writing tests",
        "in this project": r"\b(?:in|for|on|across|throughout) (?:this|our) (?:whole |entire )?(?:repo|repository|project|code ?base|monorepo|team)\b,? (?:use|please|we (?:use|do|don't|prefer|keep|write|put)|(?:[^ ]+ ){0,3}(?:not|never|only|always))\b|\b(?:don't|do not|never|only|always|no|use|it's)\b.* (?:in|on|across) (?:this|our|my) (?:repos?|repository|projects?|code ?base|monorepo)\b" => "don't use classes in this repo",
        "ever": r"\b(?:not|no|never|don'?t)\b.*(?:, ever|\bever[.!]*$)|,? always[.!]*$" => "no tabs, ever",
        "Chinese": r"每次(?:你|都|提交|改|修改|写|推送|发布|发版|新增|合并|完成|做完)[^。]*(?:都|要|先|记得|必须|跑)|(?:不管|无论)(?:什么时候|何时|什么情况)" => "每次提交前都",
    }
    /// Orders that do not begin with a plain verb.
    ORDER anywhere {
        "prohibition": r"(?:^|[,:;] |\b(?:please|just|and|but|so|on|forward|future|time) )(?:don'?t|do not|never|always|only|no|stop|please|be)\b" => "so don't",
        "duty": r"\b(?:should|must|have to|need to|needs to|make sure|ensure|(?:want|like|told|expect) you|let's|i want|we(?:'ll| will| are|'re)? (?:use|using|only|always|do|write|want))\b" => "you must",
        "verb after the time": r"\b(?:on|out|forward|future|time) (?:use|run|ask|write|keep|put|add|check|make|tell|reply|answer|commit|let)\b|\b(?:said|you) (?:to )?(?:not|never|use|don'?t|always|stop|ask)\b" => "next time ask",
        "requirement": r"\b(?:all|every|new) [a-z ]+ (?:go|goes|get|gets|needs?|lives?|are|is|use|uses)\b|\bit's [a-z]+ in\b|\bi (?:don't|do not) want\b" => "all helpers go in lib",
        "Chinese": r"[都要别请先用得]|必须|记得|一律|统一|不准|不许|禁止|注意|直接|只" => "都要",
    }
    /// At the start of a clause, before one of the [`DEEDS`].
    EVER leading {
        "always or never": r"(?:(?:you|we) (?:should|must|need to|have to|can|are to|want to) |we |(?:make sure|be sure|remember|try|don't forget) (?:to|you|we) )?(?:always|never)(?:,? ever,?)?(?: (?:directly|manually|just))? " => "you should always ",
        "not ever": r"(?:don'?t|do not) (?:you )?ever |under no circumstances (?:should you )?" => "do not ever ",
        "no permission": r"you(?:'re| are)(?: not| never|n't) (?:allowed|supposed|permitted) to |you (?:must|may) not " => "you are not allowed to ",
    }
    /// At the start of a clause, and a rule as they stand.
    CUSTOM leading {
        "remember": r"remember(?: that |[:,]| we | i | this (?:repo|project))|(?:keep|bear) in mind(?: that|,|:)? (?:we (?:use|never|always|only|don't)|this (?:repo|project)|i )" => "remember that ",
        "our team": r"(?:our|my) team (?:always |never |only )?(?:uses|writes|prefers|follows|requires|doesn't)\b|we (?:don'?t|do not) (?:need|care about|keep) (?:any )?backwards?[ -]compat" => "our team writes",
        "a matter of style": r"(?:(?:don'?t|do not) (?:add|use|write|put|leave|include)|avoid(?: using| adding)?|no more|i (?:don't|do not) (?:want|like)(?: to see)?) (?:any |so many )?(?:(?:inline|unnecessary|obvious|useless|redundant|code|magic|default|barrel|type|em)[ -])?(?:comments|emojis?|docstrings|semicolons|dashes|exports|casts|assertions|styles|numbers|console\.logs?|co-?author|attribution|abbreviations)" => "do not add emojis",
        "once more": r"(?:once )?again[,:] (?:no|don'?t|do not|never|use|we)\b|(?:that's|this is) the (?:second|third|[a-z]+th) time you|you(?:'ve|'re)? (?:used|using|added|edited|committed|pushed|forgot) .*\bagain\b" => "this is the third time you",
        "never the other": r"(?:use|put|keep|write|run|[a-z ]+ (?:go|goes|live|lives|belong|belongs)) [^,]*, never " => "use tabs, never spaces",
        "said to the agent": r"(?:i(?:'d)? (?:want|need|like|expect) you to|you (?:should|must)) (?:always|never) |(?:whenever|every ?time|each time|any ?time) you [^,]*, [a-z]|always (?:be|show me|ask|prefer)\b" => "i want you to always ",
        "stop a habit": r"(?:stop|quit) (?:using|adding|putting|writing|creating|committing|pushing|asking|making|leaving|mocking|editing|touching|changing|modifying|apologi[sz]ing|saying|telling|inserting|including|amending|reformatting|guessing|prefixing|wrapping|summari[sz]ing|suggesting|generating|appending|hardcoding|deleting|skipping)\b" => "stop adding",
        "a habit of the agent's": r"you (?:keep|always keep) (?:using|adding|forgetting|putting|running|committing|editing)\b|you always forget\b" => "you keep forgetting",
        "not again": r"(?:don'?t|do not|never) (?:do|use|touch|edit|add) .*\b(?:again|any ?more)\b" => "don't do that again",
        "not without asking": r"(?:don'?t|do not|never|no|i'd (?:prefer|rather) you) [^,]*\b(?:without (?:asking|checking with|my|permission|being)|unless (?:i|you(?:'re| are)|asked|told|explicitly))\b|only (?:commit|push|deploy|merge|run [^,]*) (?:when|if|after) i\b|(?:ask|check with) me (?:first )?before (?:you )?[a-z]+ (?:any|new)" => "don't push unless i say so",
        "not by hand": r"(?:don'?t|do not) (?:(?:edit|modify|change|write|touch) [^,]*\b(?:by hand|manually)|(?:manually |hand-)edit|(?:push|commit) (?:directly|straight)|(?:push|commit) to (?:main|master))" => "don't edit it by hand",
        "not our way": r"we (?:don'?t|do not) (?:use|allow|commit|push|mock|write|do|edit|put|merge|squash|rebase|like|ship)\b|we (?:only|always|usually|generally|exclusively) (?:use|do|allow|write|support|ship|release|target|squash)\b|we (?:prefer|avoid|standardi[sz]ed on)\b" => "we don't use",
        "our tool": r"we(?:'re| are)? (?:use|using|on) (?:[^ ]+ ){0,3}[^ ]+,? (?:here|not|and not|instead of|in this (?:repo|project|codebase)|everywhere|for (?:all|every))\b|we use [^ ]+(?: for [a-z ]+)?[.!]*$|(?:this|our) (?:repo|repository|project|codebase) (?:(?:only )?(?:uses|follows|requires|is on) .*\b(?:not|never|only|so use|instead)\b|uses [^ ]+[.!]*$)" => "we use yarn here",
        "our convention": r"(?:our|the (?:team|project|house|repo)(?:'s)?|my) (?:[a-z]+ )?(?:convention|policy|rule|standard|style|preference|practice)s? (?:here )?(?:is|are)\b|(?:the )?(?:convention|rule) (?:here|in this [a-z]+) is\b|by convention\b" => "our convention is",
        "taste": r"i (?:always|generally|usually|strongly|really) (?:prefer|want|like)\b|i never want\b|i prefer (?:you|that you|it when|[a-z ]+s\b|.* over )|i (?:hate|don't like|dislike) (?:it )?when you\b|i (?:don't|do not) (?:ever want|want you (?:to ever|ever|[a-z]+ing))\b" => "i prefer small commits",
        "the way to do it": r"you (?:can|should|need to|have to) (?:actually |always |just )?(?:run|check|test|build|lint|verify|format) (?:everything|all|(?:the )?tests|things) (?:with|via|using|through) |(?:you (?:should|need to|have to) )?use (?:`\S*`|[a-z]+) (?:to run|for running) (?:the )?(?:tests|scripts|commands|lint)" => "you can run the tests with ",
        "language": r"(?:use|write in|stick to) (?:the )?(?:british|american|us|uk|australian) (?:english|spelling)" => "use british spelling",
        "Chinese, remember": r"(?:你|给我|要)?(?:记住|牢记|切记|记好)了?(?:$|[：:，,！! ]|这|我|不|别|要|以后|永远)" => "记住：",
        "Chinese, our way": r"(?:我们|咱们|(?:这个|本|我们的?|咱们的?)(?:项目|仓库|团队|代码库))(?:这边|这里|项目|团队|组)?[里中]?(?:的(?:规范|约定|惯例|习惯|规矩)|一直|从来?不|一般|向来|都是?用|只用|不用 ?[a-z`]|不使用|统一|约定|规定|禁止|不允许|用的是|用[^。]*不[是要用])" => "我们团队从不",
        "Chinese, taste": r"我(?:更|比较|一向|一直)(?:喜欢|偏好|习惯)|我(?:习惯|偏好)|我(?:不喜欢|讨厌)你" => "我习惯",
    }
    /// Anywhere in the sentence, and a rule as they stand.
    PRINCIPLE anywhere {
        "as far as can be": r"\b(?:use|using|prefer|avoid|keep|don't want|should)\b.*\b(?:wh(?:er|en)(?:ever|e)? (?:we can|you can|possible)|if (?:we|you) can (?:help|avoid) it|as a habit|at all times|in general)" => "use enums wherever possible",
        "everywhere": r"\b(?:we(?:'re| are| should be)? using|we should use|stick to)\b.*\b(?:everywhere|consistently|across the board)\b" => "we should use it everywhere",
        "what we write": r"\b(?:commits|prs|pull requests|comments|imports|migrations|tests|(?:all|new) [a-z]+) (?:should|must|have to|need to) (?:always|never)\b|\b(?:commit messages|branch names|pr (?:titles|descriptions)|all new [a-z]+|(?:every|each) (?:pr|commit)|(?:every|any) new [a-z]+) (?:should|must|needs?|requires?|ha(?:ve|s) to)\b" => "branch names must",
        "out of bounds": r"\b(?:is|are) (?:strictly )?(?:off[- ]limits|banned|(?:forbidden|mandatory|required|not allowed) (?:here|in (?:this|our) (?:repo|project|code)))|\b(?:should|must) never be (?:edited|committed|modified|touched|pushed|used)\b" => "vendor is off limits",
        "generated": r"\b(?:don'?t|do not) (?:edit|touch|modify|change)\b.*\b(?:is|are|it's|they're) (?:auto-?)?(?:generated|vendored)" => "don't edit these, they're generated",
        "Chinese, never": r"(?:永远|绝对|千万|任何时候|任何情况下?)都?(?:不要|不能|不准|不许|别)|(?:别|不要|不许|不准)(?:再|老是?|总是?|每次都?|动不动)(?:给我)?(?:用|加|写|改|动|提交|自|往|问|随|手动|直接|把|在|跑)[^了]|严禁|(?:不要|别|不许|不准)(?:擅自|自作主张)" => "永远不要",
        "Chinese, not allowed": r"(?:禁止|不准|不许|不允许)(?:直接|手动|使用|用|提交|推送|修改|改|动)|(?:不要|别)(?:手动(?:改|修改|编辑)|直接(?:推|提交| ?push))|(?:未经|没有?经过|没有)我的?(?:同意|允许|确认)" => "不准直接",
        "Chinese, always": r"一律|(?:始终|总是要?|永远|统一|都必须)(?:都|只)?(?:使?用|写|先|跑|放)|(?:提交|推送|合并|发版|发布)(?:代码)?之?前(?:都|(?:一定要|必须|务必)先?(?:跑|运行|执行|通过))" => "一律用",
    }
    QUESTION anywhere {
        "mark": r"[?？]\s*[!)]*$|[吗呢么][。！]?$" => "is it?",
        "opening": r"^(?:why|what|how|where|which|should (?:we|i)|do (?:we|you)|does|did|is (?:it|there|this|that)|are (?:we|you|there))\b" => "should we",
        "Chinese": r"为什么|为啥|怎么|是不是|要不要|是否|能不能" => "是不是",
    }
    /// An order that is put as a question to be polite.
    REQUEST anywhere {
        "can you": r"\b(?:can|could|would|will) you (?:please )?" => "could you ",
    }
    DOUBT anywhere {
        "perhaps": r"\b(?:maybe|might|perhaps|probably|potentially|wonder(?:ing)?|not sure|may (?:want|need|be))\b|可能|也许|或许|再说|再看|再考虑" => "we might",
        "hearsay": r"\b(?:says|said|claims|states|according to|told me|tells me)\b|[他她]们?说|(?:文档|注释)[里中上]?(?:说|写)" => "the guide says",
        "later work": r"\b(?:can|could|will be able to) (?:[a-z]+ )+(?:in (?:the )?future|next time)|\bfuture[- ]proof|\b(?:so|for|until)\b[^,]*\b(?:in the future|next time)|\b(?:prevent|avoid|happen|break|fail|easier)[a-z]*\b[^,]*\bin (?:the )?future|\bnext time (?:the|it|a|i|they)\b|(?:以后|下次)再|方便以后|下次(?:启动|打开|登录|运行|..是)" => "so it is easy in the future",
        "a plan": r"\bfuture,? we(?:'ll| will| can| could| may) (?:add|need|want|support|have|move)" => "in the future we will add",
    }
    /// The sentence is about this task, or about what a program does.
    PASSING anywhere {
        "for now": r"\b(?:for now|for the moment|right now|this time|this once|just yet|yet|today|until|temporarily|in the meantime)\b" => "for now",
        "this task": r"\b(?:for|in|on|during) this (?:one|task|pr|change|commit|branch|session|fix|case|file|function|method|test|step|run|script)\b" => "in this pr",
        "on a condition": r"^(?:if|when|once) (?:there|the|it|a|an|that|this|they)\b" => "if the list is empty",
        "a program's duty": r"\b(?:it|the (?:[a-z]+ )?(?:app|function|endpoint|server|script|page|button|api|handler|command|cli|tool|user|ui)) (?:should|must|needs to|will)\b|^(?:make|change|add|implement|write|create|build|fix) (?:it|the|an?|this) " => "the endpoint should",
        "a report": r"^(?:it|i think|i guess|i thought|i noticed|looks like|seems|currently|the (?:bug|problem|issue))\b|\bwe never [a-z]+ (?:it|this|that)\b|\b(?:don't|do not) (?:use|do) (?:it|this|that|them|those|these|anything)\b.*\b(?:anymore|anywhere|remove|delete)\b" => "looks like",
        "code as it is": r"(?:^|\s)(?:#|//) " => "it has: # never",
        "not an order": r"^(?:always|never) (?:run into|go(?:es)? wrong|work)\b|\b(?:any ?more|anywhere)\b.*\b(?:remove|delete|drop)\b" => "always run into this",
        "Chinese, for now": r"这次|本次|这回|暂时|先别|先不|今天|目前|临时" => "暂时",
        "Chinese, a program's duty": r"用户|接口|函数[要应必]|按钮|页面|弹窗|密码框|返回|显示" => "接口必须",
    }
    CLAUSE_START anywhere {
        "punctuation": r"[,:;(]\s*|[，：；]\s*| [-–—]+ |—" => "a, b",
        "conjunction": r" (?:and|but|so) " => "a but b",
    }
    FILLER leading {
        "English": r"(?:no+|nope|ok|okay|yes|yeah|also|and|but|so|please|pls|just|oh|hey|btw|actually|seriously|ugh|fyi|then|(?:can|could|would|will) you)\b[ ,!]*" => "please ",
        "Chinese": r"(?:请|还有|另外|对了|而且|但是|麻烦)[，,]?" => "请",
    }
}

/// Whether the sentence says in so many words that it is to last.
pub(super) fn says_so(sentence: &str) -> bool {
    OUTRIGHT.is_match(sentence) || (is_meant(sentence) && FOR_GOOD.is_match(sentence) && gives_an_order(sentence))
}

/// Whether it says so, or speaks of how things are always done.
pub(super) fn is_lasting(sentence: &str) -> bool {
    says_so(sentence) || (states_a_custom(sentence) && is_meant(sentence) && !PASSING.is_match(sentence))
}

fn states_a_custom(sentence: &str) -> bool {
    let is_for_ever = |clause: &str| EVER.find(clause).is_some_and(|found| begins_with_a_verb(&clause[found.end()..]));
    PRINCIPLE.is_match(sentence)
        || clauses(sentence).any(|clause| CUSTOM.is_match(clause) || is_for_ever(clause))
        || (EACH_TIME.is_match(sentence) && gives_an_order(sentence))
}

fn is_meant(sentence: &str) -> bool {
    let asks = QUESTION.is_match(sentence) && !REQUEST.is_match(sentence);
    !asks && !DOUBT.is_match(&sentence.replace("i said", "").replace("i've said", ""))
}

fn gives_an_order(sentence: &str) -> bool {
    ORDER.is_match(sentence) || clauses(sentence).any(begins_with_a_verb)
}

fn begins_with_a_verb(words: &str) -> bool {
    words.split([' ', ',', '.', '!']).next().is_some_and(|verb| listed(DEEDS, verb))
}

/// The sentence from the start of each clause on, without the words that only lead in.
fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    let starts = std::iter::once(0).chain(CLAUSE_START.find_iter(sentence).map(|mark| mark.end()));
    starts.take(MAX_CLAUSES).map(|start| {
        let mut clause = &sentence[start..];
        while let Some(filler) = FILLER.find(clause) {
            clause = &clause[filler.end()..];
        }
        clause
    })
}
