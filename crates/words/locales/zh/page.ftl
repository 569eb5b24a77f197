## Alerts

page-outdated = 显示之后内容已有变动，因此没有执行任何操作。
page-no-answer-from-server = Steersman 没有响应，它还在运行吗？
page-close = 关闭

## Appearance

page-other-language = English
page-light-dark = 浅色 / 深色

## Dom

page-record = 提供 { $given } 次 · 错误消除 { $cleared } 次 · 再次出错 { $persisted } 次
page-previous = ← 上一页
page-next = 下一页 →
page-record-none = 当前文本尚未提供给模型。
page-history = 历史
page-history-none = 没有更早的版本。
page-no-difference = 没有差异。

## Editing

page-remove = 移除
page-removed-to-archive = 已移除。可以在“经验”页的归档中恢复。
page-saved-redacted = 已保存，其中的密钥已替换为 [redacted]。
page-edit-collision = 未保存：你编辑期间这条经验被改动过，现在的内容如下。再次保存将替换它，旧内容会留在历史中。
page-cancel = 取消
page-the-lesson = 经验内容
page-save = 保存

## Figures

page-effect-too-early = 现在下结论还太早：有经验的会话 { $count } 个，没有的 { $withheld } 个。
page-effect-helps = 有用：有经验时每个会话重复出错 { $given } 次，没有时 { $withheld } 次。
page-effect-harms = 没有，反而有害：有经验时每个会话重复出错 { $given } 次，没有时 { $withheld } 次。
page-session-count = { $count } 个会话
page-unmended-errors = 反复出现且尚无修复方法的错误
page-not-measured = 尚未测量。想知道的话，在 `config.yaml` 中把 `learning.holdout` 设为 0.2：五分之一的会话将不使用经验。
page-the-figures = 数据
page-figures-about = 与 `steersman report` 给出的一致。
page-figures-do-lessons-help = 经验有用吗？
page-figures-errors-by-day = 每日错误
page-figures-met-before-project = 该项目此前遇到过
page-new = 新错误
page-figures-characters-given-agent = 提供给智能体的字符数
page-best-lessons = 最有用的经验
page-best-lessons-none = 还没有经验带来过恢复。
page-figures-charts-table = 以表格查看图表
page-figures-too-early-tell = 为时尚早
page-measure = 指标
page-with-lessons = 有经验
page-without = 无经验
page-figures-difference-95-interval = 差值（95% 区间）
page-figures-repeated-errors-session = 每个会话的重复错误
page-figures-calls-from-error-recovery = 从出错到恢复的调用次数
page-figures-errors-that-cleared = 已消除的错误
page-how-many = 数量
page-figures-median-calls-recovery = 恢复所需调用（中位数）
page-figures-with-a-lesson = 有经验
page-figures-caveat = 这些数字只说明随后发生了什么，不说明原因。
page-day = 日期
page-sessions = 会话
page-errors = 错误
page-met-before = 遇到过
page-characters = 字符

## Helps

page-day-count = { $count } 天
page-comma = 、
page-files-and-more = { $files } 及另外 { $count } 个
page-undo-taken-back = 你撤回了一次撤销
page-mistakes-stopped = 拦下的失误
page-mistakes-stopped-meaning = 会丢失工作或违反规则的调用
page-work-brought-back = 找回的工作
page-work-brought-back-meaning = 通过撤销恢复文件的次数
page-false-claims-held = 拦下的不实说法
page-false-claims-held-meaning = 与记录不符而被退回的回答
page-fixes-reused = 复用的修复
page-fixes-reused-meaning = 给出经验后消除的错误
page-stopped = 拦下了 { $call }
page-helps-held-the-claim = 拦下了说法“{ $claim }”
page-helps-held-a-claim = 拦下了与记录不符的说法
page-helps-cleared-with-fix = 已知错误通过 { $fix } 消除
page-helps-cleared-after-lesson = 已知错误在给出经验后消除
page-brought-back = 找回了 { $restored }
page-helps-an-undo-removed = 撤销移除了 { $removed }
page-helps-none = 最近 { $days } 天没有。

## Lessons

