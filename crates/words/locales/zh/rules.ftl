### The user's rules. The model reads the English ones too.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## What a rule does. Each completes "This rule …".

rules-at-call =
    { $action ->
       *[block] 拦截 { $triggers }
        [ask] 先征求同意：{ $triggers }
        [remind] 提醒：{ $triggers }
    }
rules-writing = 写入 { $files }
rules-reading = 读取 { $files }
rules-except = { $named }（{ $excepted } 除外）
rules-at-turn-end =
    { $action ->
        [remind] 在改动了以下内容的一轮之后提醒：{ $changed }
       *[other] 不让改动了以下内容的一轮结束：{ $changed }
    }
rules-code = 代码
rules-code-once = 代码（一次）
rules-both = { $first }，并且{ $second }

## Conditions. Each adds to $effect, which is what the rule does with the conditions before it.

rules-if-branch = { $effect }，分支为 { $branches }
rules-if-new = { $effect }，且文件是新建的
rules-if-adds = { $effect }，且新增了匹配 { $patterns } 的行
rules-if-matches = { $effect }，且命令文本匹配 { $patterns }
rules-unless-message = { $effect }，除非提交信息匹配 { $patterns }
rules-unless-changed = { $effect }，除非 { $files } 也已改动
rules-unless-passed = { $effect }，除非 { $commands } 已在当前代码上通过

## When a rule fires. $cause is a command or a file, and $text is the rule in the user's own words.

rules-matches-setting = `{ $cause }` 符合你自己的规则“{ $name }”。
rules-blocks = `{ $cause }` 违反了规则“{ $name }”：{ $text }
rules-asks = 按规则“{ $name }”，`{ $cause }` 需要批准：{ $text }
rules-tampers = `{ $cause }` 会修改或删除规则“{ $name }”：{ $text }
rules-says = 规则“{ $name }”要求：{ $text }
rules-reminded = 已向智能体提醒你的规则：{ $name }
rules-advised = 已按你的规则“{ $name }”，让智能体限制等待时间和重试次数
rules-due = 该执行规则“{ $name }”了
rules-breach = `{ $call }` 改动了 { $files }，违反了你的规则“{ $name }”。
rules-breach-line = { rules-breach }如需撤回：{ $undo }

## The facts that make it fire. They have no full stop, since each goes into one of the first two as $fact.

rules-sentence = { $fact }。
rules-against = { $fact }，违反了规则“{ $name }”
rules-fact-edit = `{ $edit }` 可能改动代码，之后没有再运行 `{ $command }`
rules-fact-failed = `{ $command }` 在当前代码上未通过
rules-fact-failed-with = { rules-fact-failed }: { $error }
rules-fact-hidden = `{ $command }` 的结果被管道或后续命令掩盖了
rules-fact-due = `{ $command }` 尚未在当前代码上通过
rules-fact-branch = 它作用于分支 `{ $branch }`
rules-fact-line = { $file } 新增了 `{ $line }`
rules-fact-new = { $file } 是新文件
rules-fact-unchanged = { $file } 已改动，而 `{ $pattern }` 没有
rules-fact-text = 命令中含有 `{ $text }`
rules-fact-message = 提交信息以 `{ $subject }` 开头
rules-fact-shown = 该调用会显示 { $file } 的内容
rules-fact-searched = 该搜索会显示 { $file } 中的行
