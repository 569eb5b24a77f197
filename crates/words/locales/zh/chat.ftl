### The slash commands, and what they answer.

## In the host's list of commands

chat-about-steersman = 查看 Steersman 状态，或在本会话中开关
chat-about-search = 搜索经验
chat-about-remember = 保存一条经验
chat-about-verify = 核实文件存在且包含指定词
chat-about-plan-gate = 检查计划是否指定两位验收员
chat-about-close-gate = 检查是否可以交付

## Answers

chat-usage = 用法：{ $form }
chat-no-receipt = 本会话还没有结束的轮次。
chat-switched-off = 本会话已关闭召回、学习和提醒，你的规则和命令守卫仍然生效。
chat-switched-on = 本会话已开启 Steersman。
chat-allowed = `{ $call }` 可在一小时内执行一次。请让智能体再试一次。
chat-no-such-permit = 没有编号为 { $id } 的被拒调用。

## The state of a session

chat-state =
    { $off ->
        [yes] Steersman { $version }: 本会话已关闭
       *[no] Steersman { $version }: 已开启
    }
    项目：{ $project }
    { $going }
    经验：{ $lessons }
    本会话已召回：{ $recalled }
    本会话已学到：{ $learnt }
chat-state-withheld = 无，本会话属于你设置的对照组
chat-state-problem = 问题：{ $problem }
chat-state-more = 上一轮的检查：/steersman receipt · 撤销其改动：/steersman undo · 详细数字：/steersman details
chat-details =
    会话: { $session }
    模式: { $mode }, pHat { $estimate }, 健康度 { $health }
    经验: { $folder }