page-edit-file = 编辑文件
page-withheld-since = 这条经验在被编辑或重新学到之前不会提供，因为{ $why }。
page-show-version = 查看
page-doubt-noFix = 它没有修复方法
page-doubt-bypass = 它的修复绕过了检查，或扩大了权限
page-doubt-passingError = 它的错误不是命令本身的，或只是暂时的
page-doubt-anotherCommand = 成功的是另一条命令
page-doubt-unclearCause = 看不出是什么起了作用
page-search-lessons = 搜索经验
page-all-lessons = 全部经验
page-lessons-for-every-project = 所有项目通用
page-project = 项目
page-lessons-no-lesson-matches = 没有匹配的经验。
page-lessons-none = 还没有经验。智能体修复错误时会自动学习。要从过去的会话开始，请运行 `steersman learn`。
page-lessons = 经验
page-lessons-about = 在适用时提供给智能体的简短笔记。
page-search = 搜索
page-archived = 已归档
page-restore = 恢复
page-edit = 编辑
page-archive = 归档
page-learnt-automatically = 自动学到
page-lessons-has-it-helped = 它有用吗？
page-changes-since = 此后的改动
page-lessons-go-back = 回到此版本

## Losses

page-loss-title = { $call } 删除或覆盖了你的 { $files }
page-loss-open = Git 无法恢复 { $files }，但事先已保存了快照。
page-loss-unkept = 没有保存 { $files } 的副本。
page-loss-back = 已恢复原样。
page-loss-rewritten = 已不再缺失：此后已被重新写入或找回。
page-loss-gone = 它的快照或文件夹已不存在。
page-bring-back = 找回…
page-its-session = 所在会话
page-dismiss = 忽略
page-losses-title = 丢失的文件
page-losses-about = 最近三天内丢失且尚未找回的内容。
page-losses-none = 没有丢失的内容。

## Main

page-overview = 概览
page-undo = 撤销
page-rules = 规则
page-runbook = 运行手册
page-skills = 技能
page-proposals = 提案

## Overview

page-worth-helped = 在 { $sessions }中帮了 { $count } 次。
page-proposals-waiting = { $count } 个提案等你决定
page-losses-all = 查看全部 { $count } 处丢失
page-needs-you = 需要你处理
page-overview-quiet = 还不需要它出手。一切顺利时，Steersman 保持安静。
page-overview-title = Steersman 为你做了什么
page-overview-day-by-day = 每日情况
page-lately = 最近
page-last-heard = 最近活动：{ $time }
page-overview-not-heard-yet = 尚无活动
page-overview-worth-keeping = 值得留着吗？
page-overview-what-you-got = 你得到了
page-overview-what-it-cost = 代价
page-worth-tokens = 它给智能体的消息每个会话约 { $tokens } 个 token，固定的工具说明另计。
page-overview-see-the-figures = 查看数据 →
page-overview-a-doubtful-lesson = 可疑的经验：请修改或归档
page-overview-skill-regressed = 这个技能上次修改后变差了：要回滚吗？
page-host-gone-silent = { $host } 没有动静了：最近一次活动是{ $time }
page-host-never-heard = { $host } 已连接，但还没有收到任何事件
page-host-hooks-changed = 它的钩子有改动，请在 `/hooks` 中重新批准。
page-host-ask-doctor = 如果你此后用过它，`steersman doctor` 会说明原因。
page-welcome-connect = 连接你的智能体
page-welcome-connect-how = 添加插件后重启 DSH，或运行 `steersman connect claude`、`steersman connect codex`。
page-welcome-work = 照常工作
page-welcome-work-how = 第一个会话会自动出现在这里。如果没有，请运行 `steersman doctor`。
page-welcome-learn = 让它先学起来
page-welcome-learn-how = `steersman learn` 会从过去的会话中找出修复方法。
page-welcome-aboard = 欢迎使用
page-welcome-about = 还没有会话到达 Steersman。
page-welcome-steps = 接下来做什么
page-overview-what-page-will-count = 这一页会统计什么

## Projects

page-no-such-project = 没有这个项目。

## Projects

page-for-every-project = 所有项目

## Receipt

page-receipt = 回执
page-receipt-unchanged = 没有文件改动。
page-receipt-more-files = 另有 { $count } 个文件改动。
page-changed-files = 改动了 { $files }
page-receipt-tally = { $passed } 通过，{ $failed } 失败，{ $skipped } 跳过
page-receipt-stale = 此后代码又有改动
page-receipt-committed = 已提交
page-receipt-unpushed = 有 { $count } 个提交未推送。
page-receipt-users-files = 提交中你的文件：{ $files }
page-receipt-uncommitted = 未提交：{ $files }

## Rehearsal

