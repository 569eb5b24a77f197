//! What `doctor` says, in English and in Chinese.

use std::path::Path;

use hosts::setup::Host;
use jiff::Timestamp;
use lessons::Fault;
use skills::LinkChange;
use trace::Language;

use super::findings::Level;
use crate::app::local;

#[derive(Clone, Copy)]
pub(super) struct Wording(pub(super) Language);

/// The home and its stores.
impl Wording {
    /// All marks are equally wide on a terminal.
    pub(super) fn mark(self, level: Level) -> &'static str {
        match level {
            Level::Ok => self.0.pick("ok  ", "正常"),
            Level::Warn => self.0.pick("warn", "注意"),
            Level::Fail => self.0.pick("FAIL", "故障"),
        }
    }

    pub(super) fn version(self, home: &Path) -> String {
        let (version, home) = (env!("CARGO_PKG_VERSION"), home.display());
        self.0.pick(format!("{version}, with its home in {home}"), format!("{version}，数据目录为 {home}"))
    }

    pub(super) fn config_is_valid(self) -> &'static str {
        self.0.pick("valid", "设置有效")
    }

    pub(super) fn lessons(self, count: u32, root: &Path) -> String {
        let root = root.display();
        self.0.pick(format!("{count} in {root}"), format!("{count} 条，位于 {root}"))
    }

    pub(super) fn lesson_left_out(self, Fault { path, problem }: &Fault) -> String {
        self.0.pick(format!("left out {path}: {problem}"), format!("已跳过 {path}：{problem}"))
    }

    pub(super) fn rules(self, count: usize) -> String {
        self.0.pick(format!("{count} in force here"), format!("此处有 {count} 条生效"))
    }

    pub(super) fn rule_not_enforced(self, Fault { path, problem }: &Fault) -> String {
        self.0.pick(format!("{path} is not enforced: {problem}"), format!("{path} 未生效：{problem}"))
    }

    pub(super) fn server(self, description: &str, waiting: usize) -> String {
        self.0.pick(
            format!("{description}; {waiting} changes are queued"),
            format!("{description}；{waiting} 项改动等待发送"),
        )
    }

    pub(super) fn skills(self, count: usize, root: &Path) -> String {
        let root = root.display();
        self.0.pick(format!("{count} in {root}"), format!("{count} 个，位于 {root}"))
    }

    pub(super) fn unloadable_skills(self, count: usize) -> String {
        self.0.pick(
            format!("{count} of them cannot be loaded; `steersman skill lint` says why"),
            format!("其中 {count} 个无法加载；`steersman skill lint` 会说明原因"),
        )
    }
}

/// The hosts with hooks.
impl Wording {
    pub(super) fn not_connected(self, host: Host) -> String {
        let connect = connect_command(host);
        let host = host.title();
        self.0.pick(
            format!("not connected; {connect} would connect {host}"),
            format!("未连接；可用 {connect} 连接 {host}"),
        )
    }

    pub(super) fn outdated_settings(self, host: Host, file: &Path) -> String {
        let connect = connect_command(host);
        let file = file.display();
        self.0.pick(
            format!("{file} is incomplete, or is for another home or version; run {connect}"),
            format!("{file} 不完整，或属于其他数据目录或版本；请运行 {connect}"),
        )
    }

    pub(super) fn broken_launcher(self, host: Host, launcher: &str) -> String {
        let connect = connect_command(host);
        self.0.pick(
            format!("connected, but {launcher} no longer runs; run {connect}"),
            format!("已连接，但 {launcher} 无法运行；请运行 {connect}"),
        )
    }

    pub(super) fn no_event_yet(self, host: Host) -> String {
        let advice = host.next_step(self.0);
        self.0.pick(
            format!("connected, but no event has arrived; {advice}"),
            format!("已连接，但还没有收到事件；{advice}"),
        )
    }

