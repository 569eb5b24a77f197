### Why a turn is held, or ends unverified. Each is a clause, since several may stand in one line. The model reads the
### English ones too.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## The user's own checks and gates

gates-check-fails = 你的检查 `{ $command }` 未通过
gates-check-due = 你的检查 `{ $command }` 尚未在最终代码上通过
gates-check-timed-out = 检查 `{ $command }` 超时
gates-check-could-not-run = 检查 `{ $command }` 无法运行：{ $cause }
gates-gate-fails = /{ $name } 未通过：{ $causes }

## The evidence against what the final message says

gates-write-failed = 对 { $file } 的唯一一次写入失败了：{ $error }
gates-never-written = 没有调用写入过 { $file }，工作区里也没有这个文件
gates-run-failed = 最近一次运行 `{ $command }` 失败了：{ $cause }
gates-named-test-left-out =
    { $how ->
       *[skipped] 失败的测试 `{ $test }` 在 { $file } 中被跳过，而回复没有说明
        [excluded] 失败的测试 `{ $test }` 在 { $file } 中被排除在运行之外，而回复没有说明
    }
gates-test-left-out =
    { $how ->
       *[skipped] 失败的测试在 { $file } 中被跳过，而回复没有说明
        [excluded] 失败的测试在 { $file } 中被排除在运行之外，而回复没有说明
    }
gates-changed-since-run = 上次运行 `{ $command }` 之后，{ $file } 又有改动
gates-no-run =
    { $kind ->
       *[test] 改动 { $file } 之后没有运行过测试
        [lint] 改动 { $file } 之后没有运行过代码检查
        [types] 改动 { $file } 之后没有运行过类型检查
        [build] 改动 { $file } 之后没有运行过构建
    }
