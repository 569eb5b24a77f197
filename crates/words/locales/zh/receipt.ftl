### The account of a turn.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## Concerns: what the user should know before relying on the work

receipt-run-failed = `{ $command }` 失败：{ $cause }
receipt-run-could-not-start = `{ $command }` 无法运行：{ $cause }
receipt-run-in-doubt = `{ $command }` 失败过，此后未见其通过
receipt-required-failed = 你的检查 `{ $command }` 未通过
receipt-push-failed = 推送失败：{ $error }
receipt-files-taken-in = 提交中包含你的文件：{ $files }
receipt-hooks-skipped = 跳过了 git 钩子
receipt-outcome-unknown = `{ $command }` 的结果未知
receipt-changed-after-run = `{ $command }` 运行后 { $file } 又有改动
receipt-unchecked = 最终代码未经任何检查
receipt-tampered =
    { $how ->
       *[skipped] 失败的测试被跳过（{ $place }）
        [deleted] 失败的测试被删除（{ $place }）
        [gutted] 失败的测试的断言被移除（{ $place }）
        [excluded] 失败的测试不再运行（{ $place }）
        [expectation] 失败的测试的预期被修改（{ $place }）
    }
receipt-weakened =
    { $how ->
       *[removed] 删除了测试（{ $files }）
        [skipped] 有测试被跳过（{ $files }）
        [excluded] 有测试被排除在运行之外（{ $files }）
        [rewritten] 你的检查本身被修改（{ $files }）
        [gutted] 测试的断言减少了（{ $files }）
        [silenced] 屏蔽了代码或类型检查（{ $files }）
        [loosened] 放宽了检查配置（{ $files }）
    }

## The line at the end of a turn. $changed and $deleted are each a file's name, or else receipt-files.

receipt-files = { $count } 个文件
receipt-changed = 改动了 { $changed }
receipt-deleted = 删除了 { $deleted }
receipt-changed-and-deleted = 改动了 { $changed }，删除了 { $deleted }
receipt-kind =
    { $kind ->
        [test] 测试
        [lint] 代码检查
        [types] 类型检查
        [build] 构建
       *[check] 自定义检查
    }
receipt-vouched-for = ✓ 最终代码已通过{ $kinds }
receipt-passed = 已通过{ $kinds }
receipt-part-passed = 只运行了 `{ $command }`，已通过
receipt-part-counted = 只运行了 `{ $command }`：{ $passed } 个通过
receipt-part-of-all = `{ $command }` 运行了 { $all } 个测试中的 { $passed } 个，均通过
receipt-commits = { $count } 个提交
receipt-commits-unpushed = { receipt-commits }，未推送

## The whole receipt

receipt-title-changed = 改动
receipt-title-checks = 检查
receipt-title-concerns = 需留意
receipt-change =
    { $change ->
        [added] 新增
        [removed] 删除
       *[edited] 修改
    }
receipt-check =
    { $outcome ->
        [passed] { receipt-kind } `{ $command }`: 通过
        [failed] { receipt-kind } `{ $command }`: 失败
       *[unknown] { receipt-kind } `{ $command }`: 结果未知
    }
receipt-check-counted = { $check }（{ $passed } 通过，{ $failed } 失败，{ $skipped } 跳过）
receipt-check-partial = { $check }，仅部分
receipt-check-stale = { $check }，早于最后一次改动
receipt-git-commit = 已提交 { $id } { $subject }
receipt-git-unpushed = 未推送的提交: { $count }
receipt-git-users-files = 提交中你的文件: { $files }
receipt-git-uncommitted = 未提交: { $files }