page-silent-off = 设置中已关闭召回
page-silent-keyword = 提问中含有屏蔽词 { $keyword }
page-silent-follow-up = 这条提问只是追问，没有自己的主题
page-silent-unfit = 最接近的 { $name } 与这次请求或其错误无关，或已不再可信；参见 `steersman report`
page-silent-weak = 最接近的 { $name } 得分 { $score }，需要达到 { $threshold }
page-silent-no-match = 没有经验与这条提问有相同的词

## Remarks

page-claim-said = 智能体说：“{ $claim }”
page-claim-denied = 但记录显示：{ $evidence }
page-answer-open = 尚未答复。
page-answer-dropped = 这一轮结束时没有答复记录。
page-remarks-the-exact-message = 消息原文
page-mark-hold = Steersman 拦下了这一轮，让智能体继续处理
page-mark-unverified = 这一轮结束时未通过验证：请自行检查结果
page-mark-ask = 这次调用需要你批准
page-mark-rule-objected = 触发了你的一条规则
page-mark-rule-told = 向智能体提示了你的规则
page-mark-withheld = 为测量经验是否有用，这次没有给出经验
page-mark-learn = 记下了这一点，供下次使用
page-mark-invite = 请智能体保存你的纠正
page-answer-approved = 你批准了。
page-answer-permitted = 你已放行这次调用，所以它执行了。
page-answer-ran-unasked = 无法询问任何人，按你的设置它执行了。
page-answer-denied = 你拒绝了，所以它没有执行。
page-answer-blocked = 它被拦截，没有执行。
page-answer-unanswered = 无法询问任何人，所以它没有执行。
page-answer-not-granted = 它未获批准，没有执行。
page-recall-at-failure = 这是已知错误，已把相应经验告诉智能体
page-recall-at-command = 这条命令以前失败过，已提醒智能体
page-recall-briefing = 把本项目的运行方法告诉了智能体
page-recall-after-compaction = 再次给出了智能体已遗忘的经验
page-recall-at-prompt = 把你的偏好或与提问相关的经验告诉了智能体
page-notice-repeat = 智能体在重复同一调用，已提醒
page-notice-cycle = 智能体在原地打转，已提醒
page-notice-reverted-edits = 智能体反复撤回自己的修改，已提醒
page-notice-stalled = 智能体在等待已停滞的任务，已提醒
page-notice-recurring-error = 同一错误反复出现，已提醒智能体
page-notice-stop = 多次失败后，已让智能体停下并汇报
page-notice-other = 就接下来该多谨慎给了智能体建议
page-advice-lost-work = 把这次丢失告诉了智能体
page-advice-undone = 告诉智能体你撤销了改动
page-advice-allowed = 告诉智能体你已放行该调用
page-advice-forgotten = 告诉智能体你撤回了一条经验
page-advice-claimed-write = 工具声称写入的文件并不存在
page-advice-other = 就这次调用给了智能体建议
page-remarks-see-the-changes = 查看改动

## Rule form

page-try-on-past = 在历史会话上试用
page-rule-triggers = 遇到以下任一情况时触发。每行一个值。
page-rule-then = 然后
page-trigger-command = 执行命令
page-trigger-write = 写入文件
page-trigger-read = 读取文件
page-trigger-finish = 结束改动了代码的一轮
page-condition-require = 直到此命令通过
page-condition-branch = 仅限分支
page-condition-matches = 仅当命令文本匹配
page-condition-message = 除非提交信息匹配
page-condition-adds = 仅当新增的行匹配
page-condition-with = 除非此文件也改动
page-condition-new = 仅当文件是新建的
page-action-block = 拦截
page-action-ask = 先问我
page-action-remind = 只提醒智能体
page-conditions = 条件
page-what-happens = 处理方式
page-rule-text = 智能体应该怎么做

## Rule views

page-rules-no-folder = 还不知道这个项目的文件夹，因此其仓库中的规则不会在这里列出或参与试验。
page-no-folder = 还不知道这个项目的文件夹。请先在那里开始一个会话。

## Rules

page-in-repository-of = 位于 { $project } 的仓库中
page-rule-fired = 已触发 { $count } 次
page-reach-project = 本项目
page-reach-repository = 写入仓库，对所有人生效
page-reach-everywhere = 所有项目
page-rule-reach = 适用范围
page-rules-has-not-fired = 尚未触发
page-rules-about = 智能体必须遵守的约定。每次调用执行前都会检查。
page-every-project = 所有项目
page-not-enforced = 未生效
page-rules-none = 还没有规则。可以在下面添加。
page-a-call = 一次调用
page-rules-where-it-fired = 触发记录
page-rules-not-fired-yet = 尚未触发。
page-rules-add-the-rule = 添加规则
page-rules-add-a-rule = 添加规则

