### What the control loop makes of a session.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

control-going =
    { $mode ->
       *[fast] 最近没有连续失败。
        [deep] 最近有不少调用失败，值得看一眼。
        [conservative] 调用持续失败，智能体可能需要你的帮助。
    }
control-told =
    { $detector ->
        [repeat] 已提醒智能体：它在重复同一个调用
        [redundancy] 已提醒智能体：它在重复同一个调用
        [cycle] 已提醒智能体：它在原地打转
        [reverted-edits] 已提醒智能体：它的修改在相互抵消
        [stalled-polling] 已提醒智能体：它等待的事情没有进展
        [recurring-error] 已提醒智能体：同一个错误反复出现
        [divergence] 已提醒智能体：连续多次调用失败
        [stop] 已提醒智能体：它应当停下来向你汇报
        [call-limit] 已提醒智能体：它同时发起的调用太多
        [oscillation] 已提醒智能体：它的修复可能在破坏别的东西
        [entropy] 已提醒智能体：别的工具可能更合适
       *[other] 已提醒智能体：它应当调整节奏
    }
control-told-line = { control-told } · 如需关闭：/steersman off
control-sandbox-question = 将本会话的沙箱从 { $from } 改为 { $to }？
