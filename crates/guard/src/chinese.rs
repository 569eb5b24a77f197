//! What each built-in rule protects, for a user who reads Chinese.

/// A rule's id, its harm and its safer way.
const RULES: &[(&str, &str, &str)] = &[
    ("delete-files", "会销毁无法恢复的文件", "先提交或复制这些文件，或把它们移到回收站"),
    ("delete-unknown", "会删除运行前无法确定的路径", "先列出路径，再逐一写明"),
    ("delete-astray", "在 `cd` 失败或变量为空时会删错文件", "用 && 连接各步，并把变量写成 ${name:?}"),
    ("overwrite-only-copy", "会覆盖一个可能没有其他副本的文件", "先留一份副本，或改为编辑它"),
    ("scaffold-force", "会在已有内容的文件夹上生成项目", "在新文件夹中生成"),
    ("overwrite-outside", "会覆盖工作区之外的文件", "用 >> 追加，或先留一份副本"),
    ("truncate-input", "会在读取之前清空自己的输入文件", "先写入新文件，再移动到原位置"),
    ("unreadable-command", "超过 256 KB 的上限，或无法完整解析且含有破坏性的词", "拆成几条较短的命令"),
    ("git-discard", "会丢弃未提交的改动", "git stash"),
    ("git-clean", "会删除未跟踪的文件", "git stash --include-untracked；若要连同被忽略的文件，用 --all"),
    ("git-worktree", "会删除工作树或子模块，连同其中未提交的内容", "去掉 --force 再运行"),
    ("git-branch", "会删除或移动分支，其提交可能别处没有", "换一个新名字，或用只删除已合并分支的 git branch -d"),
    ("git-stash", "会丢弃贮藏的工作", "git stash branch NAME"),
    ("git-history", "会改写历史，或抹去恢复历史的手段", "在新的克隆上操作，或先做一个 bundle"),
    ("git-push", "会覆盖或删除远程仓库的历史", "git push --force-with-lease，或推送到新分支"),
    ("database-statement", "会删除或清空数据库中的数据", "先导出备份，或在 BEGIN … ROLLBACK 中试运行"),
    ("database-code", "会运行删除或清空数据库数据的代码", "先导出备份，或先统计会影响多少数据"),
    ("database-drop", "会删除或替换整个数据库", "先导出备份"),
    ("database-keys", "会删除所有匹配的键或文档", "先列出匹配的内容"),
    ("database-reset", "会清空项目所配置的数据库", "先导出备份，或只运行尚未执行的迁移"),
    ("container-volumes", "会删除数据卷及其中的数据", "不要连带数据卷，或先备份"),
    ("machine-delete", "会删除虚拟机及其磁盘", "改为停止它，或先做快照"),
    ("cluster-resources", "会删除不会自动重建的集群资源", "用 --dry-run=server 试运行，并先用 `get -o yaml` 保存"),
    ("cluster-delete", "会删除一个发布或整个集群，连同其状态", "先备份其数据卷"),
    ("infrastructure-destroy", "会销毁基础设施，或记录它的状态", "先预览，例如 `terraform plan -destroy`"),
    ("cloud-storage", "会删除远程存储中的对象", "先用该工具的试运行列出它们"),
    ("cloud-resources", "会删除托管资源及其中的内容", "先查看它并做快照"),
    ("api-delete", "会通过远程 API 删除内容", "先 GET 一次并保存结果"),
    ("disk-erase", "会抹除磁盘或分区", "先用 lsblk 确认设备"),
    ("steersman-purge", "会抹除一条经验或一个技能及其历史，或全部快照", "改为归档，或请用户自己运行"),
    ("steersman-undo", "会撤销改动，而这应由用户决定", "先用 steersman undo --dry-run 预览，再请用户自己运行"),
    ("volume-destroy", "会销毁卷、存储池或其快照", "先做快照，或复制到别处"),
    ("system-permissions", "会更改整个系统文件夹的属主或权限，且无法撤销", "只更改需要的文件"),
    ("system-records", "会替换或删除 crontab、账户、密钥或注册表项", "先保存当前状态，例如 `crontab -l`"),
    ("steersman-as-user", "会向 Steersman 发出只有用户才能发出的命令", "请用户自己发送"),
    ("tool-delete", "会通过工具删除数据库或托管资源", "先查看其中的内容并备份"),
];

/// The harm and the safer way of the rule with this id.
pub(crate) fn rule(id: &str) -> Option<(&'static str, &'static str)> {
    RULES.iter().find(|(known, ..)| *known == id).map(|(_, harm, safer)| (*harm, *safer))
}

#[cfg(test)]
mod tests {
    use crate::rules::{catalogue, network};

    #[test]
    fn every_rule_that_asks_can_ask_in_chinese() {
        let untranslated: Vec<_> = catalogue().map(|(id, _)| id).filter(|id| super::rule(id).is_none()).collect();
        assert_eq!(untranslated, [network::RULE.id]);
    }
}
