### The screen of `steersman audit`.

audit-scope =
    { $days ->
        [0] { $project }{" "}
       *[other] { $project } 最近 { $days } 天
    }

audit-no-session =
    Steersman 没有在 DSH、Claude Code 或 Codex 中找到 { audit-scope }的会话。

    从现在起，在 `steersman connect` 连接过的每个宿主中：
      - 命令失败后若被智能体修好，修复方法会留给下一个会话；
      - 会销毁工作成果的命令要先经你批准；
      - “测试通过”会与实际运行的结果核对；
      - `steersman undo` 可撤销上一轮。

    几个会话之后再运行 `steersman audit`，它会根据其中发生的事建议规则。
audit-title =
    Steersman 读取了 { audit-scope }的 { $sessions } 个会话（{ $calls } 次调用{ $subagents ->
        [0] {""}
       *[other] ，{ $subagents } 个子智能体
    }），没有改动任何内容。

## Fixes

audit-no-new-fix =
    { $found ->
        [0] 失败的命令中没有值得保留的修复方法。
       *[other] 智能体为失败的命令找到了 { $found } 个修复方法，其中没有需要新保存的。
    }
audit-new-fixes = 有 { $count } 个修复方法值得保留。`steersman learn` 会把它们留给下一个会话。

## Commits and risks

audit-commits-tested =
    { $commits ->
        [0] 智能体没有做过提交。
       *[other] 智能体做了 { $commits } 个提交，未发现其中有未经测试的代码。
    }
audit-commits-untested = { $commits } 个提交中有 { $count } 个含有未经测试的代码：智能体在最后一次修改后没有运行测试。
audit-risks =
    { $count ->
        [0] 没有调用危及工作成果。
       *[other] 有 { $count } 次调用可能危及了工作成果。Steersman 会查看这类调用将丢失什么，并先征求你的同意。
    }

## Rules

audit-rules =
    { $times ->
        [0] 你的 { $count } 条规则一次也不会触发。
       *[other] 你的 { $count } 条规则会触发 { $times } 次。
    }
audit-rule = { $name }：{ $times } 次，最近一次在 { $day }：{ $moment }
audit-suggestions = 适合本项目的规则。粘贴一条命令即可添加。