## Runbook

page-runbook-once = 新检出后第一次需要
page-runbook-how-learnt = 这是怎么学到的
page-runbook-about = 常规命令失败时真正可用的命令。每个新会话都会被告知。
page-runbook-off = `learning.briefing` 已关闭，因此不会告知会话。
page-runbook-none = 还没有运行手册。当安装、测试或构建失败而智能体找到可行办法时，就会添加一行。

## Session views

page-no-such-session = 没有这个会话。

## Sessions

page-search-prompts = 搜索提问
page-all-projects = 全部项目
page-no-session-matches = 没有匹配的会话。
page-all = 全部
page-went-wrong = 出过问题
page-running = 进行中
page-sessions-none = 还没有会话。开始一个，它会实时显示在这里。
page-sessions-none-wrong = 没有会话出过问题。
page-sessions-none-running = 没有正在进行的会话。
page-sessions-about = 智能体做了什么，Steersman 在哪里出了手。
page-session-parent = ← 启动这个子智能体的会话
page-technical-details = 技术细节：控制回路的数据
page-control-chart = 下一次调用失败的估计概率。圆点表示失败。
page-call = 调用
page-outcome = 结果
page-control-estimate = 失败概率（pHat）
page-mode = 模式

## Skills

page-skill-ignored = DSH 会忽略它：{ $error }
page-skills-none = 还没有技能。智能体在攻克难题后，或在你要求时，会写下技能。
page-skills-about = 智能体为自己写下的操作流程。
page-uses = 使用 { $uses } 次
page-last-on = 最近 { $lastUsedAt }
page-skills-days-until-stale = { $daysUntilStale } 天后闲置
page-pin = 固定
page-unpin = 取消固定
page-roll-back = 回滚
page-no-proposals = 没有提案。要让模型对技能提出修改建议，请运行 `steersman review`。
page-proposals-about = 等待你决定的技能修改。
page-accept = 接受
page-reject = 拒绝

## Snapshot views

page-folder-gone = 文件夹 { $root } 已不存在。
page-skip-changed-since = 此后有别人改动过
page-skip-partly = 只恢复到别人修改之后的状态
page-skip-checked-out = 它来自检出、拉取、合并或变基
page-skip-not-kept = 之前的内容没有保存
page-skip-too-large = 太大，无法保存
page-skip-only-copy = 它是你的内容的唯一副本
page-skip-in-use = 有程序正在使用它；请先停止该程序，再撤销
page-skip-outside = 它不在工作副本内
page-skip-history = 提交和检出不会被撤销
page-skip-failed = 写入失败：{ $cause }

## Snapshots

page-turn-without-prompt = 没有提问记录的一轮
page-undo-from-turn = 从这一轮起撤销本会话…
page-from-turn = 始于“{ $prompt }”这一轮
page-folder = 文件夹
page-snapshots-none = 还没有快照。每次可能改动文件的调用之前都会保存一个。
page-snapshots-off = 快照已关闭。开启 `snapshots.enabled` 才能撤销。
page-snapshots-about = 每次改动前都会保存快照。打开一个即可查看改动或找回文件。
page-removed-files = 删除了文件
page-author-agent = 智能体执行了 { $summary }
page-author-undo = 你撤销了改动
page-author-outside = 你或其他程序做的改动
page-undo-from-call = 撤销这次及该会话此后的改动…
page-undo-from-undo = 撤回这次及该会话此后的撤销…
page-snapshots-undo-these-changes = 撤销这些改动…
page-snapshots-undo-this-edit = 撤销这次修改…
page-remove-it = 移除…
page-diff-secret = 这个文件含有机密，因此不显示内容，但撤销对它同样有效。
page-diff-opaque = 这个文件不是文本，或者太大，无法显示。
page-diff-not-kept = 它的某个版本没有保存。

## Story

page-calls-with-failures = { $count } 次调用，{ $failures } 次失败
page-call-count = { $count } 次调用
page-uneventful-calls = { $count } 次平常的调用
page-a-subagent = 子智能体
page-story-session-without-prompt = 没有提问的会话
page-its-task = 它的任务
page-you-asked = 你的提问
page-story-handed-subagent = 交给了子智能体

## Terms

