### What `steersman connect` and `steersman disconnect` print. $title is a host's name, such as Claude Code.

connect-no-host = 这里没有安装 Claude Code 或 Codex。请先安装其中一个，或直接指定：steersman connect claude
connect-dsh = 如使用 DSH，请运行：dsh plugin --profile web add /path/to/dsh-steersman.tgz
connect-has-plugin = { $title } 已装有 Steersman 插件，无需另加钩子。
connect-already = { $title } 此前已连接。
connect-done = 已连接 { $title }。
connect-dry-run = 这是试运行，没有改动任何内容。

## The files. $written is "no" for what was removed.

connect-file =
    { $written ->
       *[yes] 已写入 { $file }
        [no] 已删除 { $file }
    }
connect-slash-commands =
    { $written ->
       *[yes] 已在 { $folder } 中写入斜杠命令
        [no] 已删除 { $folder } 中的斜杠命令
    }

## What the user does next

connect-next = 接下来：
connect-next-claude = 请新开一个 Claude Code 会话
connect-next-codex = 请启动 Codex 并在 /hooks 中批准这些钩子，否则它会悄悄跳过它们
connect-next-path = 把 { $folder } 加入 PATH，即可在终端使用 `steersman`
connect-next-doctor = 发出第一条消息后运行 `steersman doctor`，确认事件能够送达
connect-next-audit = 在项目中运行 `steersman audit`，看看历史会话里有什么

## Disconnecting

connect-not-connected = { $title } 未连接。
connect-disconnected = 已断开 { $title }。
connect-plugin-stays = { $title } 仍以插件方式运行 Steersman。可用 `{ $host } plugin` 移除。
connect-data-kept =
    你的经验、规则和技能仍保存在 { $home }。
    快照也在那里，其中有 .env 等被 git 忽略的文件的副本。如需抹除：steersman purge snapshots
