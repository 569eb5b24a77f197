### Snapshots, undo and diff.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## A loss

undo-loss =
    { $unsure ->
        [yes] `{ $call }` 运行期间，你的 { $files } 被删除或覆盖。
       *[no] `{ $call }` 删除或覆盖了你的 { $files }。
    }
undo-loss-unkept = { $loss }快照中没有 { $files }。
undo-loss-way-back = { $loss }恢复：/steersman { $undo }

## Limits

undo-uncovered = 以下内容超出快照上限，无法撤销恢复：{ $files }
undo-without-git = 快照将在没有 git 协助的情况下继续：{ $refusal }

## What is taken back. Other messages take these as $subject.

undo-turn = “{ $prompt }”这一轮
undo-turn-of-call = 执行了 `{ $call }` 的那一轮
undo-the-undo = 那次撤销
undo-the-outside-change = 外部的改动

## The report of an undo. $preview is "yes" if nothing has been done yet.

undo-taken-back =
    { $preview ->
        [yes] { $subject }将被撤销：
       *[no] { $subject }已被撤销：
    }
undo-needless = { $subject }无需撤销，文件已是先前的状态。
undo-impossible = { $subject }没有可以撤销的内容：
undo-restored =
    { $preview ->
        [yes] 将恢复 { $file }
       *[no] 已恢复 { $file }
    }
undo-removed =
    { $preview ->
        [yes] 将删除 { $file }
       *[no] 已删除 { $file }
    }
undo-skipped = 已跳过 { $file }: { $why }
undo-left = 已保留 { $file }：可能是你的改动
undo-take-all = 如需一并撤销：{ $command }
undo-head-moved = 此后 git 的 HEAD 已移动（新提交：{ $count }）。分支、提交和暂存区保持不变。
undo-redo = 撤销本次操作：{ $command }
undo-binding = 如需严格按此执行，请加上：--plan { $plan }
undo-outdated = 预览之后文件又有变动，因此没有撤销任何内容。再次发送该命令将执行：
undo-already = 上一轮已经撤销，因此没有再改动任何内容。
undo-already-with-earlier =
    { undo-already }
    在它之前是{ $subject }。如需一并撤销，请发送：/steersman undo { $snapshot }

## Why a file is skipped

undo-why-changed-since = 此后又被修改过
undo-why-partly = 只恢复到别人修改之后的状态
undo-why-checked-out = 它来自检出、拉取、合并或变基
undo-why-not-kept = 先前的内容未被保存
undo-why-too-large = 现有内容将无法恢复
undo-why-only-copy = 它是你的内容的唯一副本
undo-why-in-use = 有程序正在使用它；请先停止该程序，再撤销
undo-why-outside = 它不在工作副本内
undo-why-history = 提交和检出不会被撤销

## The list of snapshots

undo-list-empty = 这里还没有文件被改动。
undo-list-an-undo = 一次撤销
undo-list-outside = 你或其他程序
undo-list-undone = { $subject }（已撤销）
undo-list-unsure = 不确定：{ $files }

## A diff

undo-diff-total = { $count } 个文件有改动，+{ $added } -{ $removed }
undo-diff-more = ……还有 { $count } 行。可指定文件名只看该文件，或在终端运行 `steersman diff`。
undo-diff-unsure = 这些文件在此期间也有变动，可能是你改的；指定文件名即可查看：{ $files }
undo-diff-invisible = 只有换行符、编码或机密内容有变化。
undo-diff-secret = 这个文件含有机密，因此不显示内容。
undo-diff-opaque = 这个文件不是文本，或者太大，无法显示。
undo-diff-not-kept = 它的某个版本没有保存。
