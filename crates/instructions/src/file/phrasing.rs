//! How instruction files put their demands. The rows read a sentence in lower case, with `§` for each piece of code.

use trace::phrases;

phrases! {
    /// Before a command that must not be run.
    pub(super) NOT_RUN anywhere {
        "never run": r"(?:\b(?:never|not|avoid)|n't):?(?: ever| directly| manually)? (?:run|running|execute|executing|invoke)(?: (?:the|a|any|plain|bare|raw|this|these|following|destructive|dangerous|git|commands?|like|such as))*:? \(?(?:e\.g\.,? )?§" => "never run the §",
        "Chinese": r"(?:不要|禁止|不得|严禁|不能|不准|不许|不允许|请勿|切勿|勿|别|避免)(?:直接|手动|擅自)?(?:运行|执行|跑)(?:以下|下列)?(?:命令)?：? ?§" => "不要运行 §",
    }
    /// Before a piece of code that must not be used, which may be a command.
    pub(super) NOT_USED anywhere {
        "never use": r"(?:\b(?:never|not|avoid)|n't):?(?: ever| directly)? (?:use|using|call|pass|do|(?:commit|push|install [a-z]+|bypass [a-z -]+|skip [a-z -]+) (?:with|using|via))(?: (?:the|a|any|plain|bare|raw|these|following|destructive|dangerous|git|commands?|like|such as))*:? \(?(?:e\.g\.,? )?§" => "do not use §",
        "never": r"(?:\b(?:never|avoid)|^no|^do not|^don't|❌|🚫):? ?§" => "never §",
        "in place of": r"(?:\binstead of|\brather than|(?:[,(—–-]|§|\band|\bbut) ?not)(?: using| running| plain| bare| raw)? §" => "use § instead of §",
        "Chinese": r"(?:(?:不要|禁止|不得|严禁|不能|不准|不许|不允许|请勿|切勿|勿|别|避免|不)(?:直接)?使?用|而不是|而非|禁止|禁用)：? ?§" => "不要用 §",
    }
    /// Before a path that must not be written.
    pub(super) NOT_WRITTEN anywhere {
        "never edit": r"(?:\b(?:never|not|avoid)|n't):?(?: ever| directly| manually)? (?:(?:read|create|delete|add|commit),? (?:or )?)?(?:hand-)?(?:edit|editing|modify|modifying|change|changing|touch|touching|alter|overwrite|write to)(?: or [a-z]+)?(?: (?:the|any|anything|these|following|files?|code|contents?|of|in|inside|under|within|generated|auto-generated|vendored|existing|applied|migrations?|directories|folders|directly|manually|by hand))*:? \(?§" => "never edit files under §",
        "Chinese": r"(?:不要|禁止|不得|严禁|不能|不准|不许|不允许|请勿|切勿|勿|别)(?:直接|手动|手工|擅自)?(?:修改|编辑|改动|更改|改|动)(?:以下|下列)?(?:文件|目录)?：? ?§" => "禁止修改 §",
    }
    /// In a block that opens with the paths which it is about.
    pub(super) LEAVE_THEM anywhere {
        "do not edit": r"(?:\b(?:never|not)|n't)(?: be)?(?: manually| directly)? (?:hand-)?(?:edit|edited|modify|modified|touch|touched)(?: (?:it|them|these|this|files?|directly|manually|by hand))*(?: ?[.,;!)—–]| - |$)" => "do not edit them by hand.",
        "Chinese": r"(?:不要|禁止|不得|严禁|请勿|切勿|勿)(?:直接|手动|手工)?(?:修改|编辑|改动)(?:[。，；！）)]|$)" => "请勿手动修改。",
    }
    /// In a block that opens with the commands which it is about.
    pub(super) BANNED leading {
        "is forbidden": r" (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not allowed)| (?:must|should) (?:not|never) be (?:used|run)" => " is forbidden",
    }
    /// Before a command or a path that needs the user's word.
    pub(super) ASK_FIRST anywhere {
        "ask before": r"\b(?:ask|confirm|check with|get (?:approval|permission|confirmation))(?: (?:me|the user|with|first|for|approval|permission|confirmation))* before:?(?: (?:you|run|running|use|using|edit|editing|modify|modifying|change|changing|touching|the|any|files|in|under))* §" => "ask the user before running §",
    }
    /// Anywhere in a prohibition: the user can lift it.
    pub(super) UNLESS_ASKED anywhere {
        "English": r"\bwithout (?:[a-z']+ ){0,3}(?:asking|approval|permission|confirmation|consent|being (?:asked|told)|request)|\bunless (?:[a-z']+ ){0,4}(?:ask|request|told|instruct|approv|tells?\b|says?\b)" => "unless the user explicitly asks",
        "Chinese": r"除非[^，。]*(?:要求|同意|允许|确认)|未经[^，。]*(?:同意|允许|确认|许可|批准)" => "除非用户要求",
    }
    /// Anywhere in a prohibition: it holds only at times, which a trigger cannot tell.
    pub(super) CONDITION anywhere {
        "condition": r"\b(?:if|when|whenever|while|unless|except|until|during|without|existing|applied)\b|^(?:in|on|for|inside) (?:[^t]|t[^h]|the )" => "while the server runs",
        "advice": r"\b(?:prefer|avoid|try|generally|usually|consider)\b|尽量|避免|优先|建议" => "prefer",
        "Chinese": r"如果|除非|除了|时[，,不禁]|期间|已有" => "如果",
    }
    /// What may follow the forbidden thing in its clause without narrowing the prohibition.
    pub(super) NO_LIMIT leading {
        "end of the clause": r"(?: (?:directly|manually|by hand|here|ever|at all|yourself|anywhere|commands?|files?|directory|directories|folders?|flag|in (?:this|the) (?:repo|repository|project|codebase|workspace)|(?:to install|to manage|for) (?:packages|dependencies|package management|anything)))* ?(?:$|[.,;:!()—–→]|- |-- |(?:because|since|as|unless|without|or any)\b)" => " directly, as",
        "Chinese": r" ?(?:命令|目录|文件夹|文件|[下中里内]|的|任何|所有|内容|代码|安装依赖)*(?:$|[。，；：！（）])" => " 目录下的文件。",
    }
    /// Anywhere: the sentence describes, or lifts a duty.
    pub(super) NO_DEMAND anywhere {
        "description": r"\b(?:does|did|will|would|could|can|is|was|it|that|which)(?: not|n't| never) (?:run|use|call|edit|modify|change|touch|do|pass|execute|invoke|overwrite|write|commit|push)|\bwon't\b|\bcan't\b" => "it does not run",
        "condition on the deed": r"\bif you(?: do not| don't| are not|'re not| have not| haven't)\b|\?$" => "if you don't use",
    }
    /// Anywhere, for "in place of" to be an order.
    pub(super) CHOICE anywhere {
        "verb": r"\b(?:use|uses|using|run|prefer|always|never|avoid|don't|do not|package manager)\b|^no\b|[❌🚫用禁]|运行|执行|包管理" => "use",
        "aside": r"§ \(not §" => "§ (not §)",
    }
    /// Before the code that a block opens with.
    pub(super) OPENING leading {
        "English or Chinese": r"(?:[a-z ]+: )?(?:(?:the|all|any|files?|everything|code|anything|generated|in|under|inside) )*§" => "files under §",
    }
    /// Before a path, in a sentence that goes on to name a command.
    pub(super) AFTER_CHANGING leading {
        "English": r"(?:after|when|whenever|if)(?: you)? (?:change|changing|edit|editing|modify|modifying|update|updating)(?: (?:the|any|files?|in|under))* §" => "after changing §",
        "Chinese": r"(?:每次)?(?:修改|改动|更新)了? ?§" => "修改 §",
    }
    pub(super) RUNS_SOMETHING anywhere {
        "English or Chinese": r"(?:\b(?:run|re-run|rerun)|运行|执行|跑):? ?§" => "run §",
    }
    pub(super) NEGATION anywhere {
        "English or Chinese": r"\b(?:not|never|no need)\b|n't|[不别勿禁]|无需" => "do not",
    }
}
