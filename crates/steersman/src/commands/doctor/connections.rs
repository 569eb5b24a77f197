//! Is each hook host connected, and do its events arrive?

use std::process::Command;

use anyhow::Result;
use hosts::setup::{Host, Setup};
use skills::{Outlets, Shelf};

use super::findings::{Findings, Level};
use crate::app::{App, local};
use crate::launcher;

/// Whether the settings of some hook host hold anything of ours.
pub(super) fn is_any_in_use() -> bool {
    Host::ALL.into_iter().filter_map(Host::setup).any(|setup| setup.is_in_use())
}

pub(super) fn check(app: &App, findings: &mut Findings) -> Result<()> {
    for setup in Host::ALL.into_iter().filter_map(Host::setup) {
        let (level, detail) = state(app, &setup).unwrap_or_else(|error| (Level::Warn, error.to_string()));
        findings.add(setup.host.name(), level, detail);
        if setup.is_in_use() && !app.settings.config.gates.gates.checks.is_empty() {
            let host = setup.host.title();
            let detail = app.language().pick(
                format!("`gates.checks` are not run in {host}, where a hook lies outside the session's sandbox"),
                format!("`gates.checks` 不会在 {host} 中运行，因为钩子位于会话的沙箱之外"),
            );
            findings.add(setup.host.name(), Level::Warn, detail);
        }
    }
    Ok(())
}

fn state(app: &App, setup: &Setup) -> Result<(Level, String)> {
    let (host, launcher) = (setup.host, launcher::command(&app.home)?);
    let connect = format!("`steersman connect {}`", host.name());
    if setup.disconnecting()?.is_empty() {
        return Ok((
            Level::Ok,
            app.language().pick(
                format!("not connected; {connect} would connect {}", host.title()),
                format!("未连接；可用 {connect} 连接 {}", host.title()),
            ),
        ));
    }
    if let Some(edit) = setup.connecting(&launcher)?.first() {
        let file = edit.path.display();
        return Ok((
            Level::Warn,
            app.language().pick(
                format!("{file} is incomplete, or is for another home or version; run {connect}"),
                format!("{file} 不完整，或属于其他数据目录或版本；请运行 {connect}"),
            ),
        ));
    }
    if !Command::new(&launcher).args(["help", "hook"]).output().is_ok_and(|ran| ran.status.success()) {
        return Ok((
            Level::Fail,
            app.language().pick(
                format!("connected, but {launcher} no longer runs; run {connect}"),
                format!("已连接，但 {launcher} 无法运行；请运行 {connect}"),
            ),
        ));
    }
    if let Some(obstacle) = setup.obstacle() {
        return Ok((Level::Fail, obstacle));
    }
    let latest = app.evidence()?.hooks()?.into_iter().find(|hook| hook.what == host.name());
    let Some(at) = latest.map(|hook| hook.at) else {
        return Ok((
            Level::Warn,
            app.language().pick(
                format!("connected, but no event has arrived; {}", host.next_step(app.language())),
                format!("已连接，但还没有收到事件；{}", host.next_step(app.language())),
            ),
        ));
    };
    if setup.may_await_review(at) {
        let advice = host.next_step(app.language());
        return Ok((
            Level::Warn,
            app.language().pick(
                format!("connected, but no event has arrived since its hooks changed; {advice}"),
                format!("已连接，但钩子改动后还没有收到事件；{advice}"),
            ),
        ));
    }
    Ok((
        Level::Ok,
        app.language().pick(
            format!("connected; the latest prompt or session arrived {}", local(at)),
            format!("已连接；最近一次消息或会话在 {}", local(at)),
        ),
    ))
}

/// Can each connected host see the agent's skills on `shelf`?
pub(super) fn check_links(app: &App, shelf: &Shelf, findings: &mut Findings) -> Result<()> {
    let outlets = Outlets::read(&app.home)?;
    for change in shelf.link_changes(&outlets, &outlets) {
        let fault = if change.target.is_some() { "is missing" } else { "leads nowhere" };
        let link = change.path.display();
        findings.add(
            "skills",
            Level::Warn,
            app.language().pick(
                format!("the link {link} {fault}; run `steersman connect` here again"),
                format!("链接 {link} 缺失或已失效；请在此处重新运行 `steersman connect`"),
            ),
        );
    }
    for place in shelf.hidden_by() {
        let detail = app.language().pick(
            format!("{} is not the agent's skill of that name, so that host does not get it", place.display()),
            format!("{} 不是智能体的同名技能，因此该宿主得不到它", place.display()),
        );
        findings.add("skills", Level::Warn, detail);
    }
    Ok(())
}
