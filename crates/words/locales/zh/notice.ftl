### The lines under which the user sees, in the chat, what the model was told. Each says what happened, and what the
### user can do about it. Where a message has a twin that ends in "-line", the dashboard shows the one without.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## Lessons

notice-recalled = 已召回经验：{ $names } · 如果有误：/steersman forget { $name }
notice-briefed = 本项目的运行方式：{ $commands }
notice-skill = 已让智能体查看提到此错误的技能 { $name }
notice-learnt = 已为本项目学到：{ $gist } · 撤回：/steersman forget { $name }
notice-asked-for-cause = 已学到 { $name }，并请智能体补充原因
notice-invited = 已请智能体保存你的长期要求
notice-withdrawn = 已告知智能体不要再依赖 { $name }

## Rules and the guard

notice-proposing = 已请智能体根据指令文件提出规则
notice-broken-rule = 已告知智能体它违反了你的规则：{ $name }
notice-unapproved = 未经批准即执行：{ $call }
notice-unapproved-line = { notice-unapproved } · 查看可撤销的内容：/steersman undo preview
notice-way-through = 如需放行 `{ $call }` 一次，请发送：/steersman allow { $permit }
notice-allowed = 已允许执行一次：{ $call }
notice-network = 网络出错：已让智能体最多重试两次，仍失败就告诉你

## Files, and the end of a turn

notice-missing-write = 声称写入的文件不存在：{ $file } · 已让智能体查明去向
notice-lost = 已告知智能体丢失的文件：{ $files }
notice-undone = 已告知智能体撤销的文件：{ $files }
notice-held = 交付被拦下：{ $reasons } · 智能体须改正或如实告诉你
notice-unverified = 本轮结束时未通过验证：{ $reasons } · 采用前请先检查
