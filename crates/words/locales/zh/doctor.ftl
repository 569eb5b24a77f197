### What `steersman doctor` finds. Each finding follows a mark and the name of its check, such as "lessons".

## The marks must be equally wide on a terminal.

doctor-ok = 正常
doctor-warn = 注意
doctor-fail = 故障

## The home and its stores

doctor-version = { $version }，数据目录为 { $home }
doctor-config-valid = 设置有效
doctor-lessons = { $count } 条，位于 { $folder }
doctor-lesson-left-out = 已跳过 { $path }：{ $problem }
doctor-rules = 此处有 { $count } 条生效
doctor-rule-not-enforced = { $path } 未生效：{ $problem }
doctor-server = { $description }；{ $waiting } 项改动等待发送
doctor-skills = { $count } 个，位于 { $folder }
doctor-skills-unloadable = 其中 { $count } 个无法加载；`steersman skill lint` 会说明原因

## Claude Code and Codex. $host is the name on our command line, and $advice is connect-next-claude or its like.

doctor-not-connected = 未连接；可用 `steersman connect { $host }` 连接 { $title }
doctor-settings-outdated = { $file } 不完整，或属于其他数据目录或版本；请运行 `steersman connect { $host }`
doctor-launcher-broken = 已连接，但 { $launcher } 无法运行；请运行 `steersman connect { $host }`
doctor-no-event = 已连接，但还没有收到事件；{ $advice }
doctor-no-event-since-change = 已连接，但钩子改动后还没有收到事件；{ $advice }
doctor-connected = 已连接；最近一次消息或会话在 { $time }
doctor-plugin-beside-hooks = 同时装有插件，插件会自动让位；运行 `steersman disconnect { $host }` 可只保留插件
doctor-link-broken = 链接 { $link } 缺失或已失效；请在此处重新运行 `steersman connect`
doctor-skill-hidden = { $place } 不是智能体的同名技能，因此该宿主得不到它

## DSH

doctor-in-no-profile = 未加入任何 DSH profile
doctor-in-no-host = 尚未接入任何宿主；请用 `steersman connect` 接入，或运行 `dsh plugin --profile web add dsh-steersman.tgz`
doctor-in-profiles = 已加入 { $profiles }；命令行位于 { $launcher }
doctor-launcher-missing = 已加入 { $profiles }，但缺少 { $launcher }；DSH 启动时会写入它
doctor-skills-not-scanned = DSH 不会扫描 { $folder }；请把它加入 `skill-filesystem` 的 `customSkillDirs`，或取消 `skillsRoot`
doctor-no-prompt-from-dsh = 还没有收到来自 DSH 的消息；安装插件后请重启 DSH
doctor-heard-from-dsh = 最近一次收到 DSH 的事件是在 { $time }
