//! Codex's own tools. Its hooks call every shell `Bash`, and its logs have the real names.

use shell::Dialect;

use crate::tools::{Kind, Table};

pub(crate) const TOOLS: Table = &[
    (Kind::Shell(Dialect::Bash), "Bash shell shell_command exec_command"),
    (Kind::Write, "apply_patch"),
    (Kind::Wait, "wait sleep list_agents read_thread_terminal"),
    (Kind::HandOver, "spawn_agent send_input send_message followup_task resume_agent"),
    (Kind::AwaitAgent, "wait_agent"),
    (Kind::Bookkeeping, "update_plan create_goal update_goal request_user_input interrupt_agent close_agent"),
    (Kind::Bookkeeping, "web__run web_search view_image"),
];
