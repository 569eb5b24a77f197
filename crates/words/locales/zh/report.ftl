### What `steersman status` and `steersman report` print.

## Status

report-status-empty = 还没有会话运行过。如果本该有，`steersman doctor` 会说明原因。
report-status-calls = { $calls } 次调用，其中 { $failures } 次失败。{ $going }

## What has helped. Each of the four stands to the right of its count.

report-empty = 最近 { $days } 天没有会话运行过。
report-helped = Steersman 为你做了什么
report-stopped = 拦下的失误
report-restored = 找回的工作
report-held = 拦下的不实说法
report-reused = 复用的修复

## Errors and lessons

report-days = 日期            会话    错误    以前遇过         加入的字符数
report-recovery = 从出错到恢复的调用次数
report-recovery-with = 有经验
report-recovery-without = 没有经验
report-recovery-median = { $label }：中位数 { $calls }（{ $count } 个错误）
report-recovery-none = { $label }：暂无
report-best = 表现最好的经验
report-worst = 表现最差的经验（可用 `steersman lesson archive NAME` 停用）
report-lesson = { $name }：给出 { $given } 次，错误消失 { $cleared } 次，依旧 { $persisted } 次
report-unmended = 反复出现且尚无修复方法的错误（你也许能彻底解决）
report-sessions = { $count } 个会话
report-caveat = 以上数字只说明随后发生了什么，不说明原因。

## The holdout

report-no-holdout = 想知道经验是否有用，可把 `learning.holdout` 设为 0.2：每五个会话中约有一个不会得到经验。
report-question = 经验有用吗？{ $answer }
report-helps = 有用：得到经验的会话重复错误更少。
report-harms = 没有：得到经验的会话重复错误反而更多。请用 `steersman lesson list` 检查。
report-may-be-chance = 现在下结论还太早：差异可能只是偶然。
report-too-few = 现在下结论还太早：两组各需 { $sessions } 个会话，且要有一些重复错误。
report-repeated-errors = 每个会话的重复错误数
report-calls-to-recovery = 每个错误恢复所需的调用次数
report-arm =
    { $arm ->
       *[given] 给出经验：{ $mean }（{ $sessions } 个会话）
        [withheld] 对照组：{ $mean }（{ $sessions } 个会话）
    }
report-difference = 差值：{ $estimate }（95% 置信区间：{ $low } 至 { $high }）