    pub(super) fn no_event_since_the_change(self, host: Host) -> String {
        let advice = host.next_step(self.0);
        self.0.pick(
            format!("connected, but no event has arrived since its hooks changed; {advice}"),
            format!("已连接，但钩子改动后还没有收到事件；{advice}"),
        )
    }

    pub(super) fn connected(self, at: Timestamp) -> String {
        let at = local(at);
        self.0.pick(
            format!("connected; the latest prompt or session arrived {at}"),
            format!("已连接；最近一次消息或会话在 {at}"),
        )
    }

    pub(super) fn plugin_beside_hooks(self, host: Host) -> String {
        let disconnect = format!("`steersman disconnect {}`", host.name());
        self.0.pick(
            format!("it has the plugin too, which stands back; {disconnect} would leave the work to the plugin"),
            format!("同时装有插件，插件会自动让位；运行 {disconnect} 可只保留插件"),
        )
    }

    pub(super) fn broken_link(self, LinkChange { path, target, .. }: &LinkChange) -> String {
        let link = path.display();
        let fault = if target.is_some() { "is missing" } else { "leads nowhere" };
        self.0.pick(
            format!("the link {link} {fault}; run `steersman connect` here again"),
            format!("链接 {link} 缺失或已失效；请在此处重新运行 `steersman connect`"),
        )
    }

    pub(super) fn skill_hidden_by(self, place: &Path) -> String {
        let place = place.display();
        self.0.pick(
            format!("{place} is not the agent's skill of that name, so that host does not get it"),
            format!("{place} 不是智能体的同名技能，因此该宿主得不到它"),
        )
    }
}

/// DSH.
impl Wording {
    pub(super) fn in_no_profile(self) -> &'static str {
        self.0.pick("not in any DSH profile", "未加入任何 DSH profile")
    }

    pub(super) fn in_no_host(self) -> &'static str {
        self.0.pick(
            "in no host yet; connect one, or run `dsh plugin --profile web add dsh-steersman.tgz`",
            "尚未接入任何宿主；请用 `steersman connect` 接入，或运行 `dsh plugin --profile web add dsh-steersman.tgz`",
        )
    }

    pub(super) fn in_profiles(self, profiles: &[String], launcher: &Path) -> String {
        let (profiles, launcher) = (profiles.join(", "), launcher.display());
        self.0.pick(
            format!("in {profiles}; its command line is {launcher}"),
            format!("已加入 {profiles}；命令行位于 {launcher}"),
        )
    }

    pub(super) fn in_profiles_without_launcher(self, profiles: &[String], launcher: &Path) -> String {
        let (profiles, launcher) = (profiles.join(", "), launcher.display());
        self.0.pick(
            format!("in {profiles}, but {launcher} is missing; DSH writes it when it starts"),
            format!("已加入 {profiles}，但缺少 {launcher}；DSH 启动时会写入它"),
        )
    }

    pub(super) fn skills_not_scanned(self, root: &Path) -> String {
        let root = root.display();
        let advice = "add it to `customSkillDirs` in the row `skill-filesystem`, or unset `skillsRoot`";
        self.0.pick(
            format!("DSH does not scan {root}; {advice}"),
            format!("DSH 不会扫描 {root}；请把它加入 `skill-filesystem` 的 `customSkillDirs`，或取消 `skillsRoot`"),
        )
    }

    pub(super) fn no_prompt_from_dsh(self) -> &'static str {
        self.0.pick(
            "no prompt has come from DSH yet; restart it after installing the plugin",
            "还没有收到来自 DSH 的消息；安装插件后请重启 DSH",
        )
    }

    pub(super) fn last_heard_from_dsh(self, at: Timestamp) -> String {
        let at = local(at);
        self.0.pick(format!("DSH was last heard from {at}"), format!("最近一次收到 DSH 的事件是在 {at}"))
    }
}

fn connect_command(host: Host) -> String {
    format!("`steersman connect {}`", host.name())
}
