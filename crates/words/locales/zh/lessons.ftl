### Saving, listing and withdrawing lessons and rules.

lessons-reach =
    { $scope ->
        [global] 所有项目
       *[project] 本项目
        [repository] 本仓库
        [session] 本会话
    }

## Saving and withdrawing. $gist is a lesson's text, and for a rule what it does.

lessons-rule-saved =
    { $updated ->
        [yes] 已为{ $reach }更新规则“{ $name }”：{ $gist } · 如需撤回：steersman lesson restore { $name }
       *[no] 已为{ $reach }保存规则“{ $name }”：{ $gist } · 如需撤回：/steersman forget { $name }
    }
lessons-saved =
    { $updated ->
        [yes] 已为{ $reach }更新经验“{ $name }”。如需撤回：steersman lesson restore { $name }
       *[no] 已为{ $reach }保存经验“{ $name }”。如需撤回：/steersman forget { $name }
    }
lessons-session-rule-saved = 已为本会话保存规则“{ $name }”：{ $text }（{ $effect }）· 如需撤回：/steersman forget { $name }
lessons-file-saved =
    { $updated ->
        [yes] 已更新 { $file }
       *[no] 已保存 { $file }
    }
lessons-file-saved-redacted = { lessons-file-saved }（已隐去其中的密钥）
lessons-withdrawn = 已撤回 { $name }，不会再次学习；可在终端运行 `steersman lesson restore { $name }` 恢复。
lessons-session-rule-withdrawn = 已撤回 { $name }。

## Questions before the agent changes what is the user's

lessons-change-question =
    { $kind ->
        [rule] 允许智能体修改你的规则“{ $name }”吗？
       *[lesson] 允许智能体修改仓库中的经验“{ $name }”吗？
    }
    现在：{ $now }
    改为：{ $then }
lessons-remove-question =
    { $kind ->
        [rule] 允许智能体删除你的规则“{ $name }”吗？
       *[lesson] 允许智能体删除仓库中的经验“{ $name }”吗？
    }
    { $now }
lessons-proposal-question = Steersman：保存这些规则吗？
lessons-proposal-text = 规则内容：{ $text }
lessons-proposal-left = 以下要求无法写成规则：

## Trying a rule on past sessions

lessons-trial-no-session = 本项目还没有可供试用的历史会话。
lessons-trial =
    { $cut ->
        [yes] 据日志推断，在最近的 { $sessions } 个会话中会触发 { $times } 次
       *[no] 据日志推断，在过去的 { $sessions } 个会话中会触发 { $times } 次
    }
lessons-trial-turn-end = 一轮结束时

## Lists

lessons-none = 还没有经验。可用 `steersman remember TYPE NAME TEXT` 保存一条。
lessons-no-match = 没有匹配的经验。
lessons-in-repository = 位于 { $root }
lessons-no-rule = 这里还没有规则。直接告诉智能体，或从 AGENTS.md 生成：/steersman rule propose
lessons-not-enforced = 未生效：{ $file }: { $problem }
lessons-fired =
    { $times ->
        [0] 尚未触发
       *[other] 已触发 { $times } 次
    }

## What a lesson's record has against it

lessons-failing = 给出后错误仍反复出现
lessons-obsolete = 该命令不需修复也能运行了
lessons-broken = 其修复方法已失效
