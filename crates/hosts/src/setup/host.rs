//! Where each host keeps its settings, and what belongs there.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde_json::Value;
use words::{Text, text};

use super::edit::{BOM, Edit, Error};
use super::{command, json, slash, toml};
use crate::mcp::SERVER;
use crate::{claude, codex, hook};

/// A host that runs us through hooks and MCP.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    /// Claude Code.
    Claude,
    /// Codex.
    Codex,
}

/// The settings of one host, for the user who runs us.
#[derive(Debug)]
pub struct Setup {
    /// Whose they are.
    pub host: Host,
    /// The file with its hooks.
    pub hooks: PathBuf,
    /// The file with its MCP servers.
    servers: PathBuf,
    /// The folder with the user's slash commands, if it has such.
    commands: Option<PathBuf>,
    /// The folders below which it logs its sessions.
    pub(crate) logs: Vec<PathBuf>,
    /// The folders that hold nothing but what it writes for itself. A part `*` stands for any one name.
    own_folders: Vec<PathBuf>,
    /// The folder in which it looks for the skills of every project.
    pub skills: PathBuf,
    /// Where it looks in a working copy, unless that is the folder that hosts share.
    pub project_skills: Option<&'static str>,
}

impl Host {
    /// All of them.
    pub const ALL: [Self; 2] = [Self::Claude, Self::Codex];

    /// The one with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|host| name.eq_ignore_ascii_case(host.name()))
    }

    /// Its name on our command line, and in the evidence of its events.
    pub fn name(self) -> &'static str {
        self.live().name
    }

    /// Its events, and what it can do.
    pub fn live(self) -> &'static hook::Host {
        match self {
            Self::Claude => &claude::HOST,
            Self::Codex => &codex::HOST,
        }
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        self.live().abilities.title
    }

    /// What a user must do before new hooks fire.
    pub fn next_step(self) -> Text {
        match self {
            Self::Claude => text!("connect-next-claude"),
            Self::Codex => text!("connect-next-codex"),
        }
    }

    /// Whether a change to its file of hooks can stop ours until the user approves them again.
    fn reviews_hooks(self) -> bool {
        self == Self::Codex
    }

    /// Its settings, where the host itself would look for them. `None` if the user has no home folder.
    pub fn setup(self) -> Option<Setup> {
        let named = |variable| std::path::absolute(std::env::var_os(variable)?).ok();
        let usual = |name| Some(std::env::home_dir()?.join(name));
        Some(match self {
            Self::Claude => {
                let chosen = named("CLAUDE_CONFIG_DIR");
                let folder = chosen.clone().or_else(|| usual(".claude"))?;
                Setup {
                    host: self,
                    hooks: folder.join("settings.json"),
                    // By default this one lies beside the folder, and not in it.
                    servers: chosen.or_else(std::env::home_dir)?.join(".claude.json"),
                    commands: Some(folder.join("commands")),
                    logs: vec![folder.join("projects")],
                    own_folders: ["projects/*/memory", "agent-memory", "plans", "todos", "tasks"]
                        .map(|name| folder.join(name))
                        .into(),
                    skills: folder.join("skills"),
                    project_skills: Some(".claude/skills"),
                }
            }
            Self::Codex => {
                let folder = named("CODEX_HOME").or_else(|| usual(".codex"))?;
                Setup {
                    host: self,
                    hooks: folder.join("hooks.json"),
                    servers: folder.join("config.toml"),
                    commands: None,
                    logs: vec![folder.join("sessions"), folder.join("archived_sessions")],
                    own_folders: vec![folder.join("memories")],
                    // It reads `~/.agents/skills` too, but so does DSH, which would then meet each skill twice.
                    skills: folder.join("skills"),
                    project_skills: None,
                }
            }
        })
    }
}

/// The folders in which the hosts keep their memory, plans and lists of tasks, as against the user's settings, skills
/// and logs. A part `*` stands for any one name.
pub fn own_folders() -> Vec<PathBuf> {
    Host::ALL.into_iter().filter_map(Host::setup).flat_map(|setup| setup.own_folders).collect()
}

impl Setup {
    /// Whether the host has been used here, or its program is on the `PATH`.
    pub fn is_installed(&self) -> bool {
        self.hooks.parent().is_some_and(|folder| folder.is_dir()) || which::which(self.host.name()).is_ok()
    }

