//! Is the plugin in DSH, and do its events arrive?

use std::fs;
use std::path::Path;

use anyhow::Result;
use hosts::setup::Host;
use serde_json::Value;

use super::connections;
use super::findings::{Findings, Level};
use crate::app::{App, local};
use crate::{launcher, profiles};

const PACKAGE: &str = "dsh-steersman";

pub(super) fn check(app: &App, findings: &mut Findings) -> Result<()> {
    let profiles = profiles::all(&app.home).into_iter();
    let installed: Vec<_> = profiles
        .filter(|profile| profile.plugins.iter().any(|name| name == PACKAGE))
        .map(|profile| profile.name)
        .collect();
    if installed.is_empty() && connections::is_any_in_use() {
        findings.add("plugin", Level::Ok, app.language().pick("not in any DSH profile", "未加入任何 DSH profile"));
        return Ok(());
    }
    let (profiles, launcher) = (installed.join(", "), launcher::path(&app.home));
    let (level, detail) = if installed.is_empty() {
        (Level::Warn, app.language().pick("in no host yet; connect one, or run `dsh plugin --profile web add dsh-steersman.tgz`", "尚未接入任何宿主；请用 `steersman connect` 接入，或运行 `dsh plugin --profile web add dsh-steersman.tgz`").into())
    } else if launcher.exists() {
        (
            Level::Ok,
            app.language().pick(
                format!("in {profiles}; its command line is {}", launcher.display()),
                format!("已加入 {profiles}；命令行位于 {}", launcher.display()),
            ),
        )
    } else {
        (
            Level::Warn,
            app.language().pick(
                format!("in {profiles}, but {} is missing; DSH writes it when it starts", launcher.display()),
                format!("已加入 {profiles}，但缺少 {}；DSH 启动时会写入它", launcher.display()),
            ),
        )
    };
    findings.add("plugin", level, detail);
    skills_root(app, findings)?;
    hooks(app, !installed.is_empty(), findings)
}

fn skills_root(app: &App, findings: &mut Findings) -> Result<()> {
    let shelf = app.shelf();
    let root = shelf.root();
    let agents = std::env::var("DSH_AGENTS_HOME").unwrap_or_else(|_| "~/.agents".to_owned());
    let rows = profiles::rows(&app.home)?;
    let custom =
        rows.iter().filter_map(|row| row.config["customSkillDirs"].as_array()).flatten().filter_map(Value::as_str);
    let real = |folder: &Path| fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let is_root = |folder: &str| real(&app.home.resolve(folder)) == real(root);
    if !["skills", &format!("{agents}/skills")].into_iter().chain(custom).any(is_root) {
        let advice = "add it to `customSkillDirs` in the row `skill-filesystem`, or unset `skillsRoot`";
        findings.add(
            "skills",
            Level::Warn,
            app.language().pick(
                format!("DSH does not scan {}; {advice}", root.display()),
                format!(
                    "DSH 不会扫描 {}；请把它加入 `skill-filesystem` 的 `customSkillDirs`，或取消 `skillsRoot`",
                    root.display()
                ),
            ),
        );
    }
    Ok(())
}

fn hooks(app: &App, is_installed: bool, findings: &mut Findings) -> Result<()> {
    let mut hooks = app.evidence()?.hooks()?;
    hooks.retain(|hook| Host::ALL.iter().all(|host| host.name() != hook.what));
    if is_installed && hooks.iter().all(|hook| hook.what != "step") {
        findings.add(
            "hooks",
            Level::Warn,
            app.language().pick(
                "no prompt has come from DSH yet; restart it after installing the plugin",
                "还没有收到来自 DSH 的消息；安装插件后请重启 DSH",
            ),
        );
    }
    if let Some(at) = hooks.iter().map(|hook| hook.at).max().map(local) {
        let detail =
            app.language().pick(format!("DSH was last heard from {at}"), format!("最近一次收到 DSH 的事件是在 {at}"));
        findings.add("hooks", Level::Ok, detail);
    }
    for hook in hooks {
        findings.add_internal("hooks", format!("{} last fired {}", hook.what, local(hook.at)));
    }
    Ok(())
}
