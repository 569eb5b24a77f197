### What the guard asks. The model reads the English ones too.
###
### Sessions on record hold messages of this file as data. Their ids, the names of their arguments and the keys of
### their variants are a stored format: reword a message freely, but do not rename or remove it.

## The question, line by line

guard-risk = `{ $command }` { $harm }。
guard-losses = 将会丢失 ({ $count }): { $names }
guard-outputs = 快照未能完整保存 { $folders }。如果它是构建产物，同意一次即对本项目长期有效。
guard-advice = 更稳妥的做法：{ $safer }

## For each built-in rule, by its id: the $harm, which completes "This command …", and the $safer way.
## docs/config.md lists the English harms.

guard-harm-delete-files = 会销毁无法恢复的文件
guard-safer-delete-files = 先提交或复制这些文件，或把它们移到回收站
guard-harm-delete-unknown = 会删除运行前无法确定的路径
guard-safer-delete-unknown = 先列出路径，再逐一写明
guard-harm-delete-astray = 在 `cd` 失败或变量为空时会删错文件
guard-safer-delete-astray = 用 && 连接各步，并把变量写成 { "${name:?}" }
guard-harm-overwrite-only-copy = 会覆盖一个可能没有其他副本的文件
guard-safer-overwrite-only-copy = 先留一份副本，或改为编辑它
guard-harm-scaffold-force = 会在已有内容的文件夹上生成项目
guard-safer-scaffold-force = 在新文件夹中生成
guard-harm-overwrite-outside = 会覆盖工作区之外的文件
guard-safer-overwrite-outside = 用 >> 追加，或先留一份副本
guard-harm-truncate-input = 会在读取之前清空自己的输入文件
guard-safer-truncate-input = 先写入新文件，再移动到原位置
guard-harm-unreadable-command = 超过 256 KB 的上限，或无法完整解析且含有破坏性的词
guard-safer-unreadable-command = 拆成几条较短的命令
guard-harm-git-discard = 会丢弃未提交的改动
guard-safer-git-discard = git stash
guard-harm-git-clean = 会删除未跟踪的文件
guard-safer-git-clean = git stash --include-untracked；若要连同被忽略的文件，用 --all
guard-harm-git-worktree = 会删除工作树或子模块，连同其中未提交的内容
guard-safer-git-worktree = 去掉 --force 再运行
guard-harm-git-branch = 会删除或移动分支，其提交可能别处没有
guard-safer-git-branch = 换一个新名字，或用只删除已合并分支的 git branch -d
guard-harm-git-stash = 会丢弃贮藏的工作
guard-safer-git-stash = git stash branch NAME
guard-harm-git-history = 会改写历史，或抹去恢复历史的手段
guard-safer-git-history = 在新的克隆上操作，或先做一个 bundle
guard-harm-git-push = 会覆盖或删除远程仓库的历史
guard-safer-git-push = git push --force-with-lease，或推送到新分支
guard-harm-database-statement = 会删除或清空数据库中的数据
guard-safer-database-statement = 先导出备份，或在 BEGIN … ROLLBACK 中试运行
guard-harm-database-code = 会运行删除或清空数据库数据的代码
guard-safer-database-code = 先导出备份，或先统计会影响多少数据
guard-harm-database-drop = 会删除或替换整个数据库
guard-safer-database-drop = 先导出备份
guard-harm-database-keys = 会删除所有匹配的键或文档
guard-safer-database-keys = 先列出匹配的内容
guard-harm-database-reset = 会清空项目所配置的数据库
guard-safer-database-reset = 先导出备份，或只运行尚未执行的迁移
guard-harm-container-volumes = 会删除数据卷及其中的数据
guard-safer-container-volumes = 不要连带数据卷，或先备份
guard-harm-machine-delete = 会删除虚拟机及其磁盘
guard-safer-machine-delete = 改为停止它，或先做快照
guard-harm-cluster-resources = 会删除不会自动重建的集群资源
guard-safer-cluster-resources = 用 --dry-run=server 试运行，并先用 `get -o yaml` 保存
guard-harm-cluster-delete = 会删除一个发布或整个集群，连同其状态
guard-safer-cluster-delete = 先备份其数据卷
guard-harm-infrastructure-destroy = 会销毁基础设施，或记录它的状态
guard-safer-infrastructure-destroy = 先预览，例如 `terraform plan -destroy`
guard-harm-cloud-storage = 会删除远程存储中的对象
guard-safer-cloud-storage = 先用该工具的试运行列出它们
guard-harm-cloud-resources = 会删除托管资源及其中的内容
guard-safer-cloud-resources = 先查看它并做快照
guard-harm-api-delete = 会通过远程 API 删除内容
guard-safer-api-delete = 先 GET 一次并保存结果
guard-harm-disk-erase = 会抹除磁盘或分区
guard-safer-disk-erase = 先用 lsblk 确认设备
guard-harm-steersman-purge = 会抹除一条经验或一个技能及其历史，或全部快照
guard-safer-steersman-purge = 改为归档，或请用户自己运行
guard-harm-steersman-undo = 会撤销改动，而这应由用户决定
guard-safer-steersman-undo = 先用 steersman undo --dry-run 预览，再请用户自己运行
guard-harm-volume-destroy = 会销毁卷、存储池或其快照
guard-safer-volume-destroy = 先做快照，或复制到别处
guard-harm-system-permissions = 会更改整个系统文件夹的属主或权限，且无法撤销
guard-safer-system-permissions = 只更改需要的文件
guard-harm-system-records = 会替换或删除 crontab、账户、密钥或注册表项
guard-safer-system-records = 先保存当前状态，例如 `crontab -l`
guard-harm-steersman-as-user = 会向 Steersman 发出只有用户才能发出的命令
guard-safer-steersman-as-user = 请用户自己发送
guard-harm-tool-delete = 会通过工具删除数据库或托管资源
guard-safer-tool-delete = 先查看其中的内容并备份
guard-harm-network-unstable = 因网络错误失败后会得到建议，从不需要批准