    /// Whether the user has enabled our plugin for all projects.
    pub fn has_plugin(&self) -> bool {
        let is_ours = |name: &str| name.split('@').next() == Some(SERVER);
        match self.host {
            Host::Claude => {
                let settings = self.hook_settings();
                let mut plugins = settings["enabledPlugins"].as_object().into_iter().flatten();
                plugins.any(|(name, is_enabled)| is_ours(name) && is_enabled == true)
            }
            Host::Codex => std::fs::read_to_string(&self.servers).is_ok_and(|text| toml::has_plugin(&text, is_ours)),
        }
    }

    /// Whether the host runs a hook from `connect` at this event, so that the plugin's has nothing to do.
    pub fn has_hook(&self, event: &str) -> bool {
        let settings = self.hook_settings();
        let groups = settings["hooks"][event].as_array().into_iter().flatten();
        let mut hooks = groups.flat_map(|group| group["hooks"].as_array()).flatten();
        hooks.any(|hook| hook["command"].as_str().is_some_and(|runs| command::is_our_hook(runs, self.host.name())))
    }

    /// Whether the host has our MCP server from `connect`.
    pub fn has_server(&self) -> bool {
        self.removing_the_server().is_ok_and(|edit| edit.is_some())
    }

    /// The file of hooks as the host reads it, which is not at all if it is not plain JSON.
    fn hook_settings(&self) -> Value {
        let text = std::fs::read_to_string(&self.hooks).unwrap_or_default();
        let body = if self.host == Host::Claude { text.trim_start_matches(BOM) } else { &text };
        serde_json::from_str(body).unwrap_or_default()
    }

    /// Whether they hold anything of ours.
    pub fn is_in_use(&self) -> bool {
        self.disconnecting().is_ok_and(|edits| !edits.is_empty())
    }

    /// Whether the hooks have changed since their `latest` event, in a host that then skips them until they are approved.
    pub fn may_await_review(&self, latest: Timestamp) -> bool {
        let edited = self.hooks.metadata().and_then(|file| file.modified()).ok();
        self.host.reviews_hooks()
            && edited.and_then(|time| Timestamp::try_from(time).ok()).is_some_and(|time| time > latest)
    }

    /// The edits that make the host run `program` for its events and as an MCP server. None if it does already.
    pub fn connecting(&self, program: &str) -> Result<Vec<Edit>, Error> {
        let command = command::for_hook(program, self.host.name());
        let is_ours = |runs: &str| command::is_our_hook(runs, self.host.name());
        let hooks = Edit::of(&self.hooks, |text| json::set_hooks(text, self.host.live().hooks, &command, &is_ours))?;
        let server = Edit::of(&self.servers, |text| match self.host {
            Host::Claude => json::set_server(text, SERVER, program, "mcp"),
            Host::Codex => toml::set_server(text, SERVER, program, "mcp"),
        })?;
        Ok(hooks.into_iter().chain(server).chain(self.slash_commands(true)).collect())
    }

    /// Why the host will not read its file of hooks, if it will not. We keep what a person wrote there, though a host
    /// takes nothing but plain JSON.
    pub fn obstacle(&self) -> Option<String> {
        let text = std::fs::read_to_string(&self.hooks).ok()?;
        let body = text.trim_start_matches(BOM);
        let fault = match serde_json::from_str::<IgnoredAny>(body) {
            Err(error) => format!("the comment or trailing comma near line {}", error.line()),
            Ok(_) if self.host == Host::Codex && body != text => "the byte order mark".to_owned(),
            Ok(_) => return None,
        };
        Some(format!("{} runs no hook from {} until you remove {fault}", self.host.title(), self.hooks.display()))
    }

    /// The edits that take out our hooks, server and slash commands. None if the host has none of them.
    pub fn disconnecting(&self) -> Result<Vec<Edit>, Error> {
        let is_ours = |runs: &str| command::is_our_hook(runs, self.host.name());
        let hooks = Edit::of(&self.hooks, |text| json::set_hooks(text, &[], "", &is_ours))?;
        Ok(hooks.into_iter().chain(self.removing_the_server()?).chain(self.slash_commands(false)).collect())
    }

    fn removing_the_server(&self) -> Result<Option<Edit>, Error> {
        Edit::of(&self.servers, |text| match self.host {
            Host::Claude => json::remove_server(text, SERVER),
            Host::Codex => toml::remove_server(text, SERVER),
        })
    }

    fn slash_commands(&self, are_wanted: bool) -> Vec<Edit> {
        self.commands.iter().flat_map(|folder| slash::edits(folder, are_wanted)).collect()
    }
}