page-term-block = 拦截
page-term-ask = 先问你
page-term-remind = 提醒
page-term-wrong = 出过问题
page-term-running = 进行中
page-term-undone = 已撤销
page-term-unsure = 可能是你的改动
page-term-added = 新增
page-term-removed = 删除
page-term-setup = 安装
page-term-test = 测试
page-term-lint = 代码检查
page-term-types = 类型检查
page-term-build = 构建
page-term-success = 成功
page-term-passed = 通过
page-term-failed = 失败
page-term-unknown = 结果未知
page-term-failure = 失败
page-term-refusal = 未执行
page-term-pending = 进行中
page-term-fast = 快速
page-term-deep = 深入
page-term-conservative = 保守
page-term-unproven = 待验证
page-term-confirmed = 已证实
page-term-failing = 屡次无效
page-term-obsolete = 已过时
page-term-active = 使用中
page-term-stale = 闲置
page-term-pinned = 已固定
page-term-foreign = 非智能体所写
page-term-archived = 已归档
page-term-open = 待定
page-term-accepted = 已接受
page-term-rejected = 已拒绝
page-term-patterns = 做法
page-term-entities = 事实
page-term-preferences = 偏好
page-term-experiences = 经历
page-term-replaced = 被替换
page-term-relearnt = 重新学到
page-term-superseded = 被取代
page-term-forgotten = 已撤回
page-term-promoted = 已设为全局
page-term-patched = 已修补
page-term-edited = 已编辑
page-term-unpinned = 取消固定
page-term-rolled-back = 已回滚
page-term-edited-by-hand = 手动编辑
page-term-file-written = 写入文件
page-term-file-removed = 删除文件
page-term-broken = 已失效
page-term-deleted-by-hand = 手动删除
page-term-curated = 已整理归档
page-term-moved = 已移动
page-term-withheld = 暂不提供
page-term-allow = 放行
page-term-partial = 仅部分

## Trial views

page-too-long-to-try = 最多只能试 { $limit } 字节。
page-given-meaning = 意思相近
page-given-words = 匹配 { $words }
page-given-error = 从这个错误中学到
page-given-command = 从这条命令中学到
page-given-runbook = 本项目的运行方法
page-given-preference = 长期有效的偏好

## Trials

page-prompt-project = 提问所在的项目
page-no-project = 不在任何项目中
page-nothing-recalled = 不会召回任何经验：{ $why }。
page-verdict-allow = 没有规则适用，防护也未发现风险。
page-verdict-warn = 它会执行，智能体会收到规则提醒。
page-verdict-guard = 防护会先询问你。
page-verdict-ask = 规则会先询问你。
page-verdict-block = 规则会拦截它。
page-end-of-turn = 一轮结束时
page-trial-no-sessions = 本项目还没有可供试用的历史会话。
page-trial-count = 据日志推断，它在 { $sessions }中会触发 { $count } 次。
page-trial-effect = 这条规则：{ $effect }。
page-trial-cut-short = 来不及读取最早的会话。
page-a-prompt = 一条提问
page-prompt-trial = 这条提问会召回什么？
page-try = 试一试
page-trials-kind-of-call = 调用类型
page-call-trial-field = 要试的命令或路径
page-call-trial = 试一条命令或一个路径
page-call-trial-harmless = 不会真的执行或写入。

## Undo

page-undo-include-unsure = 把这些也包括进来
page-undo-already-so = 文件已经是原来的样子。
page-undo-nothing = 没有可撤销的内容
page-go-ahead = 确认
page-undo-no-other-file-touched = 不会改动其他任何文件。
page-undo-files-changed-since-preview = 预览之后文件又有变动，因此没有撤销任何内容。以下是最新的预览。
page-undo-way-back = 这次撤销已列在“撤销”页中，同样可以撤回。
page-done = 已完成
page-undo-nothing-was-changed = 没有任何改动
page-undo-ask-remove = 这次撤销会移除文件，要继续吗？
page-undo-ask-restore = 要恢复这些文件吗？
page-undo-ask-refs = 要找回这些内容吗？
page-restored = 已恢复：
page-undo-will-restore = 这些文件将恢复为之前的内容：
page-removed = 已移除：
page-undo-will-remove = 这些文件原本不存在，将被移除：
page-undo-back-in-git = 已在 Git 中找回：
page-undo-will-bring-refs = 这些分支和储藏将被找回：
page-undo-skipped = 这些保持不变：
page-undo-unsure = 这些改动可能是你做的，因此保留。
page-undo-git-moved-since = Git 此后有变动。只恢复文件，提交保持不变。

## Words

page-just-now = 刚刚
