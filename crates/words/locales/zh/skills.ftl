### The agent's skills.

skills-question =
    { $request ->
       *[create] 保存项目技能“{ $name }”（位于 { $folder }）？
        [patch] 修改项目技能“{ $name }”（位于 { $folder }）？
        [edit] 改写项目技能“{ $name }”（位于 { $folder }）？
        [write-file] 向项目技能“{ $name }”（位于 { $folder }）写入文件？
        [remove-file] 从项目技能“{ $name }”（位于 { $folder }）删除文件？
        [pin] 固定项目技能“{ $name }”（位于 { $folder }）？
        [unpin] 取消固定项目技能“{ $name }”（位于 { $folder }）？
        [archive] 归档项目技能“{ $name }”（位于 { $folder }）？
        [restore] 恢复项目技能“{ $name }”（位于 { $folder }）？
    }
skills-regression = 技能 { $name }：上次修改后有 { $since } 次使用不顺利，此前为 { $before }；可用 `{ $rollback }` 回滚
skills-share = { $bad }/{ $all }
